"""Exodus NDS as a fight: what happens at the end of a round."""

from itertools import groupby

from ...chance import Dice
from ...fight import Game
from . import weapons
from . import wording as say
from .attack import Attack, hand_on, qualities
from .deeds import ApplyDamage, Lock, Service
from .salvo import Salvo, resolve
from .scene import ExodusFight, Scene
from .settings import Settings
from .vehicles import DESTROYED, Vehicle
from .weapons import Weapon


def _next_round(sheet: Vehicle) -> Vehicle:
    return sheet._replace(
        crew=tuple(member._replace(acted=False) for member in sheet.crew),
        weapons=tuple(map(weapons.end_round, sheet.weapons)),
        heat=max(0, sheet.heat - sheet.cooling),
        power=0,
    )


def _come_round(dice: Dice, fight: ExodusFight) -> tuple[ExodusFight, list[str]]:
    news = []
    due = (one for one in fight.scene.in_flight if one.due <= fight.round)
    for (attacker, target, weapon), alike in groupby(
        due, lambda one: (one.attacker, one.target, one.weapon)
    ):
        if not (aimed_at := fight.find(target)):
            continue
        firer = fight.find(attacker)
        dice.note(
            say.RETURNS,
            attacker=firer.name if firer else "A lost vehicle",
            weapon=weapon.name,
            target=aimed_at.name,
        )
        can = qualities(weapon)._replace(slow=False, from_weapon=False)
        done = resolve(
            dice.about(f"the {weapon.name}, coming round at {aimed_at.name}"),
            fight,
            Salvo(attacker, target, weapon, tuple(one.pool for one in alike), can, less=1),
        )
        fight = done.fight
        if firer:
            fight = fight.with_sheet(
                attacker, hand_on(fight.get(attacker).sheet, target, done.spent)
            )
        news.append(f"The {weapon.name} comes round: {done.headline}")
    return fight, news


def end_round(dice: Dice, fight: ExodusFight) -> tuple[ExodusFight, str]:
    fight, news = _come_round(dice, fight)
    for one in fight.combatants:
        if 0 < one.sheet.doomed_round <= fight.round:
            fight = fight.with_sheet(
                one.id, one.sheet._replace(doomed_round=0, effects=(*one.sheet.effects, DESTROYED))
            )
            news.append(f"{one.name} is destroyed.")
    flying = tuple(one for one in fight.scene.in_flight if one.due > fight.round)
    scene = fight.scene._replace(attacks=(), in_flight=flying)
    return fight.with_each(_next_round)._replace(scene=scene), " ".join(news)


def carry_over(sheet: Vehicle) -> Vehicle:
    cycled = tuple(weapon._replace(waits=()) for weapon in sheet.weapons)
    sheet = _next_round(sheet._replace(weapons=cycled, doomed_round=min(1, sheet.doomed_round)))
    return sheet._replace(heat=0, locks=(), passed=(), owed_bane_dice=0)


GAME = Game(
    "exodus",
    Vehicle,
    Weapon,
    Settings,
    Scene,
    (Attack, Lock, Service, ApplyDamage),
    lambda sheet: sheet.disabled,
    end_round,
    carry_over,
)
