"""Buttons that act on the fight."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from ..chance import Refused
from ..fight import Action, Combatant, Edit
from .form import Form

if TYPE_CHECKING:
    from .app import App


def confirm(app: "App", form: Form, label: str, run: Callable[[], object]) -> None:
    """A sheet's main button. It closes the sheet, unless something is wrong."""

    def checked() -> None:
        if form.errors:
            app.host.reveal("#sheet .error")
            raise Refused(next(iter(form.errors.values())))
        run()
        app.close()

    form.footer.append(form.make_button(label, checked, "primary"))


def offer(app: "App", form: Form, label: str, action: Action, **how: Any) -> None:
    form.button(label, partial(app.act, action), **how)


def offer_edit(
    app: "App", form: Form, label: str, one: Combatant[Any], change: Callable[[], Any], **how: Any
) -> None:
    """A button that gives a combatant the sheet that `change` returns."""

    def run() -> None:
        app.act(
            Edit(
                f"{one.name}: {label[0].lower()}{label[1:]}", app.fight.with_sheet(one.id, change())
            )
        )

    form.button(label, run, **how)
