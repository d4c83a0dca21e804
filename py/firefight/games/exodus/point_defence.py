"""Shooting down Interceptable ordnance that has hit."""

from typing import NamedTuple

from ...chance import Allotment, Dice, Offer
from ...fight import counted, told_apart
from . import weapons
from . import wording as say
from .dice import Counts, Faces, Narrative, unpack
from .pool import skill_dice
from .scene import ExodusFight, range_between
from .weapons import Ordnance

_CHECK_DIFFICULTY = {"torpedo": 2, "capital torpedo": 3}
_STOPPED = "Stopped by countermeasures or a suite"


class Guard(NamedTuple):
    """One weapon's reaction: it destroys up to `rating` outright, or makes a `check` for each."""

    rating: int
    check: Counts | None


class Defender(NamedTuple):
    id: str
    weapon: int
    guard: Guard


def defenders(fight: ExodusFight, attacker: str, target: str, ordnance: Ordnance) -> list[Defender]:
    """The target's own weapons that can react, then those of others within Short range."""
    if ordnance == "none":
        return []
    hostile = fight.find(attacker)
    near = (
        one
        for one in fight.combatants
        if range_between(fight.scene, one.id, target) in ("engaged", "short")
        and one.id != attacker
        and not (hostile and hostile.side and one.side == hostile.side)
    )
    found = []
    for one in (fight.get(target), *near):
        for index, weapon in enumerate(one.sheet.weapons):
            if weapons.can_react(weapon) and one.sheet.crew and not one.sheet.disabled:
                gunner = max(one.sheet.crew, key=lambda crew: (crew.role == "gunner", crew.skill))
                check = None
                if difficulty := _CHECK_DIFFICULTY.get(ordnance):
                    check = skill_dice(gunner.characteristic, gunner.skill)._replace(
                        difficulty=difficulty
                    )
                found.append(Defender(one.id, index, Guard(weapon.point_defence, check)))
    return found


def _destroys(dice: Dice, check: Narrative) -> int:
    return int(
        dice.roll(
            check,
            "point defence",
            lambda value: unpack(value).hit,
            by="defender",
            need="1 net Success",
        )
    )


def shoot_down(dice: Dice, guard: Guard, incoming: int, faces: Faces, coarse: bool = False) -> int:
    if guard.check is None:
        return min(guard.rating, incoming)
    return dice.total(_destroys, [Narrative(guard.check, faces, coarse)] * incoming)


def intercept(
    dice: Dice, fight: ExodusFight, attacker: str, target: str, ordnance: Ordnance, incoming: int
) -> tuple[ExodusFight, int]:
    """The fight after any reactions, and how many were destroyed."""
    if not incoming or ordnance == "none":
        return fight, 0
    sheet, names = fight.get(target).sheet, dict[Defender, str]()
    for defender in defenders(fight, attacker, target, ordnance):
        one = fight.get(defender.id)
        names[defender] = f"{one.name}'s {one.sheet.weapons[defender.weapon].name}"
    able = told_apart(names)
    offers = [
        Offer(
            label,
            1,
            1,
            detail=f"A check for each: {check}"
            if (check := d.guard.check)
            else f"Destroys up to {d.guard.rating}",
        )
        for label, d in able.items()
    ]
    offers += [Offer(_STOPPED, incoming)] * bool(sheet.countermeasures or sheet.suite)
    plural = ordnance + ("s" if ordnance == "missile" else "es")
    question = f"{counted(incoming, ordnance, plural)} will hit. What reacts?"
    taken = dice.allot(Allotment(question, tuple(offers)), by="target")
    if destroyed := taken.get(_STOPPED, 0):
        dice.note(say.STOPPED, number=destroyed)
    for label, defender in able.items():
        if taken[label] and destroyed < incoming:
            one = fight.get(defender.id)
            own, weapon = dice.cast(defender=one.who), one.sheet.weapons[defender.weapon]
            number = shoot_down(own, defender.guard, incoming - destroyed, fight.settings.faces)
            own.note(say.SHOT_DOWN, weapon=weapon.name, number=number)
            reacted = one.sheet.with_weapon(
                defender.weapon, weapons.spend(weapon, 1)._replace(reacted=True)
            )
            fight = fight.with_sheet(one.id, reacted._replace(heat=reacted.heat + weapon.heat))
            destroyed += number
    return fight, destroyed
