"""What rounds that hit do: where they land, their damage, shock, and special effects."""

from typing import NamedTuple

from ...chance import Dice, Plain
from ...fight.lookup import Rows, look_up
from . import wording as say
from .body import LOCATIONS, location_of
from .characters import Character
from .settings import NOT_FOUND, ONE_POINT, RangeRow, Settings
from .trigger import D100, saves


def bdg_at(muzzle: int, at: RangeRow, barrier: int = 0) -> int:
    """Reduced BDG rounds to nearest and is at least 1. A barrier can then take all of it."""
    return max(0, max(1, (muzzle * (100 + at.bdg_percent) + 50) // 100 + at.bdg_added) - barrier)


def damage_dice(bdg: int) -> Plain:
    return Plain(-(-bdg // 10), 10, (bdg + 5) // 10)


class Body(NamedTuple):
    """All that a bullet reads of its target. With no `shock_factor`, shock is left out."""

    locations: Rows
    armour: tuple[int, ...]
    shock_factor: int | None = None
    health_ast: int = 0


def body_of(target: Character, settings: Settings) -> Body:
    figures, armour = target.derived, tuple(map(target.armour_at, range(len(LOCATIONS))))
    shock_factor = None if target.down else figures.shock_factor
    return Body(settings.locations, armour, shock_factor, figures.health_ast)


def location_at(body: Body, roll: int) -> int:
    return location_of(look_up(body.locations, roll))


def same_location(dice: Dice, remaining: int) -> int:
    """How many of the remaining rounds strike the location just rolled."""
    if remaining == 1:
        return 1
    return dice.roll(
        Plain(1, 3), "rounds at that location", lambda n: min(n, remaining), by="attacker"
    )


def special_effect(dice: Dice, bdg: int, table: Rows) -> str:
    """Once a burst. An empty `table` is the setting turned off."""
    if not table or not dice.roll(
        D100, "special effect chance", lambda n: n < bdg, by="attacker", need=f"under {bdg}"
    ):
        return ""
    roll = dice.roll(D100, "special effect", by="attacker")
    result = look_up(table, roll)
    dice.note(say.SPECIAL, result=result)
    if result in (NOT_FOUND, "flesh wound", "stopping"):
        dice.note(say.FOR_THE_BOOK, roll=roll)
    return result


def does_one_point(effect: str) -> bool:
    return effect.lower() == ONE_POINT


def one_round(dice: Dice, bdg: int, armour: int, one_point: bool = False, extra: int = 0) -> int:
    if one_point:
        dice.note(say.ONE_POINT)
        return 1 + extra
    damage = dice.roll(
        damage_dice(bdg), "damage", lambda n: max(0, n + extra - armour), by="attacker"
    )
    if extra:
        dice.note(say.EXTRA, extra=extra)
    if armour:
        dice.note(say.THROUGH, damage=damage, armour=armour)
    return damage


def knocks_out(dice: Dice, damage: int, shock_factor: int | None, health_ast: int) -> bool:
    if shock_factor is None or damage <= shock_factor:
        return False
    dice.note(say.SHOCK, damage=damage, factor=shock_factor)
    saved = saves(dice, "Health AST", health_ast, "target")
    dice.note(say.STAYS_AWAKE if saved else say.KNOCKED_OUT)
    return not saved


class Wounds(NamedTuple):
    """`rounds` holds each round's location and damage."""

    rounds: tuple[tuple[int, int], ...] = ()
    unconscious: bool = False
    effect: str = ""

    @property
    def damage(self) -> int:
        return sum(damage for _, damage in self.rounds)


def strike(dice: Dice, bdg: int, rounds: int, body: Body, effects: Rows, extra: int = 0) -> Wounds:
    """Every round of a burst that hit. The special effect and `extra` damage go to the first."""
    effect = special_effect(dice, bdg, effects)
    one_point = does_one_point(effect)
    places: list[int] = []
    while remaining := rounds - len(places):
        place = dice.roll(D100, "location", lambda roll: location_at(body, roll), by="attacker")
        together = same_location(dice, remaining)
        dice.note(say.GROUP, rounds=together, location=LOCATIONS[place])
        places += [place] * together
    dealt = dice.each(
        lambda n: one_round(
            dice.about(f"round {n + 1}, " * (rounds > 1) + LOCATIONS[places[n]]),
            bdg,
            body.armour[places[n]],
            one_point and not n,
            extra * (not n),
        ),
        range(rounds),
    )
    unconscious = any(
        knocks_out(dice, damage, body.shock_factor, body.health_ast) for damage in dealt
    )
    return Wounds(tuple(zip(places, dealt, strict=True)), unconscious, effect)
