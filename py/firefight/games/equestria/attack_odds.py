"""The odds of an attack, from the same rules that roll it."""

from typing import NamedTuple

from ...chance import Chance, Dice, Distribution, odds
from ...fight import Bar, Chart, Report
from .aim import Sighting, roll_needed, to_hit
from .attack import Attack, prepare
from .characters import Character, EquestriaFight, is_dead, state_of
from .damage import Impact, through_dt, wounds_from
from .defences import Guard, defend

_FATES = ("No new wound", "Wounded", "Crippled", "A part destroyed", "Dead")


class Volley(NamedTuple):
    """The shots of one action against one guard."""

    shots: tuple[tuple[Sighting, Impact], ...]
    guard: Guard


def _volley(dice: Dice, attack: Attack, fight: EquestriaFight) -> Volley:
    target, shield = fight.get(attack.target).sheet, fight.find(attack.defence.shield)
    shots = dice.step(prepare, attack, fight.get(attack.attacker).sheet, fight.settings).shots
    guard = dice.step(
        defend, attack.defence, target, shield.sheet if shield else None, fight.settings
    )
    # What strikes another character does nothing to the target.
    return Volley(
        tuple(
            (
                shot.sighting,
                Impact(shot.blow, ())
                if guard.block == "character"
                else attack.impact(shot, target, guard, fight.settings),
            )
            for shot in shots
        ),
        guard,
    )


def _lands(dice: Dice, volley: Volley) -> bool:
    """Whether any shot reaches the target: one stopped by an object or a shield does not."""
    return any(
        dice.step(to_hit, sighting, volley.guard)[0] and impact.exposed
        for sighting, impact in volley.shots
    )


def _new_wounds(dice: Dice, impact: Impact, critical: bool) -> tuple[int, ...]:
    return wounds_from(impact, dice.step(through_dt, impact, critical))


def _next_shot(
    dice: Dice, wounds: tuple[int, ...], shot: tuple[Sighting, Impact, Guard, int]
) -> tuple[int, ...]:
    sighting, impact, guard, endurance = shot
    if is_dead(wounds, endurance):
        return wounds
    hit, critical = dice.step(to_hit, sighting, guard)
    return capped(wounds, dice.step(_new_wounds, impact, critical), endurance) if hit else wounds


def capped(wounds: tuple[int, ...], new: tuple[int, ...], endurance: int) -> tuple[int, ...]:
    """Past END nothing more can happen to a location, and all deaths are alike."""
    after = tuple(
        max(old, min(endurance, old + more)) for old, more in zip(wounds, new, strict=True)
    )
    return (endurance,) * len(after) if is_dead(after, endurance) else after


def _wounds_after(
    dice: Dice, volley: Volley, wounds: tuple[int, ...], endurance: int
) -> tuple[int, ...]:
    return dice.fold(
        _next_shot, wounds, [(*shot, volley.guard, endurance) for shot in volley.shots]
    )


def _mean_damage(volley: Volley) -> float:
    return sum(
        weight * odds(through_dt, impact, critical).map(sum).mean()
        for sighting, impact in volley.shots
        for (hit, critical), weight in odds(to_hit, sighting, volley.guard).weights.items()
        if hit
    )


def exposure(attack: Attack, fight: EquestriaFight) -> tuple[Chance, float]:
    """The target's chance of being hit, and the damage to expect."""
    volleys = odds(_volley, attack, fight)
    mean = sum(weight * _mean_damage(volley) for volley, weight in volleys.weights.items())
    return volleys.then(lambda volley: odds(_lands, volley)).chance(), mean


def fate_chart(name: str, target: Character, wounds: Distribution[tuple[int, ...]]) -> Chart:
    endurance = target.attributes.endurance

    def fate(after: tuple[int, ...]) -> int:
        if is_dead(after, endurance):
            return 4
        changed = [
            (state_of(was, endurance), state_of(now, endurance))
            for was, now in zip(target.wounds, after, strict=True)
            if now > was
        ]
        return max(
            (
                {"crippled": 2, "destroyed": 3}.get(now, 1) if now != was else 1
                for was, now in changed
            ),
            default=0,
        )

    fates = wounds.map(fate)
    bars = (Bar(words, fates.chance_of(n), min(3, n)) for n, words in enumerate(_FATES))
    return Chart(f"{name} ends up", tuple(bar for bar in bars if bar.chance.possible))


def attack_odds(attack: Attack, fight: EquestriaFight) -> Report:
    if not (one := fight.find(attack.target)):
        shots = next(
            iter(odds(prepare, attack, fight.get(attack.attacker).sheet, fight.settings).weights)
        ).shots
        needs = tuple(
            ("Needs, undefended", str(roll_needed(shot.sighting, Guard()))) for shot in shots[:1]
        )
        unknown = "The target's defence and DT are unknown, so there are no odds to show."
        return Report(
            needs,
            (),
            (unknown,),
            caveats=1,
        )
    target, endurance = one.sheet, one.sheet.attributes.endurance
    hit, mean = exposure(attack, fight)
    wounds = odds(_volley, attack, fight).then(
        lambda volley: odds(_wounds_after, volley, target.wounds, endurance)
    )
    dead = wounds.chance(lambda after: is_dead(after, endurance))
    assumes = (
        "Damage is the average after DT, over every location struck. "
        "A hit that an object or another character takes is not counted."
    )
    return Report(
        (("Hits", hit), ("Kills", dead), ("Damage", f"{mean:.1f}")),
        (fate_chart(one.name, target, wounds),),
        (assumes,),
        hit,
        dead,
        mean,
    )
