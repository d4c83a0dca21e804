"""A character's sheet: attributes, skills, perks, wounds and the round's two actions."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from ...chance import Refused
from ...fight import Combatant, Count, Fight, Size, held, replaced
from .mfd import NORMAL, Step
from .settings import Settings
from .weapons import Weapon

ACTIONS = 2
POINTS_A_ROUND = 5

Attribute = Literal[
    "strength", "perception", "endurance", "charisma", "intelligence", "agility", "luck"
]
Perk = Literal[
    "Rapid Reload",
    "Contortionist",
    "Unstoppable Force",
    "telekinesis",
    "teleport",
    "shadowflash",
    "flight",
    "digging",
]
Location = Literal[
    "head",
    "torso",
    "left foreleg",
    "right foreleg",
    "left hind leg",
    "right hind leg",
    "left wing",
    "right wing",
    "horn",
]
LOCATIONS: tuple[Location, ...] = get_args(Location)
LIMBS = LOCATIONS[2:8]


class Attributes(NamedTuple):
    strength: Size = 5
    perception: Size = 5
    endurance: Size = 5
    charisma: Size = 5
    intelligence: Size = 5
    agility: Size = 6
    luck: Size = 5


class Rank(NamedTuple):
    rank: Count
    attribute: Attribute


class Skills(NamedTuple):
    small_guns: Rank = Rank(40, "agility")
    big_guns: Rank = Rank(15, "endurance")
    energy_weapons: Rank = Rank(15, "perception")
    explosives: Rank = Rank(15, "perception")
    melee: Rank = Rank(25, "strength")
    unarmed: Rank = Rank(25, "endurance")
    magic: Rank = Rank(0, "intelligence")
    flight: Rank = Rank(0, "agility")
    dig: Rank = Rank(0, "strength")


ByLocation = tuple[Count, Count, Count, Count, Count, Count, Count, Count, Count]
_NONE: ByLocation = (0, 0, 0, 0, 0, 0, 0, 0, 0)


class Character(NamedTuple):
    """`barred` are the attackers that a teleport has shaken off for this round."""

    attributes: Attributes = Attributes()
    skills: Skills = Skills()
    perks: tuple[Perk, ...] = ()
    wings: bool = False
    horn: bool = False
    movement: Count = 30
    dt: ByLocation = _NONE
    wounds: ByLocation = _NONE
    weapons: tuple[Weapon, ...] = ()
    points_spent: Count = 0
    actions_spent: Count = 0
    dodge: Step | None = None
    barred: tuple[str, ...] = ()
    concealment: Count = 0
    prone: bool = False
    failed_to_rise: bool = False
    in_sats: bool = False

    def weapon(self, index: int) -> Weapon:
        return held(self.weapons, index)

    def with_weapon(self, index: int, weapon: Weapon) -> "Character":
        return self._replace(weapons=replaced(self.weapons, index, weapon))

    def rank(self, skill: str) -> int:
        held: Rank = getattr(self.skills, skill)
        return held.rank

    def base(self, name: str) -> int:
        """A skill's or an attribute's target at MFD 1."""
        if name in Attributes._fields:
            return 10 * int(getattr(self.attributes, name))
        rank, attribute = getattr(self.skills, name)
        return int(rank + 5 * getattr(self.attributes, attribute))

    @property
    def locations(self) -> tuple[Location, ...]:
        return tuple(
            at
            for at in LOCATIONS
            if (self.wings or "wing" not in at) and (self.horn or at != "horn")
        )

    @property
    def point_pool(self) -> int:
        return 40 + 5 * self.attributes.agility

    @property
    def points(self) -> int:
        return max(0, self.point_pool - self.points_spent)

    @property
    def step_to_be_hit(self) -> int:
        return NORMAL if self.dodge is None else self.dodge

    @property
    def dead(self) -> bool:
        return is_dead(self.wounds, self.attributes.endurance)


def is_dead(wounds: tuple[int, ...], endurance: int) -> bool:
    return max(wounds[:2]) >= endurance


def state_of(wounds: int, endurance: int) -> str:
    return "destroyed" if wounds >= endurance else "crippled" if 2 * wounds >= endurance else ""


def act(sheet: Character) -> Character:
    """Spending an action ends a dodge, and a stay in SATS."""
    return sheet._replace(actions_spent=sheet.actions_spent + 1, dodge=None, in_sats=False)


def unable(one: Combatant[Character], field: str, *, free: bool = False) -> Iterator[Refused]:
    if one.sheet.dead:
        yield Refused(f"{one.name} is dead.", field)
    if one.sheet.actions_spent >= ACTIONS and not free:
        yield Refused(f"{one.name} has no action left this round.", field)


class Scene(NamedTuple):
    """Nothing here belongs to no one."""


EquestriaFight = Fight[Character, Settings, Scene]
