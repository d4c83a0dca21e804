"""How a character stands, who acts in which phase, and what they can do besides fire."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import htpy as h

from ....fight import Combatant, counted
from ....games.aftermath.characters import Character, act, action_phases, held_phases, next_phase
from ....games.aftermath.deeds import Service
from ....games.aftermath.injury import AftermathFight
from ...buttons import offer, offer_edit
from ...form import Form
from ...widgets import Badge

if TYPE_CHECKING:
    from ...app import App

Person = Combatant[Character]


def status(fight: AftermathFight, one: Person) -> Iterator[Badge]:
    sheet, figures = one.sheet, one.sheet.derived
    if sheet.down:
        yield Badge("Down" if sheet.drt_left < 0 else "Unconscious", 3)
    yield Badge(f"DRT {sheet.drt_left}/{figures.drt}", 2 * bool(sheet.damage))
    if sheet.down:
        return
    if sheet.knocked_down:
        yield Badge("Knocked down", 2)
    if sheet.held:
        yield Badge(f"Holding a shot for turn phase {next_phase(sheet)}", 1)
    coming = action_phases(sheet)[sheet.actions_used :]
    yield Badge(
        f"{counted(len(coming), 'action')} left, from turn phase {coming[0][0]}"
        if coming
        else "No actions left"
    )
    for gun in sheet.weapons:
        yield Badge(f"{gun.name} {gun.loaded}/{gun.magazine}", 2 * (not gun.loaded))
        if gun.to_clear:
            yield Badge(
                f"{(gun.stoppage or 'stoppage').capitalize()}: "
                f"{counted(gun.to_clear, 'action')} to clear",
                3,
            )


def service(app: "App", form: Form, one: Person, index: int, wanted: int) -> None:
    """Buttons for a gun that is stopped, or holds fewer rounds than are `wanted`."""
    gun = one.sheet.weapons[index]
    with form.remedy():
        if gun.to_clear:
            offer(
                app,
                form,
                f"Clear the {gun.stoppage or 'stoppage'}",
                Service(one.id, index, "clear"),
            )
        if gun.loaded < min(wanted, gun.magazine):
            offer(
                app,
                form,
                f"Reload {gun.name} ({gun.carried} spare)",
                Service(one.id, index, "reload"),
                picture="reload",
            )


def deeds(app: "App", form: Form, one: Person) -> None:
    sheet, figures = one.sheet, one.sheet.derived
    form.say(
        f"BAP {figures.bap}, MNA {figures.mna}, PCA {figures.pca}. "
        f"Shock Factor {figures.shock_factor}."
    )
    with form.row():
        offer_edit(app, form, "Spend an action", one, lambda: act(sheet))
        if sheet.knocked_down:
            offer_edit(app, form, "Get up", one, lambda: sheet._replace(knocked_down=False))
        if sheet.unconscious:
            offer_edit(app, form, "Wake up", one, lambda: sheet._replace(unconscious=False))
        if sheet.damage:
            offer_edit(
                app, form, "Heal fully", one, lambda: sheet._replace(damage=0, unconscious=False)
            )
    for index, gun in enumerate(sheet.weapons):
        service(app, form, one, index, gun.magazine)


def phases(app: "App", form: Form) -> None:
    events: dict[int, list[str]] = {}
    for one in app.fight.combatants:
        sheet = one.sheet
        for phase in held_phases(sheet):
            events.setdefault(phase, []).append(f"{one.name} fires a held shot")
        for span in [] if sheet.down else action_phases(sheet)[sheet.actions_used :]:
            until = f", to phase {span[-1]}" if span[1:] else ""
            events.setdefault(span[0], []).append(f"{one.name} acts{until}")
    with form.card("Who acts in which phase"):
        rows = (
            h.li[h.b[phase], h.span[" · ".join(events[phase])]]
            for phase in sorted(events, reverse=True)
        )
        form.add(h.ul(".phases.wide")[rows])
        form.say(
            "What is left of this turn. Phases count down from each one's BAP."
            if events
            else "The turn is over. Tap Next round.",
            "base",
        )
