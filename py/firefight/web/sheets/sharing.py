"""Sending things out: links, QR codes, backup files and plain text."""

from functools import lru_cache, partial
from time import strftime, time
from typing import TYPE_CHECKING

import htpy as h
from markupsafe import Markup

from ...chance import Refused
from ...fight import counted, new_id
from ...fight.model import LONGEST_NAME
from ...fight.parcel import Packed, Parcel, write_backup, write_link
from ...fight.store import StoreFailed
from ...fight.table import UNDO_DEPTH
from .. import widgets
from ..form import Form
from ..widgets import Caption

if TYPE_CHECKING:
    from ..app import App

_LONGEST_QR = 1700  # Past this the modules are too fine for one phone to read off another.
_LONGEST_SHOWN = 200_000


def _parcel(app: "App", kind: str, about: str) -> tuple[str, Parcel]:
    table, fight, game = app.table, app.fight, app.screens.game
    empty = game.new_fight(fight.name)
    if kind == "settings":
        return "the table settings", Parcel(
            "settings", (Packed(table.id, game, empty._replace(settings=fight.settings)),)
        )
    if kind == "combatant":
        one = fight.get(about)
        return one.name, Parcel("combatant", (Packed(table.id, game, empty.put(one)),))
    if kind == "fight":
        return f"“{fight.name}”", Parcel("fight", (Packed(table.id, game, fight),))
    tab = next(tab for tab in app.screens.tabs if tab.key == about)
    form = Form(dict(app.draft), f"{tab.key}.")
    plan = tab.fill(app, form)
    title = plan.action.title(fight.put(*plan.guests))
    # The picks go in too, since a default depends on who else is in the roster.
    draft = {
        name: value
        for name, value in (app.draft | form.picked).items()
        if name.startswith(form.prefix)
    }
    fight = plan.only_involved(fight)._replace(name=title[:LONGEST_NAME])
    return f"“{title}”", Parcel(
        "attack", (Packed(new_id(), game, fight, (), draft | {"page": tab.key}),)
    )


@lru_cache(2)
def _qr(link: str) -> Markup:
    import segno

    # Choosing the best of the eight masks takes a second on a phone, and any of them scans.
    code = segno.make(link, error="l", micro=False, mask=2, boost_error=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff"))


def share(app: "App", form: Form, about: str) -> str:
    kind, _, which = about.partition(":")
    if app.held.get("link", (None,))[0] != (state := (about, app.fight, dict(app.draft))):
        what, parcel = _parcel(app, kind, which)
        app.held["link"] = state, what, app.host.address + write_link(parcel)
    _, what, link = app.held["link"]
    if len(link) <= _LONGEST_QR:
        form.add(h.div(".qr.wide", role="img", aria_label="The link as a QR code")[_qr(link)])
    else:
        form.say("This link is too long for a QR code.")
    hint = "It carries the data itself, without the log. Nothing is sent to a server."
    form.add(widgets.text_area(Caption("link", "Link", hint), link, 3, True))
    form.footer.append(
        form.make_button("Copy the link", partial(app.copy, link, "the link"), "primary")
    )
    return f"Share {what}"


def show_text(app: "App", form: Form, _: str) -> str:
    title, text = app.held["text"]

    async def copy() -> None:
        if not await app.host.copy(text):
            raise Refused("The browser would not copy it. Select the text, or download it.")
        app.say("Copied.")

    hint = "Only its end is shown; the buttons take all of it." * (len(text) > _LONGEST_SHOWN)
    form.add(widgets.text_area(Caption("text", "Text", hint), text[-_LONGEST_SHOWN:], 12, True))
    form.footer.append(
        form.make_button("Download", partial(app.host.download, "firefight.txt", text))
    )
    form.footer.append(form.make_button("Copy", copy, "primary"))
    return str(title)


async def save_backup(app: "App", *, everything: bool = True) -> None:
    shelf, table, warnings = app.session.shelf, app.table, []
    app.say_now("Preparing the backup…")
    try:
        parcel, unreadable = (
            await shelf.backup(table)
            if everything
            else (Parcel("backup", (await shelf.pack(table),)), 0)
        )
        warnings += [f"Left out {counted(unreadable, 'save')} that cannot be read."] * bool(
            unreadable
        )
    except StoreFailed:
        steps = map(table.step, range(max(1, table.done - UNDO_DEPTH + 1), table.done + 1))
        log = tuple(step.entry for step in steps if step)
        parcel, everything = (
            Parcel("backup", (Packed(table.id, table.game, table.fight, log, app.draft),)),
            False,
        )
        warnings.append(
            "Storage could not be read, so it holds only this fight and its recent log."
        )
    if not (parcel.fights or parcel.library):
        raise Refused(" ".join(["There is nothing to back up yet.", *warnings]))
    text, left_out = await write_backup(parcel)
    app.host.download(strftime("firefight-%Y-%m-%d.json"), text)
    if everything:
        app.session.store.put({"device/backup": str(int(time() // 60))})
        app.held.pop("backup", None)
    warnings += [f"Left out the oldest {left_out:,} log entries, to stay under 50 MB."] * bool(
        left_out
    )
    app.say(
        " ".join([f"Backed up {counted(len(parcel.fights), 'fight')}.", *warnings]),
        refusal=bool(warnings),
    )
