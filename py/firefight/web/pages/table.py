"""The table's things: settings and rules, its fights, backups, and the library."""

from collections.abc import Callable, Coroutine
from functools import partial
from time import localtime, strftime
from typing import TYPE_CHECKING, Any

import htpy as h

from ...chance import Refused
from ...fight import counted
from ...fight.parcel import Kept
from ...fight.shelf import MOST_REVERSALS
from ...fight.table import Head
from ..form import Form
from ..sheets.importing import choose_file
from ..sheets.sharing import save_backup
from .roster import INSTALL_FIRST

if TYPE_CHECKING:
    from ..app import App

_OFFLINE = {
    "ready": "Firefight is stored on this device and works offline.",
    "": "Firefight is still storing itself, and is not yet available offline.",
    "failed": "Firefight is not yet available offline. Reload with a connection.",
    "insecure": "This address is not HTTPS or localhost, so Firefight cannot work offline.",
}


def _when(minutes: int) -> str:
    return strftime("%Y-%m-%d %H:%M", localtime(60 * minutes))


def draw(app: "App", form: Form) -> None:
    key = app.screens.game.key
    with form.card(f"This fight: {app.fight.name}"), form.row():
        form.add(h.a(".button", href=f"#{key}/settings")["Table settings"])
        form.add(h.a(".button", href=f"#{key}/rules")["Rules and rulings"])
        form.button("Rename", partial(app.open, "rename"))
        form.button("Share this fight", partial(app.open, "share", "fight:"))
    fights(app, form)
    with form.card("Backup"):
        last = app.load("backup", partial(app.session.store.get, "device/backup"))
        form.say(
            f"Last backup: {_when(int(last))}."
            if last
            else "No backup has been made on this device."
        )
        with form.row():
            form.button("Save a backup file", partial(save_backup, app), "primary")
            form.button("Back up this fight only", partial(save_backup, app, everything=False))
            form.button("Restore a backup file", partial(choose_file, app))
            form.button("Paste a link", partial(app.open, "paste"))
        if not app.host.installed:
            form.say(INSTALL_FIRST)
    _library(app, form)
    with form.card("This device"):
        form.say(_OFFLINE[app.host.offline])
        form.toggle("awake", "Keep the screen on during this fight")
        about = "Firefight is unofficial, and not endorsed by the makers of these games. "
        form.add(
            h.p(".hint.wide")[about, h.a(href="licences.txt", target="_blank")["Licences"], "."]
        )


def _then_reopen(
    app: "App", change: Callable[[], Coroutine[Any, Any, None]], done: str
) -> Callable[[], object]:
    async def run() -> None:
        async with app.changing_fights():
            before = app.table
            await change()
            await app.session.open_game(app.screens.game)
            now = ""
            if app.table.stored and app.table.id != before.id:
                now = f" “{app.fight.name}” is open now."
            elif before.stored and not app.table.stored and not app.session.unreadable:
                now = " No fight is left in this game, so an empty one is open."
            app.tell(f"{done}.{now}")
            app.held.clear()

    return run


def fights(app: "App", form: Form) -> None:
    shelf, game = app.session.shelf, app.screens.game

    async def switch(id: str) -> None:
        async with app.changing_fights():
            if not await shelf.has(id):
                app.held.clear()
                raise Refused("That fight has been deleted in another tab.")
            await app.session.switch_to(game, id)
            app.go()

    with form.card("Fights"):
        if not app.session.unreadable:
            # Above the list, which arrives late and would push it from under a finger.
            with form.row():
                form.button("New fight", partial(app.open, "new_fight"), picture="plus")
        heads = app.load(f"heads {app.table.id} {app.table.done}", shelf.heads) or {}
        for id, head in sorted(heads.items(), key=lambda pair: -getattr(pair[1], "saved_at", 0)):
            if isinstance(head, Head) and head.game != game.key:
                continue
            name = head.name if isinstance(head, Head) else "A save that cannot be read"
            about = (
                f"{counted(head.done, 'log entry', 'log entries')}, {_when(head.saved_at)}"
                if isinstance(head, Head)
                else str(head)
            )
            with form.under(id), form.item(name, about):
                is_open = id == app.table.id
                form.button(
                    "Current" if is_open else "Open",
                    partial(switch, id),
                    name=f"Open {name}" * (not is_open),
                    disabled=is_open,
                )
                form.button(
                    "Delete",
                    _then_reopen(app, partial(shelf.delete, id, name), f"Deleted “{name}”"),
                    "quiet",
                    name=f"Delete {name}",
                )
        if app.session.unreadable:
            return
        reversals = app.load("reversals", shelf.reversals) or {}
        with form.row():
            for key, reversal in reversals.items():
                verb = "Redo" if reversal.undone else "Undo"
                reverse = _then_reopen(
                    app, partial(shelf.reverse, key), f"{verb}ne: {reversal.title}"
                )
                form.button(f"{verb} {reversal.title}", reverse, "quiet", key=key)
        if len(reversals) >= MOST_REVERSALS:
            form.say(f"Only the last {MOST_REVERSALS} deletions and imports can be undone.")


def _library(app: "App", form: Form) -> None:
    async def drop(kept: Kept) -> None:
        async with app.changing_fights():
            await app.session.shelf.drop(kept)
            await app.session.read_library()
            app.held.pop("reversals", None)
            app.tell(f"Removed {kept.value.name}. You can undo that under Fights.")

    with form.card("Your library"):
        if not app.session.library:
            form.say(
                "Keep a combatant or a weapon from the roster, and it is offered in every fight."
            )
        for kept in app.session.library:
            with form.under(kept.id), form.item(kept.value.name, kept.kind):
                form.button(
                    "Remove", partial(drop, kept), "quiet", name=f"Remove {kept.value.name}"
                )
