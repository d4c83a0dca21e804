"""Starting and naming a fight, and settling a clash with another tab."""

from functools import partial
from typing import TYPE_CHECKING

import htpy as h

from ...fight import Edit, roster
from ...fight.store import Conflict
from ..buttons import confirm
from ..form import Form
from ..picking import roster_picks

if TYPE_CHECKING:
    from ..app import App


def new_fight(app: "App", form: Form, _: str) -> str:
    fight, game = app.fight, app.screens.game
    name = form.text("name", "Name", "Next fight", wide=True)
    kept: tuple[str, ...] = ()
    if fight.combatants:
        players = [one.id for one in fight.combatants if one.own_dice]
        hint = "They keep their wounds and ammunition."
        kept = form.several("kept", "Carry over", roster_picks(app), players, hint=hint)
    form.say(f"“{fight.name}” is kept as it is, and the table settings carry over.")

    def start() -> None:
        app.close()
        app.session.stage()
        app.session.begin(roster.carry_over(game, fight, name, kept))
        app.go("roster")

    confirm(app, form, "Start the fight", start)
    return "New fight"


def rename(app: "App", form: Form, _: str) -> str:
    name = form.text("name", "Name", app.fight.name, wide=True)
    confirm(
        app,
        form,
        "Save",
        lambda: app.act(Edit(f"Name the fight {name}", app.fight._replace(name=name))),
    )
    return "Rename the fight"


def conflict(app: "App", form: Form, _: str) -> str:
    clash = app.session.store.trouble
    assert isinstance(clash, Conflict)
    which = "this fight" if clash.id == app.table.id else "one of your other fights"
    form.add(
        h.p(".wide")[
            f"Another tab saved {which}, or deleted it, while you were changing it here. "
            "Nothing has been overwritten."
        ]
    )

    async def settle(*, keep_mine: bool) -> None:
        async with app.changing_fights():
            await app.session.settle_conflict(clash.id, keep_mine=keep_mine)

    form.footer.append(
        form.make_button("Drop my change and load theirs", partial(settle, keep_mine=False))
    )
    form.footer.append(
        form.make_button("Keep mine as a copy", partial(settle, keep_mine=True), "primary")
    )
    return "Changed in another tab"
