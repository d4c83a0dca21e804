"""Editing every number of a vehicle, its crew, screens and weapons."""

from typing import TYPE_CHECKING, get_args

from ....fight.model import LONGEST_NAME
from ....games.exodus.dice import MOST_DICE
from ....games.exodus.vehicles import Crew, Critical, Role, Screen, Vehicle
from ....games.exodus.weapons import (
    ARCS,
    FITTINGS,
    RANGES,
    Fault,
    Mount,
    Ordnance,
    Wait,
    Weapon,
)
from ...editing import edit_list, edit_weapons
from ...form import Form

if TYPE_CHECKING:
    from ...app import App

_LARGE = 9999
_ORDNANCE: dict[Ordnance, str] = {
    "none": "No",
    "missile": "Rocket, missile, drone or pod",
    "torpedo": "Torpedo",
    "capital torpedo": "Capital torpedo",
}


def _words(
    form: Form, name: str, label: str, default: tuple[str, ...], hint: str
) -> tuple[str, ...]:
    def parse(typed: str) -> tuple[str, ...]:
        return tuple(
            word.strip()[: 4 * LONGEST_NAME]
            for word in typed.replace(";", ",").split(",")
            if word.strip()
        )

    return form.parsed(name, label, default, parse, show=", ".join, hint=hint, wide=True)


def edit(app: "App", form: Form, sheet: Vehicle) -> Vehicle:
    sheet = sheet._replace(
        scale=form.number("scale", "Scale", sheet.scale, 0, 20),
        defense=form.number("defense", "Defense", sheet.defense, 0, MOST_DICE),
        armor=form.number("armor", "Armor", sheet.armor),
        countermeasures=form.number(
            "countermeasures", "Countermeasures", sheet.countermeasures, 0, 20
        ),
        hull_points=form.number("hull-points", "Hull Points", sheet.hull_points, 1, _LARGE),
        hull_damage=form.number("hull-damage", "Hull Damage", sheet.hull_damage, 0, 99 * _LARGE),
        system_points=form.number("system-points", "System Points", sheet.system_points, 1, _LARGE),
        system_damage=form.number(
            "system-damage", "System Damage", sheet.system_damage, 0, 99 * _LARGE
        ),
        suite=form.toggle(
            "suite", "Has a point-defence suite", sheet.suite, hint="You say how many it stops."
        ),
    )
    with form.fold("Heat and Power", count=False):
        form.say("The text gives no figures, so these are yours. A limit of 0 is none.", "ours")
        sheet = sheet._replace(
            heat=form.number("heat", "Heat", sheet.heat, 0, _LARGE),
            heat_limit=form.number("heat-limit", "Heat limit", sheet.heat_limit),
            power=form.number("power", "Power drawn", sheet.power, 0, _LARGE),
            power_limit=form.number("power-limit", "Power limit", sheet.power_limit),
            cooling=form.number("cooling", "Heat shed a round", sheet.cooling),
        )
    with form.fold("Critical Hits and owed dice", count=False):
        number = form.number("criticals", "Critical Hits", len(sheet.criticals))
        padding = (Critical(0, "see the book", applied=True),) * number
        passed = form.number(
            "passed", "Boon Dice passed on", len(sheet.passed), 0, len(sheet.passed)
        )
        sheet = sheet._replace(
            criticals=(*sheet.criticals, *padding)[:number],
            passed=sheet.passed[:passed],
            owed_bane_dice=form.number(
                "owed", "Bane Dice on next attack", sheet.owed_bane_dice, 0, MOST_DICE
            ),
            doomed_round=form.number(
                "doomed", "Destroyed after round", sheet.doomed_round, hint="0 for never."
            ),
            effects=_words(
                form,
                "effects",
                "Effects in force",
                sheet.effects,
                "With commas between. Delete one to repair it.",
            ),
        )
    with form.fold("Crew and screens", count=False):
        crew = {role.capitalize(): Crew(role.capitalize(), role) for role in get_args(Role)}
        sheet = sheet._replace(
            crew=edit_list(form, "crew member", sheet.crew, crew, _crew, lambda one: one.name),
            screens=edit_list(
                form,
                "screen",
                sheet.screens,
                {Screen().name: Screen()},
                _screen,
                lambda one: one.name,
            ),
        )
    return sheet._replace(weapons=edit_weapons(app, form, sheet.weapons, _weapon))


def _crew(form: Form, crew: Crew) -> Crew:
    return Crew(
        form.text("name", "Crew name", crew.name),
        form.choice("role", "Role", get_args(Role), crew.role, menu=True),
        form.number("characteristic", "Characteristic", crew.characteristic, 0, MOST_DICE),
        form.number("skill", "Gunnery or Ranged", crew.skill, 0, MOST_DICE),
        form.number("presence", "To lead: characteristic", crew.presence, 0, MOST_DICE),
        form.number("leadership", "Leadership", crew.leadership, 0, MOST_DICE),
        form.toggle("acted", "Has fired this round", crew.acted),
    )


def _screen(form: Form, screen: Screen) -> Screen:
    return Screen(
        form.text("name", "Screen name", screen.name, wide=True),
        _words(
            form,
            "types",
            "Types it names",
            screen.types,
            "With commas between, such as Energy, Ion.",
        ),
        form.number("reduction", "Damage Reduction", screen.reduction),
        form.number("bane", "Bane Dice", screen.bane_dice, 0, MOST_DICE),
    )


def _weapon(form: Form, old: Weapon) -> Weapon:
    weapon = old._replace(
        name=form.text("name", "Weapon name", old.name, wide=True),
        type=form.text("type", "Type", old.type),
        mount=form.choice("mount", "Mount", get_args(Mount), old.mount, menu=True),
        hull=form.number("hull", "Hull", old.hull),
        system=form.number("system", "System", old.system),
        crit=form.number("crit", "Crit", old.crit, 0, 20, hint="0 for none."),
        pierce=form.number("pierce", "Pierce", old.pierce),
        range=form.choice("range", "Longest range", RANGES, old.range, menu=True),
        guns=form.number("guns", "How many", old.guns, 1, 999, hint="Several can be a battery."),
        arcs=form.several("arcs", "Arcs", ARCS, old.arcs),
        heat=form.number("heat", "Heat made", old.heat),
        power=form.number("power", "Power drawn", old.power),
    )
    with form.fold("Qualities", count=False):
        fitted = next((name for name, linked in FITTINGS.items() if linked == old.linked), "single")
        fitting = form.choice(
            "fitting", "Fitting", list(FITTINGS), fitted, menu=True, clears=["linked"]
        )
        weapon = weapon._replace(
            linked=form.number(
                "linked", "Linked", old.linked if fitting == fitted else FITTINGS[fitting], 0, 20
            ),
            slow_firing=form.number("slow", "Slow-Firing", old.slow_firing, 0, 20),
            salvo=form.number("salvo", "Salvo", old.salvo, 1, 24),
            point_defence=form.number("defence", "Point Defense", old.point_defence, 0, 99),
            ordnance=form.choice("ordnance", "Interceptable", _ORDNANCE, old.ordnance, menu=True),
            lock_on=form.toggle("lock", "Lock-On", old.lock_on),
            tracking=form.toggle("tracking", "Tracking", old.tracking),
            auto_fire=form.toggle("auto", "Auto-Fire", old.auto_fire),
            fixed=form.toggle("fixed", "Fixed", old.fixed),
            blast=form.toggle("blast", "Blast", old.blast),
            scorch=form.toggle("scorch", "Scorch", old.scorch),
            precision=form.toggle("precision", "Precision", old.precision),
        )
    with form.fold("Ammunition and readiness", count=False):
        limit = form.number("limit", "Limited Ammo", old.limited_ammo, hint="0 for no limit.")
        waiting = max((wait.rounds for wait in old.waits), default=0)
        rounds = form.number("wait", "Ready in, rounds", waiting, 0, 21)
        return weapon._replace(
            waits=old.waits
            if rounds == waiting
            else (Wait(weapon.guns, rounds, False),) * bool(rounds),
            limited_ammo=limit,
            loaded=form.number(
                "loaded",
                "Loaded",
                limit if old.loaded == old.limited_ammo else min(limit, old.loaded),
                0,
                limit,
            ),
            stores=form.number("stores", "Shots in the stores", old.stores, 0, _LARGE),
            price=form.number("price", "Weapon's price", old.price, 0, 999_999_999, by=100),
            fault=form.choice("fault", "Fault", get_args(Fault), old.fault, menu=True),
            external=form.toggle(
                "external", "External racks", old.external, hint="Off, it has an internal magazine."
            ),
            reacted=form.toggle("reacted", "Has reacted this round", old.reacted),
        )
