"""How a vehicle stands, and what its crew can do besides attack."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import htpy as h

from ....fight import Combatant, Edit, counted, sentence
from ....games.exodus import criticals, weapons
from ....games.exodus.deeds import Service
from ....games.exodus.scene import ExodusFight, lose_lock, range_between, set_range
from ....games.exodus.vehicles import Vehicle
from ....games.exodus.weapons import RANGES, Weapon
from ... import widgets
from ...buttons import offer, offer_edit
from ...form import Form
from ...widgets import Badge, Caption, Pick

if TYPE_CHECKING:
    from ...app import App

Ship = Combatant[Vehicle]


def status(fight: ExodusFight, one: Ship) -> Iterator[Badge]:
    sheet = one.sheet
    if sheet.condition:
        yield Badge(sentence(sheet.condition), 3)
    yield Badge(f"Hull Damage {sheet.hull_damage}/{sheet.hull_points}", 2 * bool(sheet.hull_damage))
    yield Badge(
        f"System {sheet.system_damage}/{sheet.system_points}", 2 * bool(sheet.system_damage)
    )
    for name, used, limit in (
        ("Heat", sheet.heat, sheet.heat_limit),
        ("Power", sheet.power, sheet.power_limit),
    ):
        if used or limit:
            yield Badge(f"{name} {used}" + f"/{limit}" * bool(limit), 2 * (0 < limit <= used))
    if sheet.criticals:
        yield Badge(counted(len(sheet.criticals), "Critical Hit"), 2)
    if waiting := sum(not critical.applied for critical in sheet.criticals):
        yield Badge(f"{waiting} to apply in the roster", 1)
    yield from (Badge(sentence(effect), 2) for effect in sheet.effects if effect != sheet.condition)
    for id in dict.fromkeys(sheet.passed):
        if target := fight.find(id):
            yield Badge(f"+{sheet.passed.count(id)} Boon at {target.name}", 1)
    if sheet.owed_bane_dice:
        yield Badge(f"+{sheet.owed_bane_dice} Bane on the next attack", 2)
    if sheet.doomed_round:
        yield Badge(f"Destroyed when round {sheet.doomed_round} ends", 3)
    yield from (
        Badge(f"Lock on {target.name}", 1) for id in sheet.locks if (target := fight.find(id))
    )
    for weapon in sheet.weapons:
        if state := weapon_state(weapon):
            yield Badge(f"{weapon.name}: {state}", 2 * (weapon.fault != "none"))


def weapon_state(weapon: Weapon) -> str:
    told: list[str] = [weapon.fault] * (weapon.fault != "none")
    told += [f"{weapon.loaded}/{weapon.limited_ammo}"] * bool(weapon.limited_ammo)
    if weapon.waits:
        waiting = (
            f"ready in {counted(min(w.rounds for w in weapon.waits), 'round')}"
            if weapon.cycling
            else "fired"
        )
        told.append(f"{weapon.ready} of {weapon.guns} ready" if weapon.ready else waiting)
    return ", ".join(told + ["reacted"] * weapon.reacted)


def service(app: "App", form: Form, one: Ship, index: int, *, only_if_stuck: bool = False) -> None:
    weapon = one.sheet.weapons[index]
    with form.remedy():
        if weapon.fault != "none":
            verb = "Repair" if weapon.fault == "knocked out" else "Clear"
            offer(app, form, f"{verb} the weapon", Service(one.id, index, "clear"))
        if weapon.cycling:
            offer(
                app,
                form,
                "Reload action: a round sooner",
                Service(one.id, index, "cycle"),
                picture="reload",
            )
        if weapon.loaded < weapon.limited_ammo and not (only_if_stuck and weapon.loaded):
            offer(
                app,
                form,
                f"Reload {'in port or by suit' if weapon.external else 'from stores'} "
                f"({weapon.stores})",
                Service(one.id, index, "restock"),
                picture="reload",
            )


def deeds(app: "App", form: Form, one: Ship) -> None:
    _criticals(app, form, one)
    for index, weapon in enumerate(one.sheet.weapons):
        with form.under(f"weapon{index}"):
            form.add(h.h3(".wide")[weapon.name, " ", h.small[weapon_state(weapon) or "ready"]])
            if weapon.limited_ammo:
                price = weapons.reload_price(weapon)
                costs = "is priced by the round" if price is None else f"costs {price:,}"
                full = (
                    f"A full reload weighs {weapons.ENCUMBRANCE[weapon.mount]} Encumbrance and "
                    f"{costs}."
                )
                form.say(
                    f"{full} The stores hold {weapon.stores}, at an Encumbrance of "
                    f"{weapons.stores_weight(weapon)}.",
                    "text",
                )
            service(app, form, one, index)
    others = [other for other in app.fight.combatants if other.id != one.id]
    with form.row():
        for other in others:
            if other.id in one.sheet.locks:
                lost = Edit(
                    f"{one.name} loses sight of {other.name}",
                    lose_lock(app.fight, one.id, other.id),
                    "The lock is lost.",
                )
                offer(app, form, f"Lose sight of {other.name}", lost)
    with form.fold("Ranges to the others", count=False):
        form.say(
            "A change drops any lock. Point defence also covers vehicles within Short range.",
            "text",
        )
        for other in others:
            _range_menu(app, form, one, other)


def _range_menu(app: "App", form: Form, one: Ship, other: Ship) -> None:
    def change(chosen: str) -> None:
        for band in RANGES:
            if band == chosen:
                app.act(
                    Edit(
                        f"{one.name} is at {band} range from {other.name}",
                        set_range(app.fight, one.id, other.id, band),
                    )
                )

    name, band = f"{form.prefix}range-{other.id}", range_between(app.fight.scene, one.id, other.id)
    form.on(f"set:{name}", change)
    picks = (("", Pick("Not set")),) * (not band) + tuple((b, Pick(b.capitalize())) for b in RANGES)
    form.add(widgets.menu(Caption(name, other.name), picks, band or "", False))


def _criticals(app: "App", form: Form, one: Ship) -> None:
    sheet, table = one.sheet, app.fight.settings.critical_hits
    for place, critical in enumerate(sheet.criticals):
        if critical.applied:
            continue
        with (
            form.under(f"critical.{one.id}.{place}.{critical.roll}"),
            form.inside(lambda nodes: h.div(".fields.wide.callout")[nodes]),
        ):
            result, weapon = critical.result, 0
            form.add(h.h3(".wide")[f"{one.name}: Critical Hit {critical.roll}"])
            if critical.chosen:
                result = form.choice(
                    "result",
                    "The gunner chooses",
                    criticals.systems(table) or [result],
                    result,
                    menu=True,
                    wide=True,
                )
            if (
                criticals.WEAPON_OUT in map(str.lower, criticals.effects_of(result, table))
                and sheet.weapons[1:]
            ):
                weapon = form.choice(
                    "weapon",
                    "Which weapon",
                    dict(enumerate(w.name for w in sheet.weapons)),
                    0,
                    menu=True,
                    wide=True,
                )
            form.say("Exodus's own table was not found, so this is a suggestion.", "ours")
            with form.row():
                apply = partial(criticals.apply, sheet, place)
                offer_edit(
                    app,
                    form,
                    f"Apply: {result}",
                    one,
                    partial(apply, result, table, app.fight.round, weapon),
                )
                offer_edit(
                    app,
                    form,
                    "Use my book instead",
                    one,
                    partial(apply, "", table, app.fight.round),
                    look="quiet",
                )


def suggest_criticals(app: "App", form: Form) -> None:
    changed = last.changes or {} if (last := app.table.to_undo) else {}
    for one in app.fight.combatants:
        was, now = changed.get(f"combatant/{one.id}", (None, None))
        if was and now and was["sheet"]["criticals"] != now["sheet"]["criticals"]:
            _criticals(app, form, one)


def in_flight(app: "App", form: Form) -> None:
    fight: ExodusFight = app.fight
    if not fight.scene.in_flight:
        return
    with form.card("Ordnance in flight"):
        for place, one in enumerate(fight.scene.in_flight):
            target = fight.find(one.target)
            rest = fight.scene.in_flight[:place] + fight.scene.in_flight[place + 1 :]
            about = (
                f"comes round at {target.name if target else 'no one'} when round {one.due} ends"
            )
            firer = fight.find(one.attacker)
            with form.item(
                f"{firer.name}'s {one.weapon.name}" if firer else one.weapon.name, about
            ):
                gone = Edit(
                    f"Remove the {one.weapon.name} in flight",
                    fight._replace(scene=fight.scene._replace(in_flight=rest)),
                )
                offer(app, form, "Remove", gone, look="quiet")
