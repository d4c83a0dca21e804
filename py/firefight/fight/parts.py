"""A fight cut into the parts that are stored and undone one by one."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..chance import Answer
from .action import Attempt
from .codec import Unreadable, decode, decode_combatant, encode
from .model import LONGEST_NAME, MOST_COMBATANTS, AnyFight, AnyGame, Fight, Size
from .roster import NextRound


class Clock(NamedTuple):
    name: str
    round: Size
    turn: str


def split(fight: AnyFight) -> dict[str, Any]:
    return {
        "clock": Clock(fight.name, fight.round, fight.turn),
        "settings": fight.settings,
        "scene": fight.scene,
        "order": tuple(one.id for one in fight.combatants),
    } | {f"combatant/{one.id}": one for one in fight.combatants}


def encode_all(fight: AnyFight) -> dict[str, Any]:
    return {key: encode(part) for key, part in split(fight).items()}


def changes(before: AnyFight, after: AnyFight) -> dict[str, tuple[Any, Any]]:
    """Each part that differs, encoded as it was and as it is. None is a part that is absent."""
    old, new = split(before), split(after)
    return {
        key: (encode(old.get(key)), encode(new.get(key)))
        for key in old | new
        if old.get(key) is not new.get(key) and old.get(key) != new.get(key)
    }


def assemble(game: AnyGame, encoded: Mapping[str, Any], onto: AnyFight | None = None) -> AnyFight:
    """The fight made of these encoded parts, taking any others from `onto`."""
    parts = split(onto) if onto else {}
    kinds: dict[str, Any] = {
        "clock": Clock,
        "settings": game.settings,
        "scene": game.scene,
        "order": tuple[str, ...],
    }
    for key, data in encoded.items():
        if key in kinds:
            parts[key] = decode(data, kinds[key], key)
        elif data is not None:
            one = decode_combatant(data, game)
            parts[f"combatant/{one.id}"] = one
    try:
        clock, order = parts["clock"], parts["order"]
        combatants = tuple(parts[f"combatant/{id}"] for id in order)
        fight = Fight(parts["settings"], parts["scene"], combatants, *clock)
    except KeyError as error:
        raise Unreadable(f"It is damaged: the part {str(error)[:80]} is missing.") from error
    if len(set(order)) < len(order) or len(order) > MOST_COMBATANTS:
        raise Unreadable(f"A fight holds at most {MOST_COMBATANTS} combatants, each once.")
    if not 0 < len(fight.name) <= LONGEST_NAME:
        raise Unreadable(f"A fight needs a name of 1 to {LONGEST_NAME} characters.")
    return fight


class SavedAttempt(NamedTuple):
    kind: str
    action: Any
    guests: tuple[Any, ...]
    type_all: bool
    overruled: bool
    answers: dict[str, Answer]
    sheets: tuple[tuple[str, ...], ...]


def save_attempt(attempt: Attempt) -> SavedAttempt:
    action = attempt.action
    fields = None if isinstance(action, NextRound) else encode(action)
    guests = tuple(map(encode, attempt.guests))
    return SavedAttempt(type(action).__name__, fields, guests, *attempt[2:])


def load_attempt(game: AnyGame, saved: SavedAttempt) -> Attempt:
    kinds = {kind.__name__: kind for kind in game.actions}
    if saved.kind == NextRound.__name__:
        action: Any = NextRound(game)
    elif saved.kind in kinds:
        action = decode(saved.action, kinds[saved.kind])
    else:
        raise Unreadable(f"It is damaged: {saved.kind[:40]!r} is not an action of this game.")
    guests = tuple(decode_combatant(guest, game) for guest in saved.guests)
    return Attempt(action, guests, *saved[3:])
