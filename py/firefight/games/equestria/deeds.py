"""The other actions: reloading, defending ahead of time, standing up, and applying damage."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from ...chance import Dice, Refused, odds
from ...fight import Count, Done, Report
from . import defences, mfd, reloading
from . import wording as say
from .attack import harm_told, wounded
from .attack_odds import fate_chart
from .characters import EquestriaFight, Location, Perk, act, is_dead, unable
from .damage import Blow, Impact, impact_of, through_dt, wounds_from
from .defences import Defence, Means
from .settings import Settings
from .weapons import Weapon

Way = Literal["action", "fill", "SATS"]


def _sats(dice: Dice, weapon: Weapon, perks: tuple[Perk, ...], settings: Settings) -> Weapon:
    after, points = reloading.in_sats(weapon, perks, settings)
    dice.note(
        say.RELOADED,
        how=f"A reload for {points} AP",
        weapon=weapon.name,
        before=weapon.loaded,
        after=after.loaded,
    )
    return after


_RULES: dict[Way, Callable[[Dice, Weapon, tuple[Perk, ...], Settings], Weapon]] = {
    "action": reloading.in_an_action,
    "fill": reloading.fill_magazine,
    "SATS": _sats,
}


class Reload(NamedTuple):
    who: str
    weapon: Count
    way: Way = "action"

    def title(self, fight: EquestriaFight) -> str:
        verb = {"action": "reloads", "fill": "fills a magazine", "SATS": "reloads in SATS"}[
            self.way
        ]
        return f"{fight.get(self.who).name} {verb}"

    def actions(self, fight: EquestriaFight) -> int:
        """An autoloader is free, and so is a reload by someone who is in SATS already."""
        sheet = fight.get(self.who).sheet
        return int(
            not (
                sheet.in_sats
                if self.way == "SATS"
                else self.way == "action" and sheet.weapon(self.weapon).autoloader
            )
        )

    def points(self, fight: EquestriaFight) -> int:
        sheet = fight.get(self.who).sheet
        return (
            reloading.in_sats(sheet.weapon(self.weapon), sheet.perks, fight.settings).points
            if self.way == "SATS"
            else 0
        )

    def objections(self, fight: EquestriaFight) -> Iterator[Refused]:
        one = fight.get(self.who)
        yield from unable(one, "attacker", free=not self.actions(fight))
        if (points := self.points(fight)) > one.sheet.points:
            yield Refused(f"That costs {points} AP, and {one.name} has {one.sheet.points}.")

    def preview(self, fight: EquestriaFight) -> str:
        """What it costs and loads, before anything is committed."""
        sheet = fight.get(self.who).sheet
        weapon = sheet.weapon(self.weapon)
        ends = odds(_RULES[self.way], weapon, sheet.perks, fight.settings).weights
        moved = sorted(
            {
                weapon.loose - end.loose if self.way == "fill" else end.loaded - weapon.loaded
                for end in ends
            }
        )
        amount = f"{moved[0]} to {moved[-1]}" if moved[1:] else str(moved[0])
        cost = ["an action"] * self.actions(fight) + [f"{self.points(fight)} AP"] * (
            self.way == "SATS"
        )
        does = f"{'Fills' if self.way == 'fill' else 'Loads'} {amount}"
        if weapon.takes_magazines and self.way == "action":
            does = f"Puts in a magazine of {weapon.loaded + moved[0]}"
        emptied = any(end.magazine_out and not weapon.magazine_out for end in ends)
        warning = ". That empties the gun, and putting it back is another action" * emptied
        return f"{does}, for {' and '.join(cost) or 'free'}{warning}"

    def run(self, dice: Dice, fight: EquestriaFight) -> Done:
        one = fight.get(self.who)
        weapon = _RULES[self.way](
            dice.cast(attacker=one.who),
            one.sheet.weapon(self.weapon),
            one.sheet.perks,
            fight.settings,
        )
        sheet = (act(one.sheet) if self.actions(fight) else one.sheet).with_weapon(
            self.weapon, weapon
        )
        if self.way == "SATS":
            sheet = sheet._replace(
                in_sats=True,
                points_spent=min(sheet.point_pool, sheet.points_spent + self.points(fight)),
            )
        spares = f" Spare magazines: {', '.join(map(str, weapon.spares))}." * bool(weapon.spares)
        return Done(
            fight.with_sheet(one.id, sheet),
            f"The {weapon.name} holds {weapon.loaded}, with {weapon.loose} loose.{spares}",
        )


class Defend(NamedTuple):
    """A dodge, a dive for cover or going prone, with no attack yet declared."""

    who: str
    defence: Defence

    def title(self, fight: EquestriaFight) -> str:
        return f"{fight.get(self.who).name}: {defences.NAMES[self.defence.kind].lower()}"

    def objections(self, fight: EquestriaFight) -> Iterator[Refused]:
        return defences.objections(self.defence, fight.get(self.who))

    def run(self, dice: Dice, fight: EquestriaFight) -> Done:
        one = fight.get(self.who)
        guard = defences.defend(
            dice.cast(target=one.who), self.defence, one.sheet, None, fight.settings
        )
        sheet = defences.after_defending(one.sheet, self.defence, guard, "")
        if self.defence.kind == "dodge":
            poor = "The dodge is too poor to help. " * (sheet.dodge is None)
            told = f"{poor}It takes {mfd.needed(sheet.step_to_be_hit)} to hit {one.name}."
        elif self.defence.kind == "cover":
            told = f"{one.name} has {sheet.concealment}% concealment."
        else:
            told = "That is +10 DT against blasts."
        return Done(fight.with_sheet(one.id, sheet), told)


class StandUp(NamedTuple):
    """With `means` it is a roll at ¾ and free; without, it takes an action."""

    who: str
    means: Means | None = None

    def title(self, fight: EquestriaFight) -> str:
        return f"{fight.get(self.who).name} {'tries to spring up' if self.means else 'stands up'}"

    def objections(self, fight: EquestriaFight) -> Iterator[Refused]:
        one = fight.get(self.who)
        yield from unable(one, "", free=bool(self.means))
        if self.means and one.sheet.failed_to_rise:
            yield Refused(
                f"{one.name} has failed that roll this round. Standing up takes an action."
            )

    def run(self, dice: Dice, fight: EquestriaFight) -> Done:
        one = fight.get(self.who)
        if self.means and not mfd.check(
            dice.cast(target=one.who),
            self.means,
            "target",
            one.sheet.base(self.means),
            mfd.THREE_QUARTERS,
        ):
            return Done(
                fight.with_sheet(one.id, one.sheet._replace(failed_to_rise=True)),
                f"{one.name} stays prone. Standing up now takes an action.",
            )
        sheet = one.sheet if self.means else act(one.sheet)
        return Done(
            fight.with_sheet(one.id, sheet._replace(prone=False)), f"{one.name} is standing."
        )


class ApplyDamage(NamedTuple):
    """A hit that is already known."""

    target: str
    blow: Blow
    location: Location = "torso"
    critical: bool = False
    attacker: str = ""

    def title(self, fight: EquestriaFight) -> str:
        return f"Damage to {fight.get(self.target).name}"

    def objections(self, fight: EquestriaFight) -> Iterator[Refused]:
        yield from ()

    def impact(self, fight: EquestriaFight) -> Impact:
        sheet = fight.get(self.target).sheet
        return impact_of(self.blow, self.location, sheet, fight.settings, defences.guard_of(sheet))

    def run(self, dice: Dice, fight: EquestriaFight) -> Done:
        one, impact = fight.get(self.target), self.impact(fight)
        if source := fight.find(self.attacker):
            dice = dice.cast(attacker=source.who)
        taken = through_dt(dice, impact, self.critical)
        sheet = wounded(one.sheet, wounds_from(impact, taken))
        return Done(
            fight.with_sheet(one.id, sheet), harm_told(one.name, one.sheet, sheet, sum(taken))
        )


def damage_odds(action: ApplyDamage, fight: EquestriaFight) -> Report:
    one, impact = fight.get(action.target), action.impact(fight)
    taken = odds(through_dt, impact, action.critical)
    wounds = taken.map(lambda damage: tuple(wounded(one.sheet, wounds_from(impact, damage)).wounds))
    dead = wounds.chance(lambda after: is_dead(after, one.sheet.attributes.endurance))
    return Report(
        (("Kills", dead), ("Damage", f"{taken.map(sum).mean():.1f}")),
        (fate_chart(one.name, one.sheet, wounds),),
    )
