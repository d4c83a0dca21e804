"""Shown in place of a fight whose save cannot be read. The save itself is left alone."""

from typing import TYPE_CHECKING

import htpy as h

from ...fight.codec import to_text
from ..form import Form
from ..sheets.importing import choose_file
from .table import fights

if TYPE_CHECKING:
    from ..app import App


def draw(app: "App", form: Form) -> None:
    session = app.session
    assert session.unreadable is not None
    id, why = session.unreadable

    async def download() -> None:
        app.host.download(
            f"firefight-unreadable-{id}.json", to_text(await session.shelf.records(id))
        )

    def start_afresh() -> None:
        session.begin(app.screens.game.new_fight("Untitled fight"))
        app.go()

    with form.card("This fight cannot be opened"):
        form.add(h.p(".warn.wide", role="alert")[str(why)])
        form.say("The save is untouched, and stays on this device whatever you pick.")
        with form.row():
            form.button("Start a new fight", start_afresh, "primary")
            form.button("Download the save as it is", download)
            form.button("Restore a backup file", lambda: choose_file(app))
    fights(app, form)
