"""The smaller actions: applying damage, reloading, gas, and work on an overheated gun."""

from collections.abc import Iterator
from typing import NamedTuple

from ...chance import Dice, Refused, Who
from ...fight import Count, Done, Size, counted
from . import gas, heat, orders, weapons
from .attack import D6Fight, deal, explain, fates
from .burst import Strike
from .characters import Damage, act, skill_roll
from .codes import NONE, Tally
from .wild import Throw
from .wounds import Harm


class ApplyDamage(NamedTuple):
    """Hits that are already known: a grenade, a blow, or an attack rolled somewhere else.

    `rolled` is damage that is already a number, one for each hit; it replaces the dice.
    """

    targets: tuple[str, ...]
    damage: Damage
    hits: Size = 1
    rolled: tuple[Count, ...] = ()
    attacker: str = ""

    def title(self, fight: D6Fight) -> str:
        who = (
            counted(len(self.targets), "target")
            if self.targets[1:]
            else fight.get(self.targets[0]).name
        )
        return f"Damage to {who}"

    def objections(self, fight: D6Fight) -> Iterator[Refused]:
        yield from ()

    @property
    def strikes(self) -> tuple[Damage, tuple[Strike, ...]]:
        if not self.rolled:
            return self.damage, (Strike(self.hits),)
        return self.damage._replace(code=NONE), tuple(Strike(1, total) for total in self.rolled)

    def run(self, dice: Dice, fight: D6Fight) -> Done:
        source = fight.find(self.attacker)
        damage, strikes = self.strikes

        def suffer(id: str) -> Harm:
            target = fight.get(id)
            own = dice.cast(attacker=source.who if source else Who(), target=target.who).about(
                target.name
            )
            sheet = target.sheet
            for strike in strikes:
                sheet = sheet._replace(harm=own.step(deal, sheet, damage, strike, fight.settings))
            return sheet.harm

        after = fight
        for id, harm in zip(self.targets, dice.each(suffer, self.targets), strict=True):
            after = after.with_sheet(id, fight.get(id).sheet._replace(harm=harm))
        return Done(after, " ".join(fates(after, self.targets)))


class Reload(NamedTuple):
    who: str
    weapon: Count

    def title(self, fight: D6Fight) -> str:
        return f"{fight.get(self.who).name} reloads"

    def objections(self, fight: D6Fight) -> Iterator[Refused]:
        return orders.unable(fight.get(self.who))

    def run(self, dice: Dice, fight: D6Fight) -> Done:
        sheet = fight.get(self.who).sheet
        weapon = weapons.reload(sheet.weapon(self.weapon))
        told = (
            f"The {weapon.name} holds {weapon.loaded}, with {weapon.carried} spare. "
            "That took an action."
        )
        return Done(fight.with_sheet(self.who, act(sheet).with_weapon(self.weapon, weapon)), told)


class Refill(NamedTuple):
    who: str
    weapon: Count
    canister: Count

    def title(self, fight: D6Fight) -> str:
        return f"{fight.get(self.who).name} refills blaster gas"

    def objections(self, fight: D6Fight) -> Iterator[Refused]:
        sheet = fight.get(self.who).sheet
        return gas.objections(
            sheet.weapon(self.weapon), sheet.canisters[self.canister], sheet.adapter
        )

    def run(self, dice: Dice, fight: D6Fight) -> Done:
        sheet = fight.get(self.who).sheet
        canisters = list(sheet.canisters)
        weapon, left = gas.refill(sheet.weapon(self.weapon), canisters[self.canister])
        canisters[self.canister] = left
        sheet = sheet.with_weapon(self.weapon, weapon)._replace(canisters=tuple(canisters))
        told = (
            f"The {weapon.name} has gas for {weapon.gas:,} shots; "
            f"the {left.size} keeps {left.shots:,}."
        )
        return Done(fight.with_sheet(self.who, sheet), told)


class Bypass(NamedTuple):
    """Disable the cut-out that stops a hot gun from firing."""

    who: str
    weapon: Count
    skill: heat.Skill

    def title(self, fight: D6Fight) -> str:
        return f"{fight.get(self.who).name} tries to bypass the cut-out"

    def objections(self, fight: D6Fight) -> Iterator[Refused]:
        return orders.unable(fight.get(self.who))

    def pool(self, fight: D6Fight) -> Tally:
        sheet = act(fight.get(self.who).sheet)
        code = sheet.repair if self.skill == "blaster repair" else sheet.engineering
        return skill_roll(sheet, self.skill, code, fight.settings)

    def run(self, dice: Dice, fight: D6Fight) -> Done:
        one, needed = fight.get(self.who), heat.BYPASS_DIFFICULTY[self.skill]
        sheet, pool = act(one.sheet), self.pool(fight)
        if not pool.code.dice:
            raise Refused(f"{one.name} has under 1D of {self.skill}. Edit them to give more.")
        explain(dice, one.name, pool)
        throw = Throw(pool.code, fight.settings.wild_one)
        total = dice.cast(gunner=one.who).roll(
            throw, self.skill, by="gunner", need=f"{needed} or more"
        )
        if total < needed:
            return Done(fight.with_sheet(self.who, sheet), "The cut-out holds.")
        weapon = sheet.weapon(self.weapon)
        sheet = sheet.with_weapon(
            self.weapon, weapon._replace(heat=weapon.heat._replace(bypassed=True))
        )
        told = (
            f"The cut-out is bypassed: the {weapon.name} fires while hot, and takes damage for it."
        )
        return Done(fight.with_sheet(self.who, sheet), told)
