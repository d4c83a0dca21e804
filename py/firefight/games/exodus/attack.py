"""A gunner's attack, or a battery's."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...chance import Dice, Phrase, Refused
from ...fight import Count, Done, Size, replaced
from . import pool, spending, weapons
from . import wording as say
from .dice import KINDS
from .pool import Adjustments, Reason
from .salvo import Salvo, resolve
from .scene import ExodusFight, InFlight, earlier_smaller_attackers, range_between, set_range
from .spending import Qualities
from .vehicles import Vehicle
from .weapons import RANGES, Arc, Range, Weapon


class Attack(NamedTuple):
    """No `target` is a target unknown. With `earlier` given, the scene is left out of it.

    That is for vehicles outside the roster: `earlier` is then the Massed Fire count.
    """

    attacker: str
    target: str
    weapon: Count = 0
    gunner: Count = 0
    range: Range = "medium"
    arc: Arc = "fore"
    guns: Size = 1
    shots: Size = 1
    auto_fire: bool = False
    on_leadership: bool = False
    criticals_first: bool = False
    by_hand: Adjustments = Adjustments()
    earlier: Count | None = None

    def title(self, fight: ExodusFight) -> str:
        one, target = fight.get(self.attacker), fight.find(self.target)
        what = one.sheet.weapon(self.weapon).name + f" battery of {self.guns}" * (self.guns > 1)
        return f"{one.name} fires its {what} at {target.name if target else 'an unknown target'}"

    def objections(self, fight: ExodusFight) -> Iterator[Refused]:
        one = fight.get(self.attacker)
        sheet, weapon = one.sheet, one.sheet.weapon(self.weapon)
        gunner, name = sheet.member(self.gunner), weapon.name
        if sheet.disabled:
            yield Refused(f"{one.name} is {sheet.condition}, and cannot fire.", "attacker")
        yield from weapons.objections(weapon, self.guns, self.shots)
        if self.arc not in weapon.arcs:
            covers = " or ".join(weapon.arcs) or "no arc"
            yield Refused(
                f"The target is out of arc: the {name} covers {covers}. Turn the vehicle.", "arc"
            )
        if RANGES.index(self.range) > RANGES.index(weapon.range):
            yield Refused(f"The {name} reaches only {weapon.range} range. Close in.", "range")
        if weapon.lock_on and self.target and not self.has_lock(fight):
            lost = (
                "The change of range loses the lock"
                if self.target in sheet.locks
                else "There is no lock"
            )
            yield Refused(f"{lost}, and the {name} needs one. Take a lock first.", "weapon")
        if self.shots > weapon.salvo:
            yield Refused(f"The {name} fires at most {weapon.salvo} at once.", "shots")
        if self.auto_fire and not weapon.auto_fire:
            yield Refused(f"The {name} has no Auto-Fire.", "weapon")
        if gunner.role == "pilot" and not weapon.fixed:
            yield Refused(
                f"A pilot fires only Fixed weapons, and the {name} is not. Pick a gunner.", "gunner"
            )
        if gunner.acted:
            yield Refused(
                f"{gunner.name} has fired this round. Pick another, or start the next round.",
                "gunner",
            )
        if (
            sheet.power_limit
            and sheet.power + weapons.power_drawn(weapon, self.guns) > sheet.power_limit
        ):
            yield Refused(
                f"That would draw more than {one.name}'s {sheet.power_limit} Power this round.",
                "weapon",
            )
        if sheet.heat_limit and weapon.heat and sheet.heat >= sheet.heat_limit:
            yield Refused(f"{one.name} is at its Heat limit. Let it cool for a round.", "weapon")

    def has_lock(self, fight: ExodusFight) -> bool:
        same_band = range_between(fight.scene, self.attacker, self.target) in (None, self.range)
        return same_band and self.target in fight.get(self.attacker).sheet.locks

    def reasons(self, fight: ExodusFight, *, first: bool = True) -> list[Reason]:
        """Dice that were put on the next attack go to the `first` shot of a salvo alone."""
        sheet, target = fight.get(self.attacker).sheet, fight.find(self.target)
        sheet = sheet if first else sheet._replace(passed=(), owed_bane_dice=0)
        gunner, leads = sheet.member(self.gunner), self.on_leadership and self.guns > 1
        scores = (
            (gunner.presence, gunner.leadership) if leads else (gunner.characteristic, gunner.skill)
        )
        skill = (
            f"{gunner.name}: characteristic {scores[0]}, {'Leadership' if leads else 'Gunnery'} "
            f"{scores[1]}"
        )
        earlier = self.earlier
        if earlier is None:
            earlier = earlier_smaller_attackers(fight, self.attacker, self.target) if target else 0
        return pool.build(
            Reason(pool.skill_dice(*scores), skill, "ours"),
            self.range,
            sheet,
            sheet.weapon(self.weapon),
            target.sheet if target else None,
            auto_fire=self.auto_fire,
            earlier_attackers=earlier,
            passed=sheet.passed.count(self.target),
            by_hand=self.by_hand,
        )

    def salvo(self, fight: ExodusFight) -> Salvo:
        weapon = fight.get(self.attacker).sheet.weapon(self.weapon)
        extra_hits = spending.UNCAPPED if self.auto_fire else weapons.linked(weapon, self.guns)
        can = qualities(weapon)._replace(
            extra_hits=extra_hits, criticals_first=self.criticals_first
        )
        first, later = (pool.total(self.reasons(fight, first=n == 0)) for n in range(2))
        return Salvo(self.attacker, self.target, weapon, (first, *[later] * (self.shots - 1)), can)

    def run(self, dice: Dice, fight: ExodusFight) -> Done:
        salvo = self.salvo(fight)
        weapon, remembered = salvo.weapon, self.earlier is None and bool(self.target)
        for change, why, mark in self.reasons(fight):
            told = ", ".join(f"{n:+} {kind}" for kind, n in zip(KINDS, change, strict=True) if n)
            dice.note(Phrase(mark, say.REASON), why=why, dice=told or "no dice")
        if self.guns > 1:
            dice.note(say.BATTERY, guns=self.guns, linked=weapons.linked(weapon, self.guns))
        if remembered:
            fight = set_range(fight, self.attacker, self.target, self.range)
        fight, hits, misses, spent, headline = resolve(dice, fight, salvo)
        one = fight.get(self.attacker)
        sheet = self._after_firing(dice.cast(attacker=one.who), one.sheet, hits, spent)
        fight = fight.with_sheet(one.id, hand_on(sheet, self.target if remembered else "", spent))
        if weapon.tracking and misses:
            dice.note(say.COMES_ROUND, number=len(misses), due=fight.round + 1)
            headline += f" Tracking brings {len(misses)} round again when the next round ends."
        if remembered:
            returning = (
                InFlight(one.id, self.target, weapon, missed, fight.round + 1)
                for missed in misses
                if weapon.tracking
            )
            scene = fight.scene._replace(
                attacks=(*fight.scene.attacks, (one.id, self.target)),
                in_flight=(*fight.scene.in_flight, *returning),
            )
            fight = fight._replace(scene=scene)
        if (fault := sheet.weapons[self.weapon].fault) != weapon.fault:
            headline += f" The {weapon.name} is {fault}."
        return Done(fight, headline)

    def _after_firing(self, dice: Dice, sheet: Vehicle, hits: int, spent: Counter[str]) -> Vehicle:
        weapon = weapons.fire(
            sheet.weapon(self.weapon), self.guns, self.shots, bool(spent[spending.READY])
        )
        for label, fault in spending.FAULTS.items():
            weapon = weapon._replace(fault=fault) if spent[label] else weapon
        heat = weapons.heat_made(weapon, self.guns, hits) + spent[spending.EXTRA_HEAT]
        power = weapons.power_drawn(weapon, self.guns)
        if heat or power:
            dice.note(say.COSTS, heat=heat, power=power)
        return sheet.with_weapon(self.weapon, weapon)._replace(
            crew=replaced(sheet.crew, self.gunner, sheet.member(self.gunner)._replace(acted=True)),
            heat=sheet.heat + heat,
            power=sheet.power + power,
            passed=tuple(id for id in sheet.passed if id != self.target),
            owed_bane_dice=0,
        )


def qualities(weapon: Weapon) -> Qualities:
    triggers = ("Blast",) * weapon.blast + ("Scorch",) * weapon.scorch
    return Qualities(weapon.linked, weapon.crit, triggers=triggers, slow=bool(weapon.slow_firing))


def hand_on(sheet: Vehicle, target: str, spent: Counter[str]) -> Vehicle:
    """Keep the dice that this attack's symbols put on the vehicle's next."""
    passed = sheet.passed + (target,) * (spent[spending.PASS] if target else 0)
    return sheet._replace(
        passed=passed, owed_bane_dice=sheet.owed_bane_dice + spent[spending.BANE_DIE]
    )
