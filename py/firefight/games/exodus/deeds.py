"""The other actions: taking a lock, working on a weapon, and applying damage."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...chance import Dice, Refused
from ...fight import Count, Done, Report, Size, counted
from . import criticals, damage, weapons
from . import wording as say
from .dice import Narrative, unpack
from .pool import skill_dice
from .salvo import harm_told
from .scene import ExodusFight, set_range
from .weapons import Range, Weapon

_AVERAGE = 2


class Lock(NamedTuple):
    """A maneuver by the gunner or a sensor operator."""

    attacker: str
    target: str
    operator: Count
    range: Range

    def title(self, fight: ExodusFight) -> str:
        return f"{fight.get(self.attacker).name} seeks a lock on {fight.get(self.target).name}"

    def objections(self, fight: ExodusFight) -> Iterator[Refused]:
        yield from ()

    def run(self, dice: Dice, fight: ExodusFight) -> Done:
        fight = set_range(fight, self.attacker, self.target, self.range)
        one, target = fight.get(self.attacker), fight.get(self.target)
        if bane := target.sheet.countermeasures:
            crew = one.sheet.member(self.operator)
            counts = skill_dice(crew.characteristic, crew.skill)._replace(
                difficulty=_AVERAGE, bane=bane
            )
            pool, own = Narrative(counts, fight.settings.faces), dice.cast(attacker=one.who)
            if not unpack(own.roll(pool, "lock", by="attacker", need="1 net Success")).hit:
                return Done(fight, "No lock: the countermeasures hold.")
        else:
            dice.note(say.LOCK_AUTOMATIC)
        sheet = one.sheet._replace(locks=tuple(dict.fromkeys((*one.sheet.locks, target.id))))
        return Done(
            fight.with_sheet(one.id, sheet), f"Locked on {target.name} at {self.range} range."
        )


class Service(NamedTuple):
    """A crew member's action on one weapon."""

    vehicle: str
    weapon: Count
    work: Literal["cycle", "restock", "clear"]

    def title(self, fight: ExodusFight) -> str:
        one = fight.get(self.vehicle)
        verb = {"cycle": "hurries", "restock": "reloads", "clear": "clears"}[self.work]
        return f"{one.name}'s crew {verb} the {one.sheet.weapon(self.weapon).name}"

    def objections(self, fight: ExodusFight) -> Iterator[Refused]:
        weapon = fight.get(self.vehicle).sheet.weapon(self.weapon)
        if self.work == "restock" and weapon.external:
            yield Refused(
                f"The {weapon.name} is external. "
                "It is reloaded in port, or by someone in a suit with ten minutes."
            )

    def run(self, dice: Dice, fight: ExodusFight) -> Done:
        sheet = fight.get(self.vehicle).sheet
        weapon = sheet.weapon(self.weapon)
        if self.work == "cycle":
            weapon = weapons.hurry(weapon)
            told = f"It has {counted(weapon.cycling, 'round')} of cycling left."
        elif self.work == "restock":
            weapon = weapons.restock(weapon)
            told = f"It holds {weapon.loaded}, with {weapon.stores} in the stores."
        else:
            weapon, told = weapon._replace(fault="none"), "It can fire again."
        return Done(fight.with_sheet(self.vehicle, sheet.with_weapon(self.weapon, weapon)), told)


class ApplyDamage(NamedTuple):
    """Hits that are already known, taken through screens and Armor."""

    target: str
    weapon: Weapon
    successes: Count = 0
    hits: Size = 1
    criticals: Count = 0

    def title(self, fight: ExodusFight) -> str:
        return f"Damage to {fight.get(self.target).name}"

    def objections(self, fight: ExodusFight) -> Iterator[Refused]:
        if self.criticals and not any(self.each(fight)):
            yield Refused(
                "A Critical Hit needs at least 1 damage, and none gets through.", "criticals"
            )

    def each(self, fight: ExodusFight) -> damage.Damage:
        head = damage.warhead(self.weapon, fight.get(self.target).sheet, fight.settings)
        return damage.work_out(head, self.successes).damage

    def run(self, dice: Dice, fight: ExodusFight) -> Done:
        one = fight.get(self.target)
        dice, head = (
            dice.cast(target=one.who),
            damage.warhead(self.weapon, one.sheet, fight.settings),
        )
        damage.explain(dice, head, self.successes, self.weapon, one.sheet)
        sheet = criticals.land(
            dice,
            one.sheet,
            self.each(fight),
            self.hits,
            self.criticals,
            0,
            fight.settings.critical_hits,
        )
        return Done(fight.with_sheet(one.id, sheet), harm_told(one.name, one.sheet, sheet))


def damage_odds(action: ApplyDamage, fight: ExodusFight) -> Report:
    hull, system = (str(track * action.hits) for track in action.each(fight))
    return Report((("Hull Damage", hull), ("System Damage", system)))
