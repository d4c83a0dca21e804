"""The odds of a fire action, from the same rules that roll it."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from ...chance import Chance, Dice, Distribution, odds
from ...fight import Bar, Chart, Report
from .attack import Attack
from .bullets import body_of, damage_dice
from .burst_odds import Wounding, capped_damage, mean_damage
from .characters import Character
from .guns import MOST_ROUNDS
from .injury import AftermathFight, effects_of, footing_of
from .knock_back import Footing, knock_back
from .settings import Settings
from .trigger import HITS, Pull, lengthened, let_fly, pull_trigger

_MOST_COLUMNS = 40


class Landed(NamedTuple):
    """The sizes of the bursts that have hit."""

    sizes: tuple[int, ...] = ()
    stopped: bool = False


def _next_shot(dice: Dice, so_far: Landed, pull: Pull) -> Landed:
    if so_far.stopped:
        return so_far
    fired = dice.step(pull_trigger, pull)
    return Landed(so_far.sizes + (fired.rounds,) * fired.hit, bool(fired.mishap))


def landed(dice: Dice, pulls: tuple[Pull, ...]) -> tuple[int, ...]:
    return dice.fold(_next_shot, Landed(), pulls).sizes


def _landed_alone(dice: Dice, pull: Pull) -> tuple[int, ...]:
    """With no shot to follow, what comes of a critical miss is not worth branching on."""
    rounds, result = let_fly(dice, pull)
    return (rounds,) * (result in HITS)


def chance_to_hit(pull: Pull) -> Chance:
    return odds(_landed_alone, pull).chance()


def _falls(dice: Dice, burst: tuple[int, int, Footing]) -> int:
    return int(dice.step(knock_back, *burst)[1])


def _any_falls(dice: Dice, sizes: tuple[int, ...], bdg: int, footing: Footing) -> int:
    return dice.total(_falls, [(bdg, rounds, footing) for rounds in sizes], 1)


def wounding_of(bdg: int, target: Character, settings: Settings) -> Wounding:
    cap = 0 if target.down else target.drt_left + 1
    return Wounding(bdg, body_of(target, settings), effects_of(settings), cap)


def _chance_of(least: int, hits: Distribution[tuple[int, ...]], wounding: Wounding) -> Chance:
    wounding = wounding if wounding.cap >= least else wounding._replace(cap=least)
    return hits.then(lambda sizes: capped_damage(sizes, wounding).map(least.__le__)).chance()


def chance_down(hits: Distribution[tuple[int, ...]], wounding: Wounding) -> Chance:
    return _chance_of(wounding.cap, hits, wounding)


def damage_to_expect(hits: Distribution[tuple[int, ...]], wounding: Wounding) -> float:
    return sum(
        weight * mean_damage(rounds, *wounding[:3])
        for sizes, weight in hits.weights.items()
        for rounds in sizes
    )


def outcome_odds(
    hits: Distribution[tuple[int, ...]], bdg: int, target: Character, settings: Settings
) -> Report:
    wounding, footing = wounding_of(bdg, target, settings), footing_of(target, settings)
    hit, down = hits.chance(), chance_down(hits, wounding)
    falls = hits.then(lambda sizes: odds(_any_falls, sizes, bdg, footing)).chance()
    bars = (
        Bar("Is hit", hit, 0),
        Bar("Hurt through armour", _chance_of(1, hits, wounding)),
        Bar("Knocked down", falls, 2),
        Bar("Put down", down, 3),
    )
    damage = damage_to_expect(hits, wounding)
    headline = (("Hits", hit), ("Down", down), ("Damage", f"{damage:.1f}"))
    return Report(headline, (Chart("The target", bars),), (), hit, down, damage)


def _by_rounds_fired(attack: Attack, fight: AftermathFight, wounding: Wounding) -> Iterator[Bar]:
    """Up to the magazine, or to just past where recoil leaves no chance to hit."""
    (pull,), loaded = (
        Attack(attack.order._replace(rounds=1)).pulls(fight),
        attack.held(fight).loaded_at_first,
    )

    def hits(rounds: int) -> Distribution[tuple[int, ...]]:
        return odds(_landed_alone, lengthened(pull, rounds, loaded))

    lengths = range(1, min(MOST_ROUNDS, loaded) + 1)
    hopeless = bisect_left(lengths, True, key=lambda n: not hits(n).chance().possible)
    lengths = lengths[: max(hopeless + 2, 10)]
    for rounds in lengths[:: -(-len(lengths) // _MOST_COLUMNS)]:
        yield Bar(str(rounds), chance_down(hits(rounds), wounding), 3)


def telling_lengths(attack: Attack, fight: AftermathFight) -> tuple[int, ...]:
    """The FA bursts worth comparing: a spread of lengths, the best, and the most economical."""
    target = fight.get(attack.order.target).sheet
    bars = _by_rounds_fired(attack, fight, wounding_of(attack.bdg(fight), target, fight.settings))
    down = {int(bar.label): bar.chance.value for bar in bars}
    best = (
        {max(down, key=down.__getitem__), max(down, key=lambda n: down[n] / n)} if down else set()
    )
    return tuple(sorted(best | ({2, 4, 6, 10, 15, 20, 30} & down.keys())))


def attack_odds(attack: Attack, fight: AftermathFight) -> Report:
    pulls = attack.pulls(fight)[attack.held(fight).shots :]
    target, bdg = fight.find(attack.order.target), attack.bdg(fight)
    if not target:
        unknown = "The target's CDA, armour and DRT are unknown, so there are no odds to show."
        figures = (
            ("BCS before recoil", str(sum(t.amount for t in attack.terms(fight)))),
            ("A round", str(damage_dice(bdg))),
        )
        return Report(figures, (), (unknown,), caveats=1)
    report = outcome_odds(odds(landed, pulls), bdg, target.sheet, fight.settings)
    charts = report.charts
    if attack.order.mode == "FA":
        bars = tuple(
            _by_rounds_fired(attack, fight, wounding_of(bdg, target.sheet, fight.settings))
        )
        charts = (Chart("Down, by rounds fired", bars, "rounds", str(attack.order.rounds)), *charts)
    hopeless = ["A shot at BCS 0 or less cannot hit."] * any(p.bcs <= p.shot.recoil for p in pulls)
    assumes = (
        "Every declared shot is fired, and a critical hit adds no damage. "
        "Down is past DRT, or unconscious from shock. Damage is the average."
    )
    return report._replace(charts=charts, assumes=(*hopeless, assumes), caveats=len(hopeless))
