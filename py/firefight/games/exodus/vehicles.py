"""A vehicle's sheet."""

from typing import Literal, NamedTuple

from ...chance import Refused
from ...fight import Count, Size, held, replaced
from .weapons import Weapon

Role = Literal["gunner", "pilot", "officer"]

NO_ARMOR = "armor counts as 0"
NO_DEFENSE = "defense counts as 0"
DESTROYED = "destroyed"


class Crew(NamedTuple):
    """`skill` is Gunnery, or Ranged in a Universe without it."""

    name: str = "Gunner"
    role: Role = "gunner"
    characteristic: Count = 3
    skill: Count = 2
    presence: Count = 2
    leadership: Count = 0
    acted: bool = False


class Screen(NamedTuple):
    name: str = "Deflection screen"
    types: tuple[str, ...] = ("Energy",)
    reduction: Count = 1
    bane_dice: Count = 0


class Critical(NamedTuple):
    """`result` is only a suggestion until it is `applied`. A `chosen` one may be any result."""

    roll: int
    result: str
    chosen: bool = False
    applied: bool = False


class Vehicle(NamedTuple):
    """A Heat or Power limit of 0 is none. `passed` holds a target's id for each Boon Die."""

    scale: Count = 3
    defense: Count = 0
    armor: Count = 2
    hull_points: Size = 15
    system_points: Size = 10
    screens: tuple[Screen, ...] = ()
    countermeasures: Count = 0
    suite: bool = False
    crew: tuple[Crew, ...] = (Crew(),)
    weapons: tuple[Weapon, ...] = ()
    heat_limit: Count = 0
    cooling: Count = 2
    power_limit: Count = 0
    hull_damage: Count = 0
    system_damage: Count = 0
    heat: Count = 0
    power: Count = 0
    criticals: tuple[Critical, ...] = ()
    effects: tuple[str, ...] = ()
    doomed_round: Count = 0
    locks: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()
    owed_bane_dice: Count = 0

    def weapon(self, index: int) -> Weapon:
        return held(self.weapons, index)

    def with_weapon(self, index: int, weapon: Weapon) -> "Vehicle":
        return self._replace(weapons=replaced(self.weapons, index, weapon))

    def member(self, index: int) -> Crew:
        if not 0 <= index < len(self.crew):
            raise Refused("The vehicle has no crew. Add a gunner in the roster.", "gunner")
        return self.crew[index]

    def suffers(self, effect: str) -> bool:
        return any(held.lower() == effect for held in self.effects)

    @property
    def disabled(self) -> bool:
        return self.hull_damage >= self.hull_points or self.suffers(DESTROYED)

    @property
    def out_of_control(self) -> bool:
        return self.system_damage >= self.system_points

    @property
    def condition(self) -> str:
        if self.suffers(DESTROYED):
            return DESTROYED
        return " and ".join(["disabled"] * self.disabled + ["out of control"] * self.out_of_control)

    def screens_against(self, weapon: Weapon) -> list[Screen]:
        return [s for s in self.screens if weapon.type.casefold() in map(str.casefold, s.types)]
