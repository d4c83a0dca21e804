"""A character's sheet, and the figures derived from it."""

from typing import NamedTuple

from ...fight import Count, Size, held, replaced
from .body import LOCATIONS
from .guns import Gun
from .orders import Order
from .recoil import spacing


def group(attribute: int) -> int:
    return (attribute + 15) // 10


def ast(attribute: int) -> int:
    return attribute // 2


def cst(attribute: int) -> int:
    return (attribute + 1) // 3


class Derived(NamedTuple):
    strength_group: int
    deftness_group: int
    health_group: int
    deftness_ast: int
    deftness_cst: int
    health_ast: int
    bap: int
    mna: int
    pca: int
    drt: int
    shock_factor: int


class Held(NamedTuple):
    """A fire action that waits for a later phase, with `shots` of it fired."""

    order: Order
    shots: Count
    loaded_at_first: Count


class Character(NamedTuple):
    """An `extra` is a minor character. `overrides` replace derived figures by name."""

    skill: Count = 60
    strength: Count = 15
    deftness: Count = 15
    speed: Count = 18
    health: Count = 15
    will: Count = 12
    cda: Count = 1
    mass: Size = 8
    extra: bool = False
    overrides: tuple[tuple[str, Count], ...] = ()
    armour: tuple[Count, ...] = (0,) * len(LOCATIONS)
    weapons: tuple[Gun, ...] = ()
    damage: Count = 0
    unconscious: bool = False
    knocked_down: bool = False
    actions_used: Count = 0
    held: Held | None = None

    def weapon(self, index: int) -> Gun:
        return held(self.weapons, index)

    def with_weapon(self, index: int, gun: Gun) -> "Character":
        return self._replace(weapons=replaced(self.weapons, index, gun))

    def armour_at(self, location: int) -> int:
        return self.armour[location] if location < len(self.armour) else 0

    @property
    def derived(self) -> Derived:
        """An override also changes whatever is derived from it."""
        given = dict(self.overrides).get
        deftness_group = given("deftness_group", group(self.deftness))
        health_group = given("health_group", group(self.health))
        bap, mna = given("bap", self.speed // 2), max(1, given("mna", deftness_group))
        return Derived(
            given("strength_group", group(self.strength)),
            deftness_group,
            health_group,
            given("deftness_ast", ast(self.deftness)),
            given("deftness_cst", cst(self.deftness)),
            given("health_ast", ast(self.health)),
            bap,
            mna,
            max(1, given("pca", bap // mna)),
            given("drt", self.health + (self.strength + self.will + 1) // 2),
            given("shock_factor", 10 if self.extra else 10 + health_group),
        )

    @property
    def drt_left(self) -> int:
        return self.derived.drt - self.damage

    @property
    def down(self) -> bool:
        return self.unconscious or self.drt_left < 0


def action_phases(character: Character) -> list[range]:
    """The phases of each of a turn's actions, counting down from BAP."""
    figures = character.derived
    starts = range(figures.bap, 0, -figures.pca)[: figures.mna]
    return [range(start, max(0, start - figures.pca), -1) for start in starts]


def held_phases(character: Character) -> list[int]:
    """The phases of the turn in which a held action's remaining shots fall."""
    if not character.held:
        return []
    figures = character.derived
    start = figures.bap - (character.actions_used - 1) * figures.pca
    coming = spacing(character.held.order.fire, figures.pca)[character.held.shots :]
    return [max(1, start - phase + 1) for phase in coming]


def next_phase(character: Character) -> int:
    """When they next do something; 0 if not in this turn."""
    starts = [span[0] for span in action_phases(character)[character.actions_used :]]
    return next(iter(held_phases(character) + starts), 0)


def pass_turn(character: Character) -> tuple[Character, str]:
    if character.held:
        return character._replace(held=None), "The held shots go unfired."
    return act(character), "That spends an action."


def act(character: Character) -> Character:
    """Any new action ends a held one."""
    return character._replace(actions_used=character.actions_used + 1, held=None)
