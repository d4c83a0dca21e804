"""What heads every page: faults, failed saves, and updates."""

from functools import partial
from typing import TYPE_CHECKING, Any

import htpy as h

from ..chance import Refused
from ..fight.store import StoreFailed
from .form import Form

if TYPE_CHECKING:
    from .app import App


def draw(app: "App") -> h.Node:
    form, trouble = Form(app.draft, "notice.", app.handlers), app.session.store.trouble

    def notice(words: str, look: str = "bad") -> Any:
        return form.inside(lambda nodes: h.div(f".notice.{look}", role="alert")[h.p[words], nodes])

    async def back_up() -> None:
        from .sheets.sharing import save_backup

        await save_backup(app)

    async def update() -> None:
        await app.session.flush()
        if app.session.store.unsaved:
            raise Refused("The fight is not saved yet, so updating now would lose it.")
        app.host.update()

    def reset() -> None:
        app.fault = ""
        app.draft.clear()

    if app.fault:
        with notice("Something went wrong inside Firefight. Your fight is kept."), form.row():
            form.button("Copy a report", partial(app.copy, app.fault, "the report"))
            form.button("Reset the forms", reset)
            form.button("Dismiss", lambda: setattr(app, "fault", ""))
    if isinstance(trouble, StoreFailed):
        words = (
            f"Not saved. {trouble} The last good save is kept; "
            "newer changes last until this tab closes."
        )
        with notice(words), form.row():
            form.button("Save a backup file", back_up)
            form.button("Try again", app.session.flush)
    if app.host.update_waiting:
        with notice("A new version of Firefight is ready. Your fight stays as it is.", "good"):
            form.button("Update now", update)
    if app.host.offline in ("insecure", "failed") and "offline-seen" not in app.draft:
        why = (
            "this address is not HTTPS or localhost"
            if app.host.offline == "insecure"
            else "not all of it could be stored. Reload with a connection"
        )
        with notice(f"Firefight is not yet available offline: {why}.", "plain"):
            form.button("Dismiss", lambda: app.draft.update({"offline-seen": "yes"}))
    return form.nodes
