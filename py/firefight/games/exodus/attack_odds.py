"""The odds of an attack, from the same rules that roll it."""

from typing import NamedTuple

from ...chance import Dice, Distribution, odds
from ...fight import Bar, Chart, Report, replaced
from .attack import Attack
from .criticals import hull_left
from .damage import Damage, Warhead, hits_when_disabled, warhead, work_out
from .dice import Narrative, unpack
from .point_defence import Guard, defenders, shoot_down
from .scene import ExodusFight
from .spending import Qualities, usual_spend

STAND_IN = (
    "These dice are a stand-in for Exodus's own. "
    "A net result typed from your dice is right whatever their faces."
)


class Shot(NamedTuple):
    pool: Narrative
    head: Warhead
    can: Qualities
    hull_left: int


class Landed(NamedTuple):
    damage: Damage = Damage()
    hits: int = 0
    critical: bool = False


class Outcome(NamedTuple):
    """`guards` is the point defence that is still to be spent."""

    hull: int = 0
    system: int = 0
    hit: bool = False
    critical: bool = False
    guards: tuple[Guard, ...] = ()


def one_shot(dice: Dice, pool: Narrative, head: Warhead, can: Qualities) -> Landed:
    enough = 2 * can.extra_hits + can.crit

    def read(value: int) -> tuple[int, int, int] | None:
        successes, boons, breakthroughs, _ = unpack(value)
        return (successes, max(0, min(boons, enough)), breakthroughs) if successes > 0 else None

    if not (rolled := dice.roll(pool, "attack", read)):
        return Landed()
    damage = work_out(head, rolled[0]).damage
    extra, criticals = usual_spend(rolled[1], bool(rolled[2]), can, any(damage))
    return Landed(damage, 1 + extra, any(damage) and bool(criticals or rolled[2]))


def _next_shot(dice: Dice, so_far: Outcome, shot: Shot) -> Outcome:
    """Hits are intercepted in the order they were rolled, so they can be taken one at a time."""
    damage, hits, critical = dice.step(one_shot, shot.pool, shot.head, shot.can)
    if not hits:
        return so_far
    guards = so_far.guards
    for place, guard in enumerate(guards):
        if shoot_down(dice, guard, 1, shot.pool.faces, coarse=True):
            left = guard if guard.check else guard._replace(rating=guard.rating - 1)
            return so_far._replace(guards=replaced(guards, place, left))
    automatic = hits_when_disabled(shot.hull_left - so_far.hull, damage, hits)
    critical = so_far.critical or critical or bool(automatic)
    return Outcome(
        so_far.hull + hits * damage.hull,
        so_far.system + hits * damage.system,
        True,
        critical,
        guards,
    )


def whole_salvo(dice: Dice, shots: tuple[Shot, ...], guards: tuple[Guard, ...]) -> Outcome:
    return dice.fold(_next_shot, Outcome(guards=guards), shots)


def _track_chart(title: str, damage: Distribution[int], left: int) -> Chart:
    """Damage in at most five bands below the point at which the track is full."""
    most = min(max(damage.weights), max(1, left) - 1)
    width = max(1, -(-most // 5))
    bars = [Bar("None", damage.chance_of(0), 0)]
    for low in range(1, most + 1, width):
        span = range(low, min(most, low + width - 1) + 1)
        label = f"{low}\N{EN DASH}{span[-1]}" if span[1:] else str(low)
        bars.append(Bar(label, damage.chance(span.__contains__), 1 + (2 * low > left)))
    bars.append(Bar(f"{max(1, left)} or more", damage.at_least(max(1, left)), 3))
    return Chart(
        f"{title}, {damage.mean():.1f} on average",
        tuple(bar for bar in bars if bar.chance.possible),
    )


def attack_odds(attack: Attack, fight: ExodusFight) -> Report:
    salvo, one = attack.salvo(fight), fight.find(attack.target)
    pools = [Narrative(pool, fight.settings.faces, coarse=True) for pool in salvo.pools]
    if not one:
        unknown = "With the target's Scale, Defense and Armor unknown, there are no odds to show."
        return Report(
            (("Pool", f"{len(pools[0].dice(()))} dice"),), (), (unknown, STAND_IN), caveats=2
        )
    target, weapon = one.sheet, salvo.weapon
    guards = tuple(d.guard for d in defenders(fight, attack.attacker, one.id, weapon.ordnance))
    head, left = warhead(weapon, target, fight.settings), hull_left(target)
    ends = odds(whole_salvo, tuple(Shot(pool, head, salvo.can, left) for pool in pools), guards)
    hull, system = ends.map(lambda end: end.hull), ends.map(lambda end: end.system)
    hit, disabled = ends.chance(lambda end: end.hit), hull.at_least(left)
    system_left = target.system_points - target.system_damage
    charts = [_track_chart("Hull Damage", hull, left)] * bool(weapon.hull)
    charts += [_track_chart("System Damage", system, system_left)] * bool(
        weapon.system or not weapon.hull
    )
    down = disabled if weapon.hull else system.at_least(system_left)
    first = "a Critical Hit" if attack.criticals_first else "extra hits"
    assumes = [f"Boons go to {first} first."]
    assumes += ["All point defence in reach reacts; countermeasures stop none."] * bool(guards)
    assumes += ["Tracking's second try is not counted."] * weapon.tracking
    return Report(
        (
            ("Hits", hit),
            ("Disabled" if weapon.hull else "Out of control", down),
            ("Critical", ends.chance(lambda end: end.critical)),
        ),
        tuple(charts),
        (" ".join(assumes), STAND_IN),
        hit,
        down,
        (hull if weapon.hull else system).mean(),
        caveats=2,
    )
