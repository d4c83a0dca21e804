"""Adding combatants, and all that can be done with one."""

from functools import partial
from typing import TYPE_CHECKING, Any

import htpy as h

from ...chance import Refused
from ...fight import Combatant, roster
from ...fight.model import MOST_COMBATANTS
from .. import widgets
from ..buttons import confirm
from ..editing import keep
from ..form import Form
from ..picking import preset_picks, presets

if TYPE_CHECKING:
    from ..app import App

_SCRATCH = "From scratch"


def _identity(form: Form, one: Combatant[Any]) -> Combatant[Any]:
    return one._replace(
        name=form.text("name", "Name", one.name),
        side=form.text("side", "Side", one.side, needed=False),
        own_dice=form.toggle(
            "own-dice",
            "Rolls their own dice",
            one.own_dice,
            hint="The app asks for their rolls, and makes the others.",
        ),
    )


def add(app: "App", form: Form, _: str) -> str:
    known = presets(app) | {_SCRATCH: Combatant("", "Newcomer", app.screens.blank)}
    start = form.choice("preset", "Start from", preset_picks(app, known), "", clears=["new."])
    number = form.number("number", "How many", 1, 1, MOST_COMBATANTS)
    form.gap()
    with form.under("new"):
        one = _identity(form, known[start])
        with form.fold("Numbers and weapons", count=False, is_open=start == _SCRATCH):
            one = one._replace(sheet=app.screens.edit(app, form, one.sheet))
    try:
        roster.check_room(app.fight, number)
    except Refused as refusal:
        form.refuse(refusal)
    label = f"Add {number} × {one.name}" if number > 1 else f"Add {one.name}"
    confirm(app, form, label, lambda: app.act(roster.add(app.fight, one, number)))
    return "Add combatants"


def edit(app: "App", form: Form, id: str) -> str:
    old = app.fight.get(id)
    one = _identity(form, old)
    one = one._replace(sheet=app.screens.edit(app, form, one.sheet))
    confirm(app, form, "Save", lambda: app.act(roster.edit(app.fight, one)) if one != old else None)
    return f"Edit {old.name}"


def combatant(app: "App", form: Form, id: str) -> str:
    fight, one = app.fight, app.fight.get(id)

    def remove() -> None:
        app.close()
        app.act(roster.remove(fight, id))

    form.add(h.div(".wide")[widgets.badges(tuple(app.screens.status(fight, one)))])
    app.screens.deeds(app, form, one)
    form.add(h.hr(".wide"))
    with form.row():
        form.button("Duplicate", lambda: app.act(roster.add(fight, one)))
        form.button("Go first", lambda: app.act(roster.move(fight, id, 0)))
        form.button("Go last", lambda: app.act(roster.move(fight, id, len(fight.combatants))))
        form.button(
            "Keep in my library",
            partial(
                keep, app, "combatant", one._replace(sheet=app.screens.game.carry_over(one.sheet))
            ),
        )
        form.button("Share", partial(app.open, "share", f"combatant:{id}"))
        form.button("Remove", remove, "danger")
    form.footer.append(
        form.make_button("Edit", partial(app.open, "edit", id), "primary", picture="pen")
    )
    return one.name


def close_editor(app: "App") -> None:
    if any(name.startswith("sheet.") and ".open-" not in name for name in app.draft):
        app.held["discard"] = True
    else:
        app.close()


def show_discard(app: "App", form: Form, _: str) -> str:
    def discard() -> None:
        del app.held["discard"]
        app.close()

    form.say("What you typed in the editor has not been saved.")
    form.footer.append(form.make_button("Discard it", discard, "danger"))
    form.footer.append(
        form.make_button("Keep editing", partial(app.held.pop, "discard"), "primary")
    )
    return "Close without saving?"
