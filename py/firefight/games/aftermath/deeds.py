"""The other actions: reloading, clearing a gun, and applying damage."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...chance import Dice, Distribution, Refused, odds
from ...fight import Count, Done, Report, Size, counted
from . import guns
from . import wording as say
from .attack import unable
from .attack_odds import outcome_odds
from .body import LOCATIONS
from .bullets import Wounds, body_of, knocks_out, location_at
from .characters import act
from .injury import AftermathFight, Injury, check_bdg, injure, suffer, told
from .trigger import D100


class Service(NamedTuple):
    who: str
    weapon: Count
    work: Literal["reload", "clear"]

    def title(self, fight: AftermathFight) -> str:
        one = fight.get(self.who)
        return (
            f"{one.name} {'reloads' if self.work == 'reload' else 'works on'} the "
            f"{one.sheet.weapon(self.weapon).name}"
        )

    def objections(self, fight: AftermathFight) -> Iterator[Refused]:
        return unable(fight.get(self.who))

    def run(self, dice: Dice, fight: AftermathFight) -> Done:
        sheet = fight.get(self.who).sheet
        if self.work == "reload":
            gun = guns.reload(sheet.weapon(self.weapon))
            news = f"It holds {gun.loaded}, with {gun.carried} spare."
        else:
            gun = guns.work_on(sheet.weapon(self.weapon))
            news = (
                f"{counted(gun.to_clear, 'more action')} will clear it."
                if gun.to_clear
                else "It is clear."
            )
        return Done(fight.with_sheet(self.who, act(sheet).with_weapon(self.weapon, gun)), news)


class AlreadyHit(NamedTuple):
    """A burst that is known to have hit, at this BDG."""

    target: str
    bdg: Count
    rounds: Size
    attacker: str = ""

    def title(self, fight: AftermathFight) -> str:
        return (
            f"{counted(self.rounds, 'round strikes', 'rounds strike')} "
            f"{fight.get(self.target).name}"
        )

    def objections(self, fight: AftermathFight) -> Iterator[Refused]:
        yield from ()

    def run(self, dice: Dice, fight: AftermathFight) -> Done:
        if source := fight.find(self.attacker):
            dice = dice.cast(attacker=source.who)
        fight, injury = injure(dice, fight, self.target, self.bdg, self.rounds)
        return Done(fight, told(fight, self.target, injury), injury.figure)


def already_hit_odds(action: AlreadyHit, fight: AftermathFight) -> Report:
    certain = Distribution[tuple[int, ...]]({(action.rounds,): 1.0})
    report = outcome_odds(
        certain, check_bdg(action.bdg), fight.get(action.target).sheet, fight.settings
    )
    return report._replace(headline=report.headline[1:])


class ApplyDamage(NamedTuple):
    """Damage that is already a number. With no `location`, one is rolled."""

    target: str
    damage: Count
    location: Count | None = None
    meets_armour: bool = True

    def title(self, fight: AftermathFight) -> str:
        return f"Damage to {fight.get(self.target).name}"

    def objections(self, fight: AftermathFight) -> Iterator[Refused]:
        yield from ()

    def wounds(self, dice: Dice, fight: AftermathFight) -> Wounds:
        body, place = body_of(fight.get(self.target).sheet, fight.settings), self.location
        if place is None:
            place = dice.roll(D100, "location", lambda roll: location_at(body, roll))
        dice.note(
            say.BLOW, location=LOCATIONS[place], armour=body.armour[place] * self.meets_armour
        )
        damage = max(0, self.damage - body.armour[place] * self.meets_armour)
        return Wounds(
            ((place, damage),), knocks_out(dice, damage, body.shock_factor, body.health_ast)
        )

    def run(self, dice: Dice, fight: AftermathFight) -> Done:
        one = fight.get(self.target)
        dice = dice.cast(target=one.who)
        wounds = self.wounds(dice, fight)
        fight, injury = (
            fight.with_sheet(one.id, suffer(dice, one.sheet, wounds)),
            Injury(wounds.rounds),
        )
        return Done(fight, told(fight, one.id, injury), injury.figure)


def _after(dice: Dice, action: ApplyDamage, fight: AftermathFight) -> tuple[int, bool]:
    wounds = action.wounds(dice, fight)
    return wounds.damage, suffer(dice, fight.get(action.target).sheet, wounds).down


def damage_odds(action: ApplyDamage, fight: AftermathFight) -> Report:
    ends = odds(_after, action, fight)
    return Report(
        (
            ("Down", ends.chance(lambda end: end[1])),
            ("Damage", f"{ends.map(lambda end: end[0]).mean():.1f}"),
        )
    )
