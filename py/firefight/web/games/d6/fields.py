"""Fields that several D6 forms share."""

from typing import TYPE_CHECKING, Any

from ....fight import Combatant
from ....games.d6.characters import Character
from ....games.d6.codes import MOST_DICE, Code, D, code
from ....games.d6.difficulty import COVERS, Cover
from ....games.d6.weapons import SCALES
from ....games.d6.wounds import LEVELS
from ... import picking
from ...form import Form

if TYPE_CHECKING:
    from ...app import App

Person = Combatant[Character]


def die_code(form: Form, name: str, label: str, default: Code, **how: Any) -> Code:
    def step(value: Code, sign: int) -> Code:
        return Code(max(0, min(D(MOST_DICE).pips, value.pips + 3 * sign)))

    return form.parsed(name, label, default, code, step=step, **how)


def cover(form: Form, **how: Any) -> Cover:
    return form.choice(
        "cover", "Cover", dict(zip(COVERS, ("None", "¼", "½", "¾"), strict=True)), "none", **how
    )


def toughness(form: Form, sheet: Character, physical: bool) -> Character:
    strength = die_code(form, "strength", "Strength", sheet.strength)
    if physical:
        armour = die_code(form, "physical-armour", "Physical armour", sheet.physical_armour)
        return sheet._replace(strength=strength, physical_armour=armour)
    armour = die_code(form, "energy-armour", "Energy armour", sheet.energy_armour)
    return sheet._replace(strength=strength, energy_armour=armour)


def guest_state(app: "App", form: Form, one: Person, *, scale: bool) -> Person:
    """What the roster would know, for someone who is not in it."""
    if app.fight.find(one.id):
        return one
    sheet = one.sheet
    with form.fold("Wounds and scale"):
        level = form.choice("level", "Wounds", LEVELS[:3], sheet.harm.level, menu=True)
        sheet = sheet._replace(harm=sheet.harm._replace(level=level))
        if scale:
            sheet = sheet._replace(
                scale=form.choice("scale", "Scale", list(SCALES), sheet.scale, menu=True)
            )
        else:
            (weapon,) = sheet.weapons
            weapon = weapon._replace(
                scale=form.choice(
                    "weapon.scale", "Weapon's scale", list(SCALES), weapon.scale, menu=True
                ),
                fire_control=die_code(form, "weapon.control", "Fire control", weapon.fire_control),
            )
            sheet = sheet.with_weapon(0, weapon)
    return one._replace(sheet=sheet)


def armed(app: "App", form: Form, one: Person, *, aims: bool = True) -> tuple[Person, int]:
    """A shooter's weapon, skill and damage. Call it under their own prefix."""
    one, index = picking.pick_weapon(app, form, one)
    sheet = one.sheet
    if aims:
        sheet = sheet._replace(skill=die_code(form, "skill", "Skill", sheet.skill))
    if sheet.weapons:
        weapon = sheet.weapons[index]
        damage = die_code(form, "weapon.damage", "Damage", weapon.damage)
        sheet = sheet.with_weapon(index, weapon._replace(damage=damage))
    return one._replace(sheet=sheet), index
