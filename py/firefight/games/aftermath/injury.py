"""Carrying a burst that hit through to its target's sheet."""

from typing import NamedTuple

from ...chance import Dice, Refused
from ...fight import Fight
from ...fight.lookup import Rows
from . import wording as say
from .body import LOCATIONS
from .bullets import Wounds, body_of, damage_dice, strike
from .characters import Character
from .knock_back import Footing, knock_back
from .settings import NOTHING, Settings

LARGEST_BDG = 500


class Scene(NamedTuple):
    """Nothing here belongs to no one."""


AftermathFight = Fight[Character, Settings, Scene]


class Injury(NamedTuple):
    """What one target suffered in an action."""

    rounds: tuple[tuple[int, int], ...] = ()
    metres: int = 0
    effects: tuple[str, ...] = ()

    def plus(self, other: "Injury") -> "Injury":
        return Injury(
            self.rounds + other.rounds, self.metres + other.metres, self.effects + other.effects
        )

    @property
    def figure(self) -> tuple[tuple[str, int], ...]:
        return tuple((LOCATIONS[place], damage) for place, damage in self.rounds)


def check_bdg(bdg: int) -> int:
    if bdg > LARGEST_BDG:
        raise Refused(f"That is BDG {bdg}. The most is {LARGEST_BDG}, which rolls 50 dice.", "bdg")
    return bdg


def footing_of(target: Character, settings: Settings) -> Footing:
    figures = target.derived
    return Footing(target.mass, figures.deftness_ast, figures.deftness_cst, settings.knock_back)


def effects_of(settings: Settings) -> Rows:
    return settings.effects if settings.special_effects else ()


def injure(
    dice: Dice, fight: AftermathFight, id: str, bdg: int, rounds: int, extra: int = 0
) -> tuple[AftermathFight, Injury]:
    """With no such target, the damage is raw: before armour, shock and knock back."""
    one, settings = fight.find(id), fight.settings
    if not check_bdg(bdg):
        dice.note(say.STOPPED)
        return fight, Injury()
    dice = dice.cast(target=one.who) if one else dice
    dice.note(say.BULLET, bdg=bdg, pool=damage_dice(bdg))
    body = (
        body_of(one.sheet, settings)
        if one
        else body_of(Character(), settings)._replace(shock_factor=None)
    )
    wounds = dice.step(strike, bdg, rounds, body, effects_of(settings), extra)
    effects = (wounds.effect,) * (wounds.effect not in ("", NOTHING))
    if not one:
        return fight, Injury(wounds.rounds, 0, effects)
    metres, falls = dice.step(knock_back, bdg, rounds, footing_of(one.sheet, settings))
    sheet = suffer(dice, one.sheet, wounds)
    return fight.with_sheet(id, sheet._replace(knocked_down=sheet.knocked_down or falls)), Injury(
        wounds.rounds, metres, effects
    )


def suffer(dice: Dice, sheet: Character, wounds: Wounds) -> Character:
    sheet = sheet._replace(
        damage=sheet.damage + wounds.damage, unconscious=sheet.unconscious or wounds.unconscious
    )
    dice.note(say.DRT, damage=wounds.damage, left=sheet.drt_left, drt=sheet.derived.drt)
    return sheet._replace(held=None) if sheet.down else sheet


def told(fight: AftermathFight, id: str, injury: Injury) -> str:
    damage, effects = (
        Wounds(injury.rounds).damage,
        "".join(f" Special effect: {e}." for e in injury.effects),
    )
    if not (one := fight.find(id)):
        return f"{damage} damage before armour.{effects}"
    sheet = one.sheet
    state = (
        "is down"
        if sheet.drt_left < 0
        else f"has {sheet.drt_left} DRT left" + ", unconscious" * sheet.unconscious
    )
    knocked = f" Knocked back {injury.metres} m" + ", off their feet" * sheet.knocked_down + "."
    return f"{one.name} takes {damage} and {state}." + knocked * bool(injury.metres) + effects
