"""Every action with its working, newest first, a page at a time."""

from functools import partial
from typing import TYPE_CHECKING

import htpy as h

from ...fight.log import Entry, plain_text
from ..form import Form
from ..working import working

if TYPE_CHECKING:
    from ..app import App

PAGE = 25


def draw(app: "App", form: Form) -> None:
    table, shelf = app.table, app.session.shelf
    page = min(app.held.get("page", 0), max(0, table.done - 1) // PAGE)
    last = table.done - page * PAGE
    first = max(1, last - PAGE + 1)
    steps = [table.step(number) for number in range(first, last + 1)]
    entries = [step.entry for step in steps if step]
    if len(entries) < len(steps):
        entries = app.load(f"log {first} {last}", partial(shelf.log, table.id, first, last)) or []

    async def whole_log() -> None:
        app.held["text"] = "The log as text", plain_text(await shelf.log(table.id, 1, table.done))

    with form.card(f"{app.fight.name}: log"):
        if not table.done:
            form.say("Nothing has happened yet. Every action will be listed here with its working.")
            return
        for number, entry in reversed(list(enumerate(entries, first))):
            _entry(app, form, number, entry)
        with form.row():
            if page:
                form.button("Later", partial(app.held.update, page=page - 1))
            if first > 1:
                form.button("Earlier", partial(app.held.update, page=page + 1))
    form.footer.append(form.make_button("Copy the whole log", whole_log))


def _entry(app: "App", form: Form, number: int, entry: Entry) -> None:
    shown = app.held.get("entry") == number
    with form.inside(lambda nodes: h.article(".entry.wide")[nodes]):
        form.add(
            h.h3[h.small[f"Round {entry.round}"], " ", entry.title],
            entry.headline and h.p[entry.headline],
        )
        if shown:
            form.add(working(entry.lines))
        if entry.lines:
            with form.row():
                flip = partial(app.held.update, entry=None if shown else number)
                form.button(
                    "Hide the working" if shown else "Show the working",
                    flip,
                    "quiet",
                    key=f"show {number}",
                )
                form.button(
                    "Copy",
                    lambda: app.copy(plain_text([entry]), "the entry"),
                    "quiet",
                    key=f"copy {number}",
                )
