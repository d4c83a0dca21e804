"""The table's settings. A change that can be read takes effect at once."""

from functools import partial
from typing import TYPE_CHECKING

from ...fight import Edit
from ...fight.roster import differences
from ..form import Form, forget

if TYPE_CHECKING:
    from ..app import App


def draw(app: "App", form: Form) -> None:
    fight = app.fight
    chosen = app.screens.settings(form, fight.settings)

    def apply(settings: object) -> None:
        if settings != fight.settings:
            told = differences(fight.settings, settings)
            app.act(Edit("Change the table settings", fight._replace(settings=settings), told))
        unreadable = {name: app.draft[name] for name in form.errors if name in app.draft}
        folds = {name: value for name, value in app.draft.items() if ".open-" in name}
        forget(app.draft, form.prefix)
        app.draft.update(unreadable | folds)

    def restore() -> None:
        form.errors.clear()
        apply(app.screens.game.settings())

    if chosen != fight.settings:
        form.on("settle", lambda _: apply(chosen))
    with form.card("These settings"):
        form.say(f"They belong to “{fight.name}”, and reach both its odds and its rolls.")
        with form.row():
            form.button("Share the settings", partial(app.open, "share", "settings:"))
            form.button("Restore the defaults", restore)
