"""Who is in the fight, in turn order."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import htpy as h
from markupsafe import Markup

from ...fight import Combatant, roster
from .. import widgets
from ..form import Form
from ..widgets import Badge, html

if TYPE_CHECKING:
    from ..app import App

_MOST_AT_A_GLANCE = 16


@lru_cache(1024)
def _row(
    id: str, name: str, about: str, status: tuple[Badge, ...], state: str, movable: bool
) -> Markup:
    turn = "turn" in state and widgets.badges((Badge("Their turn", 1),))
    card = h.button(".who", {"data-do": "open-combatant", "data-arg": id}, type="button")[
        h.span[h.b[name], " ", h.small[about], " ", turn], widgets.badges(status)
    ]
    moves = movable and [
        widgets.button(f"move-{way}", "", "quiet", way, f"Move {name} {way}", arg=id)
        for way in ("up", "down")
    ]
    return html(h.li(class_=state, id=f"who-{id}")[card, moves])


def _rows(app: "App", form: Form, shown: Sequence[Combatant[Any]], movable: bool) -> h.Node:
    fight, game = app.fight, app.screens.game
    form.on("open-combatant", partial(app.open, "combatant"), once=True)
    acting = roster.whose_turn(game, fight)
    rows = (
        _row(
            one.id,
            one.name,
            " · ".join(filter(None, [one.side, "own dice" * one.own_dice])),
            tuple(app.screens.status(fight, one)),
            "turn " * (one is acting) + "down" * game.is_down(one.sheet),
            movable,
        )
        for one in shown
    )
    return h.ol(".roster.wide")[Markup().join(rows)]


def _next_turn(app: "App", form: Form) -> h.Node:
    return form.make_button(
        "Next turn", lambda: app.move_on(roster.next_turn(app.screens.game, app.fight))
    )


def glance(app: "App") -> h.Node:
    """The roster beside an attack form: in a large fight, only those who are next."""
    form, everyone = Form(app.draft, "side.", app.handlers), app.fight.combatants
    acting = roster.whose_turn(app.screens.game, app.fight)
    first = max(0, min(everyone.index(acting) if acting else 0, len(everyone) - _MOST_AT_A_GLANCE))
    shown = everyone[first : first + _MOST_AT_A_GLANCE]
    form.add(
        h.h2["Turn order"], h.div(".buttons")[_next_turn(app, form)], _rows(app, form, shown, False)
    )
    if others := len(everyone) - len(shown):
        form.say(f"The roster has {others} more.")
    if app.screens.overview and not others:
        app.screens.overview(app, form)
    return form.nodes


def draw(app: "App", form: Form) -> None:
    fight = app.fight

    def move(by: int, id: str) -> None:
        place = fight.combatants.index(fight.get(id)) + by
        if 0 <= place < len(fight.combatants):
            app.act(roster.move(fight, id, place))

    form.on("move-up", partial(move, -1))
    form.on("move-down", partial(move, 1))
    with form.card(f"{fight.name}: turn order"):
        if fight.combatants:
            form.add(_rows(app, form, fight.combatants, True))
            form.say("Tap anyone to edit them, reload, or do anything else but attack.")
            form.footer.append(_next_turn(app, form))
        else:
            form.add(
                h.p(".wide")[
                    "No one is here yet. Add combatants, and Firefight keeps their ammunition "
                    "and wounds. The attack forms work without them too."
                ]
            )
            if not app.host.installed:
                form.say(INSTALL_FIRST)
    if fight.combatants and app.screens.overview:
        app.screens.overview(app, form)
    form.footer.append(
        form.make_button("Add combatants", partial(app.open, "add"), "primary", picture="plus")
    )


INSTALL_FIRST = (
    "On an iPhone or iPad, add Firefight to the Home Screen before you enter much: Safari erases "
    "a site's data after seven days unvisited, and the installed app starts with its own storage."
)
