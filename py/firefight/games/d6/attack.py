"""An attack by one shooter or a volley by many, carried through to wounds and ammunition."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from ...chance import Dice, Phrase, Refused, Who
from ...fight import Count, Done, Fight, counted, listed
from . import heat, orders
from . import wording as say
from .burst import Shot, Strike, rounds_that_strike, shoot
from .characters import Character, Damage, act, blow, damage_of, resistance, skill_roll
from .codes import Code, Tally, within_limit
from .orders import Order
from .scene import Scene, lapse
from .settings import Settings
from .wild import Throw
from .wounds import Harm, accuracy_bonus, take_hit

D6Fight = Fight[Character, Settings, Scene]

UNKNOWN = Who("the target")
_VERBS = {
    "single": "shoots",
    "burst": "fires a burst at",
    "full auto": "fires full auto at",
    "spray": "sprays",
    "repeater burst": "fires a repeater burst at",
    "sweep": "sweeps",
}


class Dodge(NamedTuple):
    """`actions` is all that they do this round, the dodge included; 0 takes their own count."""

    who: str
    actions: Count = 0
    skill: Code | None = None
    """In place of the one on their sheet."""


class Attack(NamedTuple):
    """Every order is declared before any is rolled, so a volley's shots are simultaneous."""

    orders: tuple[Order, ...]
    dodges: tuple[Dodge, ...] = ()
    group_dodge: bool = False

    def title(self, fight: D6Fight) -> str:
        first = self.orders[0]
        if len(self.orders) > 1:
            return f"Volley by {len(self.orders)} shooters"
        if len(first.targets) > 1:
            target = counted(len(first.targets), "target")
        else:
            target = fight.get(first.targets[0]).name if first.targets else "an unknown target"
        return f"{fight.get(first.shooter).name} {_VERBS[first.mode]} {target}"

    def objections(self, fight: D6Fight) -> Iterator[Refused]:
        for order in self.orders:
            shooter = fight.get(order.shooter)
            for objection in orders.objections(order, shooter):
                named = len(self.orders) == 1 or shooter.name in str(objection)
                yield objection if named else Refused(f"{shooter.name}: {objection}", "attacker")
        for dodge in self.dodges:
            yield from orders.unable(fight.get(dodge.who), "dodges")

    def run(self, dice: Dice, fight: D6Fight) -> Done:
        before = fight
        fight = self._roll_dodges(dice, fight)
        rolls = [
            (order, target, number)
            for order in self.orders
            for target in order.targets or ("",)
            for number in range(orders.attack_rolls(order))
        ]
        landed = dice.each(lambda roll: _roll_to_hit(dice, fight, *roll, len(rolls) > 1), rolls)
        struck: dict[str, list[tuple[Order, Strike]]] = {}
        for (order, target, _), (strike, _) in zip(rolls, landed, strict=True):
            if target and strike.hits:
                struck.setdefault(target, []).append((order, strike))
        harms = dice.each(lambda id: _take_strikes(dice, fight, id, struck[id]), struck)
        for id, harm in zip(struck, harms, strict=True):
            fight = fight.with_sheet(id, fight.get(id).sheet._replace(harm=harm))
        for order in self.orders:
            fight = _pay_for(dice, fight, order)
        hits = sum(strike.hits for strike, _ in landed)
        if self.orders[0].targets:
            outcome = [
                f"{counted(hits, 'hit')}."
                if hits
                else {1: "Miss.", 2: "Both miss."}.get(len(rolls), f"All {len(rolls)} miss."),
                *fates(fight, struck),
            ]
        else:
            outcome = [told for _, told in landed]
        return Done(fight, " ".join([*outcome, *gun_news(before, fight, self.orders)]))

    def dodge_pools(self, fight: D6Fight) -> dict[str, Tally]:
        """Those who are about to dodge. A group rolls its first member's pool."""
        pools = {}
        for dodge in self.dodges:
            sheet = fight.get(dodge.who).sheet
            if sheet.turn.dodge is None:
                skill = dodge.skill or sheet.dodge
                pool = skill_roll(act(sheet, 1, dodge.actions), "dodge", skill, fight.settings)
                within_limit(pool.code, "dodge")
                pools[dodge.who] = pool
        return (
            dict.fromkeys(pools, next(iter(pools.values())))
            if self.group_dodge and pools
            else pools
        )

    def _roll_dodges(self, dice: Dice, fight: D6Fight) -> D6Fight:
        pools = self.dodge_pools(fight)

        def roll(id: str) -> int:
            own = dice.cast(target=fight.get(id).who).about("for the group" * grouped)
            explain(own, fight.get(id).name, pools[id])
            total = own.roll(Throw(pools[id].code, fight.settings.wild_one), "dodge", by="target")
            own.note(say.GROUP_DODGE if grouped else say.DODGE_LASTS, total=total)
            return total

        grouped = self.group_dodge and len(pools) > 1
        totals = (roll(next(iter(pools))),) * len(pools) if grouped else dice.each(roll, pools)
        actions = {dodge.who: dodge.actions for dodge in self.dodges}
        for id, total in zip(pools, totals, strict=True):
            sheet = act(fight.get(id).sheet, 1, actions[id])
            fight = fight.with_sheet(id, sheet._replace(turn=sheet.turn._replace(dodge=total)))
        return fight


def explain(dice: Dice, name: str, pool: Tally) -> None:
    if pool.modifiers:
        dice.note(say.POOL, who=name, skill=pool.name, code=pool.start)
    for modifier in pool.modifiers:
        dice.note(Phrase(modifier.mark, say.MODIFIER), modifier=modifier)


def _roll_to_hit(
    dice: Dice, fight: D6Fight, order: Order, id: str, number: int, one_of_many: bool
) -> tuple[Strike, str]:
    shooter, target = fight.get(order.shooter), fight.find(id)
    sheet = target.sheet if target else None
    dice = dice.cast(attacker=shooter.who, target=target.who if target else UNKNOWN)
    shot = orders.aim(order, shooter.sheet, sheet, fight.settings)
    subject = [f"shot {number + 1}"] * (orders.attack_rolls(order) > 1)
    dice = dice.about(" ".join([*subject, f"at {target.name}"] if target else subject))
    if one_of_many:
        dice.note(say.TAKES_AIM)
    if not number and id in (*order.targets[:1], ""):
        explain(dice, shooter.name, orders.attack_pool(order, shooter.sheet, sheet, fight.settings))
    if not sheet:
        return Strike(), _fire_blind(dice, shot, shooter.sheet.weapon(order.weapon).damage)
    dodge = sheet.turn.dodge
    terms = orders.difficulty_terms(order, dodge is not None, dodge or 0, fight.settings)
    parts = [f"{name} {value}" for name, value in terms.items() if value]
    parts += [f"{name} {count}D" for name, count in shot.difficulty.dice]
    if len(parts) > 1:
        dice.note(say.DIFFICULTY, difficulty=" + ".join(parts))
    return dice.step(shoot, shot), ""


def _fire_blind(dice: Dice, shot: Shot, damage: Code) -> str:
    """With the target unknown: the total, and the hits and raw damage if that proves enough."""
    total = dice.roll(Throw(shot.pool, shot.wild_one), "attack", by="attacker")
    hits = rounds_that_strike(dice, shot.mode, shot.rounds, shot.hit_dice)
    throw = partial(dice.roll, Throw(damage, shot.wild_one), "damage", by="attacker")
    rolled = listed(map(str, dice.each(lambda _: throw(), range(hits))))
    most = accuracy_bonus(shot.accurate_to, total)
    accuracy = f" Add 2 damage per full 5 over the difficulty, up to {most}." if most else ""
    worn = "".join(
        f" The damaged gun adds {n}D to the difficulty."
        for name, n in shot.difficulty.dice
        if name == "damaged gun"
    )
    return (
        f"Attack total {total}.{worn} If it hits: "
        f"{counted(hits, 'hit')}, damage {rolled}.{accuracy}"
    )


def deal(dice: Dice, target: Character, damage: Damage, strike: Strike, settings: Settings) -> Harm:
    hit = blow(damage, target, settings)
    dealt = (
        " + ".join(
            [str(hit.damage)] * bool(hit.damage.pips) + [str(strike.bonus)] * bool(strike.bonus)
        )
        or "0"
    )
    dice.note(say.RESISTS, damage=dealt, resistance=resistance(target, damage))
    return dice.fold(take_hit, target.harm, [hit._replace(bonus=strike.bonus)] * strike.hits)


def _take_strikes(dice: Dice, fight: D6Fight, id: str, strikes: list[tuple[Order, Strike]]) -> Harm:
    target = fight.get(id)
    sheet = target.sheet
    for order, strike in strikes:
        shooter = fight.get(order.shooter)
        damage = damage_of(shooter.sheet.weapon(order.weapon), order.on_stun)
        own = dice.cast(attacker=shooter.who, target=target.who).about(target.name)
        sheet = sheet._replace(harm=own.step(deal, sheet, damage, strike, fight.settings))
    return sheet.harm


def _pay_for(dice: Dice, fight: D6Fight, order: Order) -> D6Fight:
    sheet = orders.after_acting(order, fight.get(order.shooter).sheet)
    shots = orders.shots_spent(order, sheet.weapon(order.weapon))
    return discharge(
        dice, fight.with_sheet(order.shooter, sheet), order.shooter, order.weapon, shots
    )


def discharge(dice: Dice, fight: D6Fight, id: str, weapon: int, shots: int) -> D6Fight:
    """Spend a weapon's shots and heat. Firing also ends its owner's zones of earlier rounds."""
    shooter = fight.get(id)
    own = dice.cast(attacker=shooter.who)
    fired = own.step(heat.fire, shooter.sheet.weapon(weapon), shots, fight.settings.wild_one)
    fight = fight.with_sheet(id, shooter.sheet.with_weapon(weapon, fired))
    return fight._replace(scene=lapse(fight.scene, fight.round, [id]))


def fates(fight: D6Fight, ids: Iterable[str]) -> list[str]:
    """A sentence for each condition that these combatants are now in."""
    names: dict[str, list[str]] = {}
    for one in map(fight.get, ids):
        names.setdefault(one.sheet.harm.condition, []).append(one.name)
    return [f"{listed(who)} {'are' if who[1:] else 'is'} {fate}." for fate, who in names.items()]


def gun_news(before: D6Fight, after: D6Fight, fired: Iterable[Order]) -> Iterator[str]:
    for order in fired:
        old, new = (f.get(order.shooter).sheet.weapon(order.weapon) for f in (before, after))
        if heat.condition(old.heat) != heat.condition(new.heat):
            yield f"The {new.name} is {heat.condition(new.heat)}."
        elif owed := heat.cooling_owed(new):
            yield f"The {new.name} owes {counted(owed, 'round')} of cooling."
        if new.capacity and not new.loaded:
            yield f"The {new.name} is empty."
