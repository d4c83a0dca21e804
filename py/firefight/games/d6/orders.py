"""Turning one shooter's order into shots: the pool, the difficulty and the ammunition."""

from collections.abc import Iterator
from typing import NamedTuple

from ...chance import Refused
from ...fight import Combatant, Count, Size
from . import heat, spray, weapons
from .burst import Shot
from .characters import Character, act, scale_gap, skill_roll
from .codes import NONE, Code, D, Modifier, Tally, within_limit
from .difficulty import (
    Cover,
    Difficulty,
    Range,
    cover_dice,
    difficulty_dice,
    range_number,
    speed_dice,
)
from .settings import Mode, Settings
from .weapons import MOST_ROUNDS, Weapon
from .wounds import penalties

REPEATER_BURST_SHOTS = 6


class Order(NamedTuple):
    """No `targets` is a target unknown. A zero `actions` or `rounds` takes the usual number."""

    shooter: str
    targets: tuple[str, ...] = ()
    mode: Mode = "single"
    weapon: Count = 0
    range: Range = "short"
    range_number: int | None = None
    actions: Count = 0
    shots: Size = 1
    """Single shots only, an action each."""
    rounds: Count = 0
    """An emplacement on full auto only."""
    arc: spray.Arc = 90
    cover: Cover = "none"
    speed: Count = 0
    modifier: int = 0
    extra: Code = NONE
    on_stun: bool = False
    metres: tuple[Count, ...] = ()
    """A sweep only: how far its targets are."""
    nearest_other: Count | None = None


def attack_rolls(order: Order) -> int:
    return order.shots if order.mode == "single" else 1


def shots_spent(order: Order, weapon: Weapon) -> int:
    people = max(1, len(order.targets))
    full_auto = max(order.rounds, weapon.fire_rate) if weapon.emplaced else weapon.fire_rate
    shots = {
        "single": order.shots,
        "burst": weapon.burst,
        "full auto": full_auto,
        "spray": spray.spray_shots(people),
        "repeater burst": REPEATER_BURST_SHOTS,
        "sweep": people,
    }[order.mode]
    if shots > MOST_ROUNDS:
        raise Refused(f"An attack fires at most {MOST_ROUNDS:,} rounds.", "rounds")
    return shots


def after_acting(order: Order, shooter: Character) -> Character:
    shooter = act(shooter, attack_rolls(order), order.actions)
    return (
        shooter._replace(turn=shooter.turn._replace(sprayed=True))
        if order.mode == "spray"
        else shooter
    )


def attack_pool(
    order: Order, shooter: Character, target: Character | None, settings: Settings
) -> Tally:
    """`shooter` is as they were before this order."""
    weapon, acting = shooter.weapon(order.weapon), after_acting(order, shooter)
    if order.mode == "spray":
        pool = Tally("skill", shooter.skill)
        pool = pool.plus(spray.spray_modifiers(shooter.skill, acting.turn.declared, order.arc))
        pool = pool.plus(penalties(shooter.harm, settings.stuns_in_pips))
    else:
        pool = skill_roll(acting, "skill", shooter.skill, settings)
        pool = pool.plus([Modifier(weapon.fire_control, "fire control"), *_volume_bonus(order)])
    gap = max(NONE, scale_gap(weapon.scale, target.scale)) if target else NONE
    pool = pool.plus([Modifier(gap, "scale"), Modifier(order.extra, "extra dice")])
    return check_pool(pool)


def check_pool(pool: Tally, field: str = "skill") -> Tally:
    if not within_limit(pool.code, field).dice:
        terms = ", ".join([str(pool.start), *map(str, pool.modifiers)])
        raise Refused(f"The pool is under 1D ({terms}). Take fewer actions or penalties.", field)
    return pool


def _volume_bonus(order: Order) -> Iterator[Modifier]:
    if order.mode == "repeater burst":
        yield Modifier(D(1), "for a repeater's burst", "text")
    elif order.mode == "burst" and order.range != "long":
        yield Modifier(D(1), "for a burst within medium range", "text")
    elif order.mode == "full auto" and order.range != "long":
        yield Modifier(D(1), "for full auto within medium range", "ours")


def difficulty_terms(order: Order, dodging: bool, dodge: int, settings: Settings) -> dict[str, int]:
    """The fixed part of the difficulty, term by term."""
    base = range_number(order.range, settings) if order.range_number is None else order.range_number
    terms = {} if dodging and settings.dodge_replaces_range else {f"{order.range} range": base}
    sprayed = spray.spray_difficulty(order.range) if order.mode == "spray" else 0
    return terms | {"spraying that far": sprayed, "dodge": dodge, "modifier": order.modifier}


def aim(
    order: Order,
    shooter: Character,
    target: Character | None,
    settings: Settings,
    unrolled_dodge: Code | None = None,
) -> Shot:
    weapon = shooter.weapon(order.weapon)
    dodge = target.turn.dodge if target else None
    dodging = dodge is not None or unrolled_dodge is not None
    smaller = -scale_gap(weapon.scale, target.scale) if target and dodging else NONE
    dice = difficulty_dice(
        cover=cover_dice(order.cover, settings, order.range),
        speed=speed_dice(order.speed),
        scale=smaller.dice,
        damaged_gun=weapon.heat.wounds,
    )
    number = sum(difficulty_terms(order, dodging, dodge or 0, settings).values())
    return Shot(
        attack_pool(order, shooter, target, settings).code,
        Difficulty(number, dice, unrolled_dodge),
        order.mode,
        shots_spent(order, weapon) if order.mode in ("burst", "full auto") else 1,
        settings.wild_one,
        settings.ties_hit,
        settings.full_auto_hit_dice,
        weapon.damage if settings.accuracy_damage and weapon.accurate else NONE,
    )


def unable(one: Combatant[Character], field: str = "attacker") -> Iterator[Refused]:
    if one.sheet.harm.down:
        yield Refused(f"{one.name} is {one.sheet.harm.condition} and cannot act.", field)


def objections(order: Order, shooter: Combatant[Character]) -> Iterator[Refused]:
    weapon = shooter.sheet.weapon(order.weapon)
    yield from unable(shooter)
    yield from heat.objections(weapon)
    yield from weapons.objections(weapon, order.mode, shots_spent(order, weapon))
    if order.mode == "spray" and shooter.sheet.turn.sprayed:
        yield Refused(f"{shooter.name} has sprayed this round. Start the next round.", "mode")
    if order.mode == "sweep":
        yield from spray.sweep_objections(order.metres, order.nearest_other)
