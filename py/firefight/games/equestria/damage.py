"""Damage through multipliers, a block and DT, and the wounds that it makes."""

from typing import NamedTuple

from ...chance import Dice, Plain
from . import wording as say
from .characters import LOCATIONS, Character, Location
from .defences import Defence, Guard
from .settings import Settings
from .weapons import Weapon

_HEAD_PERCENT = 150
_UNSTOPPABLE_PERCENT = 400
_PRONE_DT = 10


class Blow(NamedTuple):
    """What an attack brings, wherever it lands."""

    pool: Plain
    melee: bool = False
    area: bool = False
    critical_percent: int = 100
    unstoppable: bool = False


class Impact(NamedTuple):
    """A blow against one guard. `exposed` holds each location struck, with its DT."""

    blow: Blow
    exposed: tuple[tuple[Location, int], ...]
    head_shot: bool = False
    on_limb: bool = False
    damage_per_wound: int = 10


def blow_of(attacker: Character, weapon: Weapon, lacking: int = 0) -> Blow:
    rank, (number, sides, plus) = attacker.rank(weapon.skill), weapon.damage
    times = min(5, rank // 25 + 1) if rank else 0
    bonus = attacker.attributes.strength * times if weapon.melee else rank // 10
    pool = Plain(max(0, number - lacking), sides, plus + bonus)
    return Blow(
        pool,
        weapon.melee,
        weapon.area,
        weapon.critical_percent,
        "Unstoppable Force" in attacker.perks,
    )


def impact_of(
    blow: Blow,
    at: Location,
    target: Character,
    settings: Settings,
    guard: Guard,
    defence: Defence = Defence(),  # noqa: B008 - frozen
    sheltered: tuple[Location, ...] = (),
) -> Impact:
    """`target` is whoever takes the hit: the shield, if a character was pulled in the way."""
    struck, added = [at], 0
    if guard.block == "object":
        if not settings.objects_add_dt or blow.melee:
            return Impact(blow, ())
        added = defence.object_dt
    if guard.block in ("limb", "character"):
        struck = [defence.limb if guard.block == "limb" else "torso"]
    elif blow.area:
        struck = [location for location in target.locations if location not in sheltered]
    prone = target.prone if guard.block == "character" else guard.prone
    added += _PRONE_DT * (blow.area and prone)
    exposed = tuple((location, target.dt[LOCATIONS.index(location)] + added) for location in struck)
    return Impact(
        blow,
        exposed,
        struck == ["head"] and not blow.area,
        guard.block == "limb",
        settings.damage_per_wound,
    )


def before_dt(dice: Dice, rolled: int, impact: Impact, critical: bool) -> int:
    blow, parried = impact.blow, impact.on_limb and impact.blow.melee
    multipliers = [blow.critical_percent] * critical + [_HEAD_PERCENT] * impact.head_shot
    if parried and blow.unstoppable:
        dice.note(say.UNSTOPPABLE)
        multipliers.append(_UNSTOPPABLE_PERCENT)
    percent = 100 + sum(multiplier - 100 for multiplier in multipliers)
    damage = max(0, rolled * percent // 100)
    if percent != 100:
        dice.note(say.MULTIPLIED, times=percent / 100, damage=damage)
    if parried and not blow.unstoppable:
        damage //= 2
        dice.note(say.HALVED, damage=damage)
    return damage


def through_dt(dice: Dice, impact: Impact, critical: bool) -> tuple[int, ...]:
    """The damage that each exposed location takes."""
    if not impact.exposed:
        dice.note(say.DEFLECTED)
        return ()
    damage = before_dt(dice, dice.roll(impact.blow.pool, "damage", by="attacker"), impact, critical)
    taken = tuple(max(0, damage - dt) for _, dt in impact.exposed)
    for (location, dt), through in zip(impact.exposed, taken, strict=True):
        dice.note(
            say.WOUNDED,
            location=location.capitalize(),
            damage=damage,
            dt=dt,
            through=through,
            wounds=through // impact.damage_per_wound,
        )
    return taken


def wounds_from(impact: Impact, taken: tuple[int, ...]) -> tuple[int, ...]:
    """New wounds, in the order of `LOCATIONS`."""
    at = {location: damage for (location, _), damage in zip(impact.exposed, taken, strict=False)}
    return tuple(at.get(location, 0) // impact.damage_per_wound for location in LOCATIONS)
