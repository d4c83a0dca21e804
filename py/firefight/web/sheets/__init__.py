"""Sheets, which open over a page: which one is open, and the frame around it."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

import htpy as h

from ...chance import Refused
from ...fight.store import Conflict
from .. import widgets
from ..form import Form

if TYPE_CHECKING:
    from ..app import App

# Each sheet's module is imported when it is first opened.
_SHEETS = {
    "add": "combatants",
    "combatant": "combatants",
    "edit": "combatants",
    "change": "dice",
    "new_fight": "fights",
    "rename": "fights",
    "share": "sharing",
    "paste": "importing",
}
_HELD_SHEETS = {
    "objection": "dice",
    "cancel": "dice",
    "discard": "combatants",
    "text": "sharing",
    "import": "importing",
}


def draw(app: "App") -> dict[str, h.Node]:
    form = Form(app.draft, "sheet.", app.handlers)
    name, _, about = app.draft.get("sheet", "").partition(":")
    held = next((key for key in _HELD_SHEETS if key in app.held), "")
    close: Callable[[], object] | None = app.close
    if name == "edit":
        close = partial(import_module(f"{__name__}.combatants").close_editor, app)
    if isinstance(app.session.store.trouble, Conflict):
        module, name, close = "fights", "conflict", None
    elif held:
        module, name = _HELD_SHEETS[held], f"show_{held}"
        close = partial(app.held.pop, held)
    elif app.table.waiting:
        module, name, form.prefix = "dice", "answer", "typed."
        close = partial(import_module(f"{__name__}.dice").cancel, app)
    elif not (module := _SHEETS.get(name, "")):
        return {}
    try:
        title = getattr(import_module(f"{__name__}.{module}"), name)(app, form, about)
    except Refused as refusal:
        title = "Nothing to show"
        form.say(str(refusal))
    if close:
        form.on("close-sheet", lambda _: close(), once=True)
    head = [
        h.h2("#sheet-title")[title],
        close
        and widgets.button(
            "close-sheet", "", "quiet", "close", "Cancel" if name == "answer" else "Close"
        ),
    ]
    # A new id makes it a new element, scrolled to its top.
    asked = len(app.table.waiting.attempt.sheets) if app.table.waiting else 0
    body = h.div(".fields.sheet-body", id=f"sheet-{name}-{asked}")[form.nodes]
    return {
        "sheet": [
            h.div(".sheet-head")[head],
            body,
            form.footer and h.div(".sheet-foot")[form.footer],
        ]
    }
