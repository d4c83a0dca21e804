"""What lies between vehicles: their ranges, the round's attacks, and ordnance in flight."""

from typing import NamedTuple

from ...fight import Count, Fight
from .dice import Counts
from .settings import Settings
from .vehicles import Vehicle
from .weapons import Range, Weapon


class InFlight(NamedTuple):
    """Tracking ordnance that missed, and attacks again at the end of round `due`."""

    attacker: str
    target: str
    weapon: Weapon
    pool: Counts
    due: Count


class Scene(NamedTuple):
    ranges: tuple[tuple[str, str, Range], ...] = ()
    attacks: tuple[tuple[str, str], ...] = ()
    in_flight: tuple[InFlight, ...] = ()


ExodusFight = Fight[Vehicle, Settings, Scene]


def range_between(scene: Scene, one: str, other: str) -> Range | None:
    return next((band for a, b, band in scene.ranges if {a, b} == {one, other}), None)


def lose_lock(fight: ExodusFight, holder: str, target: str) -> ExodusFight:
    sheet = fight.get(holder).sheet
    return fight.with_sheet(
        holder, sheet._replace(locks=tuple(id for id in sheet.locks if id != target))
    )


def set_range(fight: ExodusFight, one: str, other: str, band: Range) -> ExodusFight:
    """A change of band drops the locks that either holds on the other."""
    was = range_between(fight.scene, one, other)
    if was == band:
        return fight
    if was:
        fight = lose_lock(lose_lock(fight, one, other), other, one)
    ranges = tuple(pair for pair in fight.scene.ranges if {*pair[:2]} != {one, other})
    return fight._replace(scene=fight.scene._replace(ranges=(*ranges, (one, other, band))))


def earlier_smaller_attackers(fight: ExodusFight, attacker: str, target: str) -> int:
    scale = fight.get(target).sheet.scale
    others = {by for by, at in fight.scene.attacks if at == target and by != attacker}
    return sum(one.id in others and one.sheet.scale < scale for one in fight.combatants)
