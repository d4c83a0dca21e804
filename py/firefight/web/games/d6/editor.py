"""Editing every number of a D6 character and their weapons."""

from typing import TYPE_CHECKING, get_args

from ....games.d6 import gas
from ....games.d6.characters import Character, Turn
from ....games.d6.codes import Code, code
from ....games.d6.weapons import (
    BUILDS,
    MOST_ROUNDS,
    SCALES,
    Heat,
    State,
    Valve,
    Weapon,
    usual_fire_rate,
)
from ....games.d6.wounds import LEVELS, Harm
from ...editing import edit_list, edit_weapons
from ...form import Form
from .fields import die_code

if TYPE_CHECKING:
    from ...app import App

_VALVES: dict[Valve, str] = {valve: valve for valve in get_args(Valve)}
_MOST_SHOTS = 999_999


def _optional_code(typed: str) -> Code | None:
    return code(typed) if typed.strip() else None


def edit(app: "App", form: Form, sheet: Character) -> Character:
    sheet = sheet._replace(
        skill=die_code(form, "skill", "Shooting skill", sheet.skill),
        dodge=die_code(form, "dodge", "Dodge", sheet.dodge),
        strength=die_code(form, "strength", "Strength", sheet.strength),
        running=die_code(form, "running", "Running", sheet.running),
        energy_armour=die_code(form, "energy", "Energy armour", sheet.energy_armour),
        physical_armour=die_code(form, "physical", "Physical armour", sheet.physical_armour),
    )
    with form.fold("Other skills and scale", count=False):
        sheet = sheet._replace(
            dexterity=die_code(form, "dexterity", "Dexterity", sheet.dexterity),
            acrobatics=die_code(form, "acrobatics", "Acrobatics", sheet.acrobatics),
            command=die_code(form, "command", "Command", sheet.command),
            stamina=form.parsed(
                "stamina",
                "Stamina",
                sheet.stamina,
                _optional_code,
                show=lambda c: str(c or ""),
                blank="As Strength",
            ),
            repair=die_code(form, "repair", "Blaster repair", sheet.repair),
            engineering=die_code(form, "engineering", "Blaster engineering", sheet.engineering),
            scale=form.choice("scale", "Scale", list(SCALES), sheet.scale, menu=True),
        )
    with form.fold("Wounds, stuns and actions", count=False):
        sheet = sheet._replace(harm=_harm(form, sheet.harm), turn=_turn(form, sheet.turn))
    sheet = sheet._replace(weapons=edit_weapons(app, form, sheet.weapons, _weapon))
    with form.fold("Gas canisters", count=False):
        full = {size.capitalize(): gas.full_canister(size) for size in gas.SHOTS}
        return sheet._replace(
            canisters=edit_list(
                form, "canister", sheet.canisters, full, _canister, lambda c: c.name
            ),
            adapter=form.toggle("adapter", "Carries a valve adapter", sheet.adapter),
        )


def _harm(form: Form, harm: Harm) -> Harm:
    return Harm(
        form.choice("level", "Wounds", LEVELS, harm.level, menu=True),
        form.number("stuns", "Stuns until rest", harm.stuns),
        form.number("fresh", "Stuns this round", harm.fresh),
        form.number("fading", "Stuns last round", harm.fading),
        form.toggle("unconscious", "Unconscious", harm.unconscious),
    )


def _turn(form: Form, turn: Turn) -> Turn:
    return Turn(
        declared=form.number("declared", "Actions declared", turn.declared, 1, 99),
        spent=form.number("spent", "Actions spent", turn.spent, 0, 99),
        dodge=form.maybe_number("dodged", "Dodge this round", turn.dodge, 0, 999, blank="None"),
        sprayed=form.toggle("sprayed", "Has sprayed this round", turn.sprayed),
    )


def _canister(form: Form, canister: gas.Canister) -> gas.Canister:
    return canister._replace(
        valve=form.choice("valve", "Valve", _VALVES, canister.valve, menu=True),
        shots=form.number(
            "shots", "Shots of gas", canister.shots, 0, gas.SHOTS[canister.size], by=100
        ),
    )


def _weapon(form: Form, old: Weapon) -> Weapon:
    weapon = old._replace(
        name=form.text("name", "Weapon name", old.name, wide=True),
        damage=die_code(form, "damage", "Damage", old.damage),
        build=form.choice("build", "Build", BUILDS, old.build, menu=True),
        automatic=form.toggle("automatic", "Automatic", old.automatic),
        slugs=form.toggle("slugs", "Slug-thrower", old.slugs, hint="Physical damage, and no gas."),
    )
    rate = usual_fire_rate(weapon.build, weapon.automatic, weapon.slugs)
    if rate == usual_fire_rate(old.build, old.automatic, old.slugs):
        rate = old.fire_rate
    short, medium, long = (
        form.number(f"range-{band}", f"{band.capitalize()} range, m", metres, 0, 99_999, by=5)
        for band, metres in zip(("short", "medium", "long"), old.ranges, strict=True)
    )
    capacity = form.number(
        "capacity", "Capacity", old.capacity, 0, _MOST_SHOTS, hint="0 for a generator."
    )
    weapon = weapon._replace(
        ranges=(short, medium, long),
        capacity=capacity,
        loaded=form.number(
            "loaded",
            "Loaded",
            capacity if old.loaded == old.capacity else min(old.loaded, capacity),
            0,
            capacity,
        ),
        carried=form.number(
            "carried", "Spare shots carried", old.carried, 0, _MOST_SHOTS, by=max(1, capacity)
        ),
        fire_rate=form.number("rate", "Fire rate", rate, 1, MOST_ROUNDS),
        burst=form.number("burst", "Burst size", old.burst, 2, 4),
        fire_control=die_code(form, "control", "Fire control", old.fire_control),
        scale=form.choice("scale", "Weapon's scale", list(SCALES), old.scale, menu=True),
        accurate=form.toggle(
            "accurate",
            "Accuracy can add damage",
            old.accurate,
            hint="Where the table plays that rule.",
        ),
    )
    with form.fold("Gas and heat", count=False):
        return weapon._replace(
            gas=form.number("gas", "Shots of gas", old.gas, 0, 10 * _MOST_SHOTS, by=100),
            valve=form.choice("valve", "Valve", _VALVES, old.valve, menu=True),
            heat=_heat(form, old.heat),
        )


def _heat(form: Form, heat: Heat) -> Heat:
    return Heat(
        shots=form.number("shots", "Shots this round", heat.shots, 0, _MOST_SHOTS),
        owed=form.number("owed", "Cooling owed from before", heat.owed),
        strain=form.number("strain", "Rounds fired while hot", heat.strain, 0, 49),
        wounds=form.number("wounds", "Gun's wounds", heat.wounds, 0, 49),
        state=form.choice("state", "Gun's state", get_args(State), heat.state, menu=True),
        bypassed=form.toggle("bypassed", "Cut-out bypassed", heat.bypassed),
    )
