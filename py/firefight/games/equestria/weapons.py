"""Weapons, and their damage dice."""

import re
from typing import Annotated, Literal, NamedTuple

from ...chance import Plain, Refused
from ...fight import Count, Size
from ...fight.model import Between
from ...fight.words import tidy

MOST_DICE = 50

Skill = Literal["small_guns", "big_guns", "energy_weapons", "explosives", "melee", "unarmed"]
ReloadType = Literal["none", "DTM", "DTM+5", "revolver", "internal", "breech"]


class DamageDice(NamedTuple):
    number: Annotated[int, Between(0, MOST_DICE)]
    sides: Annotated[int, Between(1, 100)]
    plus: int = 0

    def __str__(self) -> str:
        return str(Plain(*self)) if self.number else str(self.plus)


def read_dice(typed: str) -> DamageDice:
    """Read `4d6`, `D20 + 3` or a plain number."""
    text = tidy(typed).replace(" ", "")
    if found := re.fullmatch(r"\d{1,4}", text):
        return DamageDice(0, 6, int(text))
    if not (found := re.fullmatch(r"(\d{0,4})d(\d{1,3})([+-]\d{1,3})?", text)):
        raise Refused("That is not a damage roll. Type one like 4d6 or 2d8+3, or a number.")
    dice = DamageDice(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    if dice.number > MOST_DICE or not 1 <= dice.sides <= 100:
        raise Refused(f"Use at most {MOST_DICE} dice, of 1 to 100 sides.")
    return dice


class Weapon(NamedTuple):
    """`rounds` is what one attack spends. `spares` holds each spare magazine's count."""

    name: str = "Gun"
    skill: Skill = "small_guns"
    damage: DamageDice = DamageDice(4, 6)
    critical_percent: Size = 100
    points: Count = 15
    increment: Size = 20
    area: bool = False
    rounds: Size = 1
    reload: ReloadType = "none"
    capacity: Count = 0
    loaded: Count = 0
    loose: Count = 0
    spares: tuple[Count, ...] = ()
    magazine_out: bool = False
    speed_loader: bool = False
    autoloader: bool = False
    fired: Count = 0

    @property
    def melee(self) -> bool:
        return self.skill in ("melee", "unarmed")

    @property
    def takes_magazines(self) -> bool:
        return self.reload in ("DTM", "DTM+5")


def spend(weapon: Weapon) -> tuple[Weapon, int]:
    """The weapon after one attack, and how many rounds that attack lacked."""
    if weapon.reload == "none":
        return weapon, 0
    if not weapon.loaded:
        raise Refused(f"The {weapon.name} is empty. Reload it first.", "weapon")
    rounds = min(weapon.rounds, weapon.loaded)
    return weapon._replace(
        loaded=weapon.loaded - rounds, fired=weapon.fired + rounds
    ), weapon.rounds - rounds
