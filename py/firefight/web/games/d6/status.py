"""How a D6 character stands, and what they can do besides attack."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ....fight import counted
from ....games.d6 import gas, heat
from ....games.d6.attack import D6Fight
from ....games.d6.characters import act
from ....games.d6.deeds import Bypass, Refill, Reload
from ....games.d6.weapons import Weapon
from ....games.d6.wounds import Harm, rest
from ...buttons import offer, offer_edit
from ...form import Form
from ...widgets import Badge
from .fields import Person

if TYPE_CHECKING:
    from ...app import App


def status(fight: D6Fight, one: Person) -> Iterator[Badge]:
    harm, turn = one.sheet.harm, one.sheet.turn
    yield Badge(
        harm.condition.capitalize(), 3 if harm.down else 0 if harm.condition == "unhurt" else 2
    )
    if harm.down:
        return
    if one.sheet.scale != "character":
        yield Badge(f"{one.sheet.scale.capitalize()} scale")
    if harm.stuns and not harm.fresh + harm.fading:
        yield Badge(f"{counted(harm.stuns, 'stun')} until rest")
    if turn.spent or turn.declared != 1:
        yield Badge(f"{turn.spent} of {counted(turn.declared, 'action')} spent")
    if turn.dodge is not None:
        yield Badge(f"Dodge {turn.dodge}", 1)
    for weapon in one.sheet.weapons:
        ammunition = f" {weapon.loaded}/{weapon.capacity}" if weapon.capacity else ""
        yield Badge(weapon.name + ammunition, 2 if weapon.capacity and not weapon.loaded else 0)
        if owed := heat.cooling_owed(weapon):
            yield Badge(f"Owes {counted(owed, 'round')} of cooling", 2)
        if weapon.heat.bypassed:
            yield Badge("Cut-out bypassed", 1)
        if weapon.heat.wounds or weapon.heat.state != "working":
            yield Badge(f"Gun {heat.condition(weapon.heat)}", 3)


def urgent(app: "App", form: Form, one: Person, index: int, shots: int) -> None:
    """On an attack form: what would let this weapon fire."""
    if not app.fight.find(one.id) or not one.sheet.weapons:
        return
    weapon = one.sheet.weapons[index]
    with form.remedy():
        if weapon.capacity and weapon.loaded < shots:
            offer(app, form, "Reload", Reload(one.id, index), picture="reload")
        if heat.cooling_owed(weapon):
            _bypass(app, form, one, index)


def _bypass(app: "App", form: Form, one: Person, index: int) -> None:
    if not one.sheet.weapons[index].heat.bypassed:
        for skill, difficulty in heat.BYPASS_DIFFICULTY.items():
            action = Bypass(one.id, index, skill)
            offer(
                app,
                form,
                f"Bypass with {skill} ({action.pool(app.fight).code} against {difficulty})",
                action,
            )


def deeds(app: "App", form: Form, one: Person) -> None:
    sheet, turn = one.sheet, one.sheet.turn
    with form.row():
        more, fewer = (
            sheet._replace(turn=turn._replace(declared=turn.declared + by)) for by in (1, -1)
        )
        offer_edit(app, form, "Declare another action", one, lambda: more, once=False)
        if turn.declared > max(1, turn.spent):
            offer_edit(app, form, "Declare one fewer", one, lambda: fewer, once=False)
        offer_edit(app, form, "Spend an action", one, lambda: act(sheet))
        if sheet.harm.stuns or sheet.harm.unconscious:
            offer_edit(app, form, "Rest", one, lambda: sheet._replace(harm=rest(sheet.harm)))
        if sheet.harm.level != "unhurt":
            offer_edit(app, form, "Heal fully", one, lambda: sheet._replace(harm=Harm()))
    for index, weapon in enumerate(sheet.weapons):
        with form.under(f"weapon{index}"):
            _weapon_deeds(app, form, one, index, weapon)


def _weapon_deeds(app: "App", form: Form, one: Person, index: int, weapon: Weapon) -> None:
    sheet = one.sheet
    with form.row():
        if weapon.loaded < weapon.capacity:
            offer(
                app,
                form,
                f"Reload {weapon.name} ({weapon.carried} spare)",
                Reload(one.id, index),
                picture="reload",
            )
        if weapon.emplaced:
            _bypass(app, form, one, index)
        if weapon.heat.bypassed:
            safe = weapon._replace(heat=weapon.heat._replace(bypassed=False))
            offer_edit(
                app, form, "Restore the cut-out", one, lambda: sheet.with_weapon(index, safe)
            )
        if weapon.heat.wounds or weapon.heat.state == "stopped":
            offer_edit(
                app,
                form,
                f"Repair {weapon.name}",
                one,
                lambda: sheet.with_weapon(index, heat.repair(weapon)),
            )
    if weapon.slugs:
        return
    with form.fold(f"Blaster gas: {weapon.name}", key="gas"):
        weight = (
            f"{counted(len(sheet.canisters), 'canister')} carried; "
            f"{gas.kilograms(sheet.canisters):g} kg, not counting disposables"
        )
        form.say(
            f"Gas for {weapon.gas:,} of {gas.reservoir(weapon):,} shots; {weapon.valve} valve. "
            f"{weight}. Edit adds canisters.",
            "text",
        )
        with form.row():
            for place, canister in enumerate(sheet.canisters):
                offer(
                    app,
                    form,
                    f"Refill from {canister.name} ({canister.shots:,})",
                    Refill(one.id, index, place),
                )
