"""The odds of an attack, from the same rules that roll it."""

from typing import NamedTuple

from ...chance import Dice, Distribution, odds
from ...fight import Bar, Chart, Report, counted
from . import orders
from .attack import Attack, D6Fight
from .burst import Shot, Strike, shoot
from .characters import blow, damage_of
from .codes import Code
from .deeds import ApplyDamage
from .wild import Throw
from .wounds import Blow, Harm, take_hit

_TONES = {"unhurt": 0, "stunned": 1, "wounded": 1, "wounded twice": 2, "unconscious": 3}
_FATES = (*_TONES, "incapacitated", "mortally wounded", "killed")


class Fate(NamedTuple):
    harm: Harm
    hit: bool = False


class Exposure(NamedTuple):
    """All that is fired at one target. Every shot faces the same roll of a `dodge`."""

    harm: Harm
    shots: tuple[tuple[Shot, Blow], ...]
    dodge: Code | None

    def dodged(self, total: int) -> "Exposure":
        if self.dodge is None:
            return self
        shots = ((s._replace(difficulty=s.difficulty.dodged(total)), hit) for s, hit in self.shots)
        return Exposure(self.harm, tuple(shots), None)


def _take_hit(dice: Dice, fate: Fate, hit: Blow) -> Fate:
    return Fate(take_hit(dice, fate.harm, hit), True)


def _take_shot(dice: Dice, fate: Fate, fired: tuple[Shot, Blow]) -> Fate:
    shot, hit = fired
    strike = dice.step(shoot, shot)
    if not strike.hits:
        return fate
    return dice.last.fold(
        _take_hit, Fate(fate.harm, True), [hit._replace(bonus=strike.bonus)] * strike.hits
    )


def _roll_dodge(dice: Dice, exposure: Exposure) -> int:
    assert exposure.dodge is not None
    return dice.roll(Throw(exposure.dodge, exposure.shots[0][0].wild_one), "dodge")


def under_fire(dice: Dice, exposure: Exposure) -> Fate:
    # A lone shot takes the dodge into its own difficulty, which saves branching on the total.
    if exposure.dodge and len(exposure.shots) > 1:
        exposure = exposure.dodged(_roll_dodge(dice, exposure))
    return dice.last.fold(_take_shot, Fate(exposure.harm), exposure.shots)


def _goes_down(dice: Dice, exposure: Exposure) -> int:
    return int(dice.step(under_fire, exposure).harm.down)


def _is_hit(dice: Dice, exposure: Exposure) -> int:
    return int(dice.step(under_fire, exposure).hit)


def how_many(dice: Dice, exposures: tuple[Exposure, ...], group_dodge: bool, down: bool) -> int:
    """How many targets go down, or else how many are hit."""
    dodger = next((exposure for exposure in exposures if exposure.dodge), None)
    if group_dodge and dodger:
        total = _roll_dodge(dice, dodger)
        exposures = tuple(exposure.dodged(total) for exposure in exposures)
    return dice.last.total(_goes_down if down else _is_hit, exposures)


def exposures_of(attack: Attack, fight: D6Fight) -> dict[str, Exposure]:
    dodges = {id: pool.code for id, pool in attack.dodge_pools(fight).items()}
    shots: dict[str, list[tuple[Shot, Blow]]] = {}
    for order in attack.orders:
        shooter = fight.get(order.shooter).sheet
        damage = damage_of(shooter.weapon(order.weapon), order.on_stun)
        for id in order.targets:
            target = fight.get(id).sheet
            shot = orders.aim(order, shooter, target, fight.settings, dodges.get(id))
            fired = shot, blow(damage, target, fight.settings, for_odds=True)
            shots.setdefault(id, []).extend([fired] * orders.attack_rolls(order))
    return {
        id: Exposure(fight.get(id).sheet.harm, tuple(fired), dodges.get(id))
        for id, fired in shots.items()
    }


def fate_chart(title: str, harms: Distribution[Harm]) -> Chart:
    fates = harms.map(_fate)
    bars = (Bar(fate.capitalize(), fates.chance_of(fate), _TONES.get(fate, 3)) for fate in _FATES)
    return Chart(title, tuple(bar for bar in bars if bar.chance.possible))


def _fate(harm: Harm) -> str:
    if harm.unconscious and not harm._replace(unconscious=False).down:
        return "unconscious"
    return "stunned" if harm.level == "unhurt" and harm.fresh + harm.fading else harm.level


def attack_odds(attack: Attack, fight: D6Fight) -> Report:
    first = attack.orders[0]
    if not first.targets:
        return _blind_odds(attack, fight)
    exposures = exposures_of(attack, fight)
    fates = {id: odds(under_fire, exposure) for id, exposure in exposures.items()}
    chances = {
        id: (fate.chance(lambda f: f.hit), fate.chance(lambda f: f.harm.down))
        for id, fate in fates.items()
    }
    assumes = tuple(_assumptions(attack, fight, exposures))
    if len(exposures) == 1:
        ((id, exposure),) = exposures.items()
        hit, down = chances[id]
        charts = [fate_chart(f"{fight.get(id).name} ends up", fates[id].map(lambda f: f.harm))]
        hits = odds(shoot, exposure.shots[0][0]).map(lambda strike: strike.hits)
        if len(exposure.shots) == 1 and max(hits.weights) > 1:
            charts.append(_count_chart(hits))
        return Report((("Hits", hit), ("Down", down)), tuple(charts), assumes, hit, down)
    group = tuple(exposures.values())
    hits, downs = (odds(how_many, group, attack.group_dodge, down) for down in (False, True))
    at_least = (Bar(f"{n} or more", downs.at_least(n), 3) for n in range(1, len(group) + 1))
    each = (
        Bar(f"{fight.get(id).name} (hit: {hit})", down, 3) for id, (hit, down) in chances.items()
    )
    hit, down = hits.at_least(1), downs.at_least(1)
    return Report(
        (("Any hit", hit), ("Any down", down), ("Expect", f"{downs.mean():.1f} down")),
        (Chart("How many go down", tuple(at_least)), Chart("Each goes down", tuple(each))),
        assumes,
        hit,
        down,
    )


def _count_chart(hits: Distribution[int]) -> Chart:
    bars = (
        Bar(counted(n, "hit") if n else "Miss", hits.chance_of(n), min(n, 1))
        for n in sorted(hits.weights)
    )
    return Chart("Rounds that strike", tuple(bars))


def _assumptions(attack: Attack, fight: D6Fight, exposures: dict[str, Exposure]) -> list[str]:
    if len(attack.orders) > 1:
        return ["Every shooter fires, even at a target who is already down."]
    order, (id, exposure) = attack.orders[0], next(iter(exposures.items()))
    pool = orders.attack_pool(
        order, fight.get(order.shooter).sheet, fight.get(id).sheet, fight.settings
    )
    shot, hit = exposure.shots[0]
    against = [str(shot.difficulty.number)]
    against += [
        f"{roll.pool} {roll.label}".replace("d6", "D") for roll in shot.difficulty.rolls("off")
    ]
    verb = "reach" if shot.ties_hit else "beat"
    return [
        f"Rolls {pool}. Must {verb} {' + '.join(against)}. "
        f"Damage {hit.damage} against {hit.resistance}."
    ]


def _blind_odds(attack: Attack, fight: D6Fight) -> Report:
    order = attack.orders[0]
    pool = orders.attack_pool(order, fight.get(order.shooter).sheet, None, fight.settings)
    totals = Throw(pool.code, fight.settings.wild_one).distribution()
    mean = totals.mean()
    steps = range(max(5, int(mean) // 5 * 5 - 10), int(mean) + 20, 5)
    bars = tuple(Bar(f"{n} or more", totals.at_least(n)) for n in steps)
    return Report(
        (("Pool", str(pool.code)), ("Average total", f"{mean:.0f}")),
        (Chart("Attack total", bars),),
        (f"Rolls {pool}. With the target unknown, there are no odds to hit or wound.",),
    )


def _take_strikes(dice: Dice, harm: Harm, hit: Blow, strikes: tuple[Strike, ...]) -> Harm:
    blows = [hit._replace(bonus=strike.bonus) for strike in strikes for _ in range(strike.hits)]
    return dice.last.fold(take_hit, harm, blows)


def damage_odds(action: ApplyDamage, fight: D6Fight) -> Report:
    """The odds for targets who are already hit."""
    ids, (damage, strikes) = action.targets, action.strikes
    charts, downs = [], []
    for one in map(fight.get, ids):
        harms = odds(
            _take_strikes,
            one.sheet.harm,
            blow(damage, one.sheet, fight.settings, for_odds=True),
            strikes,
        )
        charts.append(fate_chart(f"{one.name} ends up", harms))
        downs.append(Bar(one.name, harms.chance(lambda harm: harm.down), 3))
    if len(ids) == 1:
        return Report((("Down", downs[0].chance),), tuple(charts))
    expected = sum(bar.chance.value for bar in downs)
    return Report((("Expect", f"{expected:.1f} down"),), (Chart("Each goes down", tuple(downs)),))
