"""What an attack must beat: range, cover, speed and a dodge."""

from typing import Literal, NamedTuple

from ...chance import Plain, Refused, Roll
from .codes import Code, D, within_limit
from .settings import Settings
from .weapons import Weapon
from .wild import Throw, WildOne

Range = Literal["point-blank", "short", "medium", "long"]
RANGES: tuple[Range, ...] = ("point-blank", "short", "medium", "long")
Cover = Literal["none", "quarter", "half", "three-quarters"]
COVERS: tuple[Cover, ...] = ("none", "quarter", "half", "three-quarters")

POINT_BLANK_METRES = 3


class Difficulty(NamedTuple):
    """A number plus dice. `dodge` is a dodge still to be rolled; a rolled one is in `number`."""

    number: int
    dice: tuple[tuple[str, int], ...] = ()
    dodge: Code | None = None

    def rolls(self, wild_one: WildOne) -> list[Roll]:
        rolls = [Roll(Plain(number, 6), f"{name} dice") for name, number in self.dice]
        if self.dodge:
            rolls.append(Roll(Throw(self.dodge, wild_one), "dodge", "target"))
        return rolls

    def dodged(self, total: int) -> "Difficulty":
        return Difficulty(self.number + total, self.dice)


def difficulty_dice(**dice: int) -> tuple[tuple[str, int], ...]:
    for name, number in dice.items():
        within_limit(D(number), name)
    return tuple((name.replace("_", " "), number) for name, number in dice.items() if number)


def range_number(band: Range, settings: Settings) -> int:
    return settings.range_numbers[RANGES.index(band)]


def range_at(weapon: Weapon, metres: int) -> Range:
    for band, reach in zip(RANGES, (POINT_BLANK_METRES - 1, *weapon.ranges), strict=True):
        if metres <= reach:
            return band
    raise Refused(f"The {weapon.name} reaches {weapon.ranges[-1]} m at most.", "metres")


def cover_dice(cover: Cover, settings: Settings, band: Range = "short") -> int:
    level = COVERS.index(cover)
    if settings.cover_by_range:
        return level * {"medium": 2, "long": 3}.get(band, 1)
    return (0, 1, 2, 4)[level]


def speed_dice(metres_a_round: int) -> int:
    return metres_a_round // 10
