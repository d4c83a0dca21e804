"""Weapons, their fire rates and their ammunition."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from ...chance import Refused
from ...fight import Count, Size, counted, top_up
from ...fight.model import Between
from .codes import NONE, Code, D
from .settings import Mode

MOST_ROUNDS = 1000

Build = Literal["pistol", "rifle", "light repeater", "medium repeater", "heavy repeater"]
BUILDS: tuple[Build, ...] = (
    "pistol",
    "rifle",
    "light repeater",
    "medium repeater",
    "heavy repeater",
)
Scale = Literal["character", "speeder", "walker", "starfighter", "capital"]
SCALES: dict[Scale, Code] = {
    "character": D(0),
    "speeder": D(2),
    "walker": D(4),
    "starfighter": D(6),
    "capital": D(12),
}
Valve = Literal["BlasTech", "SoroSuub", "Merr-Sonn"]
State = Literal["working", "stopped", "destroyed"]


class Heat(NamedTuple):
    """`shots` is this round's count. `owed` is the cooling that was owed when the round began."""

    shots: Count = 0
    owed: Count = 0
    strain: Count = 0
    bypassed: bool = False
    wounds: Count = 0
    state: State = "working"


class Weapon(NamedTuple):
    """A `capacity` of 0 is a generator. `carried` is the charges in spare packs."""

    name: str = "Blaster"
    build: Build = "rifle"
    damage: Code = D(5)
    automatic: bool = False
    fire_rate: Size = 10
    burst: Annotated[int, Between(2, 4)] = 3
    ranges: tuple[Count, Count, Count] = (30, 100, 300)
    capacity: Count = 100
    loaded: Count = 100
    carried: Count = 0
    fired: Count = 0
    slugs: bool = False
    gas: Count = 1000
    valve: Valve = "BlasTech"
    fire_control: Code = NONE
    scale: Scale = "character"
    accurate: bool = True
    heat: Heat = Heat()

    @property
    def emplaced(self) -> bool:
        return self.build in ("medium repeater", "heavy repeater")


def usual_fire_rate(build: Build, automatic: bool, slugs: bool) -> int:
    if not automatic:
        return 10
    return 30 if slugs or build in ("medium repeater", "heavy repeater") else 20


def fires(weapon: Weapon, mode: Mode) -> bool:
    if mode == "suppress":
        return True
    if mode in ("single", "burst") and weapon.emplaced:
        return False
    return mode == "single" or weapon.automatic


def objections(weapon: Weapon, mode: Mode, shots: int) -> Iterator[Refused]:
    name = weapon.name
    if not fires(weapon, mode):
        why = "is an emplacement" if weapon.automatic else "is semi-automatic"
        yield Refused(f"The {name} {why}, so it has no {mode} attack.", "mode")
    if weapon.capacity and weapon.loaded < shots:
        needs = f"This takes {counted(shots, 'shot')} and the {name} holds {weapon.loaded}."
        yield Refused(f"{needs} Reload, or fire fewer.", "rounds")
    if not weapon.slugs and weapon.gas < shots:
        yield Refused(f"The {name} has gas for {counted(weapon.gas, 'shot')}. Refill it.", "rounds")
    if weapon.heat.shots + shots > weapon.fire_rate and not weapon.emplaced:
        so_far = f", and has fired {weapon.heat.shots}" if weapon.heat.shots else ""
        rate = f"The {name} fires {weapon.fire_rate} shots a round{so_far}."
        yield Refused(f"{rate} Fire fewer{', or start the next round' * bool(so_far)}.", "rounds")


def spend(weapon: Weapon, shots: int) -> Weapon:
    """Fire `shots`. If the game master allowed more than are loaded, it ends up empty."""
    charges = min(shots, weapon.loaded) if weapon.capacity else 0
    return weapon._replace(
        loaded=weapon.loaded - charges,
        fired=weapon.fired + charges,
        gas=weapon.gas if weapon.slugs else max(0, weapon.gas - shots),
        heat=weapon.heat._replace(shots=weapon.heat.shots + shots),
    )


def reload(weapon: Weapon) -> Weapon:
    charges = top_up(weapon.name, weapon.loaded, weapon.capacity, weapon.carried)
    return weapon._replace(loaded=weapon.loaded + charges, carried=weapon.carried - charges)
