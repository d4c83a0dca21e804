"""Changes to the roster, and the passing of turns and rounds."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple

from ..chance import Dice, Refused
from .action import Done, Edit
from .model import LONGEST_NAME, MOST_COMBATANTS, AnyFight, AnyGame, Combatant, new_id
from .words import listed


def check_room(fight: AnyFight, more: int) -> None:
    if len(fight.combatants) + more > MOST_COMBATANTS:
        room = MOST_COMBATANTS - len(fight.combatants)
        raise Refused(
            f"A fight holds {MOST_COMBATANTS} combatants, and this one has room for {room} more.",
            "number",
        )


def add(fight: AnyFight, model: Combatant[Any], number: int = 1) -> Edit:
    """Add copies of `model`, numbered where their names would clash."""
    check_room(fight, number)
    taken = {one.name for one in fight.combatants}
    stem = re.sub(r" \d+$", "", model.name)[: LONGEST_NAME - 4]
    if number == 1 and model.name not in taken:
        names = [model.name]
    else:
        free = (f"{stem} {n}" for n in count(1 + (stem in taken)) if f"{stem} {n}" not in taken)
        names = [next(free) for _ in range(number)]
    added = [model._replace(id=new_id(), name=name) for name in names]
    return Edit(f"Add {names[0] if number == 1 else f'{number} × {stem}'}", fight.put(*added))


def edit(fight: AnyFight, changed: Combatant[Any]) -> Edit:
    return Edit(
        f"Edit {changed.name}", fight.put(changed), differences(fight.get(changed.id), changed)
    )


def differences(before: object, after: object) -> str:
    """An edit in words, for the log."""
    changes = list(dict.fromkeys(_differences(before, after)))
    changes[6:] = ["more"] * bool(changes[6:])
    return f"Changed {listed(changes)}." if changes else ""


def _differences(before: Any, after: Any, name: str = "") -> Iterable[str]:
    if before == after:
        return
    if not isinstance(after, tuple) or type(after).__str__ is not object.__str__:
        yield f"{name} from {_shown(before)} to {_shown(after)}"
    elif not isinstance(before, tuple) or len(before) != len(after) or _is_list_of_words(after):
        yield name
    else:
        fields = getattr(after, "_fields", [name] * len(after))
        for field, old, new in zip(fields, before, after, strict=True):
            yield from _differences(old, new, field.replace("_", " "))


def _is_list_of_words(items: tuple[Any, ...]) -> bool:
    return type(items) is tuple and all(isinstance(item, str) for item in items)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)


def remove(fight: AnyFight, id: str) -> Edit:
    after = fight.without([id])._replace(turn="" if fight.turn == id else fight.turn)
    return Edit(f"Remove {fight.get(id).name}", after)


def move(fight: AnyFight, id: str, place: int) -> Edit:
    """Put a combatant at `place` in the turn order, counting from 0."""
    mover, order = fight.get(id), list(fight.without([id]).combatants)
    order.insert(max(0, place), mover)
    return Edit(f"Move {mover.name} in the turn order", fight._replace(combatants=tuple(order)))


def carry_over(game: AnyGame, fight: AnyFight, name: str, ids: Iterable[str]) -> AnyFight:
    """A new fight at the same table: its settings, and the chosen combatants as they are."""
    kept = [fight.get(id) for id in ids]
    fresh = game.new_fight(name)._replace(settings=fight.settings)
    return fresh.put(*(one._replace(sheet=game.carry_over(one.sheet)) for one in kept))


def whose_turn(game: AnyGame, fight: AnyFight) -> Combatant[Any] | None:
    standing = (one for one in fight.combatants if not game.is_down(one.sheet))
    if initiative := game.initiative:
        return max(standing, key=lambda one: initiative(one.sheet), default=None)
    return fight.find(fight.turn) or next(standing, None)


def next_turn(game: AnyGame, fight: AnyFight) -> Edit:
    now = whose_turn(game, fight)
    if game.initiative and now and game.initiative(now.sheet):
        sheet, cost = game.pass_turn(now.sheet)
        return Edit(f"{now.name} passes", fight.with_sheet(now.id, sheet), cost)
    later = (
        fight.combatants[fight.combatants.index(now) + 1 :] if now and not game.initiative else ()
    )
    for one in later:
        if not game.is_down(one.sheet):
            return Edit(f"{one.name}'s turn", game.start_turn(fight._replace(turn=one.id)))
    raise Refused("Everyone has had a turn. Tap Next round.")


class NextRound(NamedTuple):
    game: AnyGame

    def title(self, fight: AnyFight) -> str:
        return f"End round {fight.round}"

    def objections(self, fight: AnyFight) -> Iterable[Refused]:
        return ()

    def run(self, dice: Dice, fight: AnyFight) -> Done:
        after, news = self.game.end_round(dice, fight)
        after = after._replace(round=fight.round + 1, turn="")
        first = whose_turn(self.game, after)
        after = self.game.start_turn(after._replace(turn=first.id if first else ""))
        return Done(after, f"{news} Round {after.round} begins.".strip())
