"""Resolving one attack roll or a salvo of them: roll all, intercept, spend, then damage."""

from collections import Counter
from typing import NamedTuple

from ...chance import Dice, Who
from ...fight import counted, listed
from . import criticals, damage, spending
from . import wording as say
from .dice import Counts, Narrative, Symbols, unpack
from .point_defence import intercept
from .scene import ExodusFight
from .spending import Qualities
from .vehicles import Vehicle
from .weapons import Weapon


class Salvo(NamedTuple):
    """A pool for each shot. No `target` is a target unknown."""

    attacker: str
    target: str
    weapon: Weapon
    pools: tuple[Counts, ...]
    can: Qualities
    less: int = 0


class Resolved(NamedTuple):
    fight: ExodusFight
    hits: int
    misses: tuple[Counts, ...]
    spent: Counter[str]
    headline: str


def resolve(dice: Dice, fight: ExodusFight, salvo: Salvo) -> Resolved:
    attacker, target = fight.find(salvo.attacker), fight.find(salvo.target)
    dice = dice.cast(
        attacker=attacker.who if attacker else Who(salvo.weapon.name),
        target=target.who if target else Who("the target"),
    )
    shots = range(len(salvo.pools))
    names = [f"Shot {n + 1}" for n in shots] if shots[1:] else ["The attack"]
    rolls = dice.each(
        lambda n: _roll(dice, Narrative(salvo.pools[n], fight.settings.faces), names[n]), shots
    )
    hitting = [place for place, rolled in enumerate(rolls) if rolled.hit]
    destroyed = 0
    if target:
        fight, destroyed = intercept(
            dice, fight, salvo.attacker, target.id, salvo.weapon.ordnance, len(hitting)
        )
    landing, sheet = hitting[destroyed:], fight.get(target.id).sheet if target else None
    lost = hitting[:destroyed]
    for place in lost:
        dice.note(say.LOST, shot=names[place])
    head = damage.warhead(salvo.weapon, sheet, fight.settings, salvo.less)
    each = [damage.work_out(head, rolled.successes).damage for rolled in rolls]

    def spend(place: int) -> tuple[tuple[str, int], ...]:
        rolled = rolls[place]
        question = (
            f"{names[place]} rolled {rolled}{', and was shot down' * (place in lost)}. Spend on:"
        )
        if place in lost:  # Its Banes and Calamities are the firer's trouble all the same.
            rolled = rolled._replace(boons=min(0, rolled.boons))
        disabled = bool(sheet and sheet.disabled)
        offers = spending.spending(
            question, rolled, salvo.can, place in landing, any(each[place]), disabled
        )
        return tuple(dice.allot(offers, by="attacker").items())

    spends = [Counter(dict(taken)) for taken in dice.each(spend, shots)]
    before, dealt = sheet, []
    for place in landing:
        taken, hits = spends[place], 1 + spends[place][spending.EXTRA_HIT]
        if shots[1:]:
            dice.note(say.LANDS, shot=names[place])
        damage.explain(dice, head, rolls[place].successes, salvo.weapon, sheet)
        bought = taken[spending.CRITICAL] + taken[spending.BREAKTHROUGH_CRITICAL]
        if sheet:
            sheet = dice.step(
                criticals.land,
                sheet,
                each[place],
                hits,
                bought,
                taken[spending.CHOOSE],
                fight.settings.critical_hits,
            )
        dealt += [each[place]] * hits
    spent = sum(spends, Counter[str]())
    for quality in salvo.can.triggers:
        if spent[f"Trigger {quality}"]:
            dice.note(say.UNDEFINED, quality=quality)
    if salvo.weapon.precision and landing:
        dice.note(say.UNDEFINED, quality="Precision")
    told = [f"{destroyed} shot down."] * bool(destroyed) + [
        f"{counted(len(dealt), 'hit')}." if dealt else "No hit." if destroyed else "Miss."
    ]
    if target and before and sheet:
        fight = fight.with_sheet(target.id, sheet)
        told += [harm_told(target.name, before, sheet)] * bool(dealt)
    elif dealt:
        bought = spent[spending.CRITICAL] + spent[spending.BREAKTHROUGH_CRITICAL]
        raw = listed(f"{n} × " * (n > 1) + str(hit) for hit, n in Counter(dealt).items())
        kind = f"{salvo.weapon.type}, Pierce {salvo.weapon.pierce}"
        told.append(f"{raw}, before screens and Armor: {kind}.")
        told += [f"{counted(bought, 'Critical Hit')} if any gets through."] * bool(bought)
    misses = tuple(salvo.pools[place] for place in shots if place not in hitting)
    return Resolved(fight, len(dealt), misses, spent, " ".join(told))


def _roll(dice: Dice, pool: Narrative, name: str) -> Symbols:
    own = dice if name == "The attack" else dice.about(name.lower())
    rolled = unpack(own.roll(pool, "attack", by="attacker", need="1 net Success"))
    dice.note(
        say.HIT if rolled.hit else say.MISS if any(pool.counts) else say.EMPTY_POOL, shot=name
    )
    return rolled


def harm_told(name: str, before: Vehicle, after: Vehicle) -> str:
    taken = damage.Damage(
        after.hull_damage - before.hull_damage, after.system_damage - before.system_damage
    )
    new = len(after.criticals) - len(before.criticals)
    told = f"{name} takes {taken}" + f" and {counted(new, 'Critical Hit')}" * bool(new)
    return told + (f", and is {after.condition}." if after.condition else ".")
