"""Under the grid: the mover's way across, drawn by hand or found for them, and what it costs."""

from typing import TYPE_CHECKING

import htpy as h

from ....chance import Refused
from ....fight import counted
from ....games.d6.attack import D6Fight
from ....games.d6.crossing import GAITS, Move, overreach
from ....games.d6.route import Route, safest_route
from ....games.d6.suppress import Suppress, cooling_costs
from ...form import Form, Incomplete
from ...widgets import way
from . import grid_card
from .grid_card import Marks

if TYPE_CHECKING:
    from ...app import App


def follow(
    app: "App", form: Form, marks: Marks, action: Suppress, move: Move, fight: D6Fight
) -> Move:
    """The move with its path. The grid is drawn whatever is refused."""
    grid_card.show(app, marks, None, None, fight)
    if barrage := action.barrage:
        for cost in cooling_costs(barrage, fight):
            form.warn(cost)
        if barrage.firers[1:] or not barrage.skip_roll:
            form.say(
                "The squares show the fire if every roll to lay it succeeds. "
                "The odds count those rolls."
            )
    routed = len(marks.ends) == 2 and not form.errors
    try:
        if routed:
            if not (route := app.solver.ask((safest_route, action, move, *marks.ends, fight))):
                raise Incomplete("Finding the safest route…")
            marks = marks._replace(path=route.path)
            if marks.zone and route.never_hit.certain and not set(marks.zone) & set(route.path):
                form.say("The safest route goes round this zone, or between two of its corners.")
    finally:
        if routed:
            _gaits(app, form, action, move, marks, fight)
        grid_card.show(app, marks, action, move, fight)
    move = move._replace(path=marks.path)
    if warning := overreach(move):
        form.warn(warning)
    return move


def _gaits(
    app: "App", form: Form, action: Suppress, move: Move, marks: Marks, fight: D6Fight
) -> None:
    key, rows = form.on("gait", form.setter("target.gait")), []
    for gait in GAITS[:2]:
        question = safest_route, action, move._replace(gait=gait), *marks.ends, fight
        try:
            route: Route | None = app.solver.ask(question, now=False)
            about, chance = (
                (counted(len(route.path) - 1, "step"), str(route.never_hit)) if route else ("", "…")
            )
        except Refused as refusal:
            about, chance = str(refusal).partition(". ")[0], "\N{EN DASH}"
            about += " at half speed" * (gait == "acrobatics" and refusal.field == "speed")
        figures = (("Never hit", chance),)
        rows.append(way(key, gait, gait.capitalize(), about, figures, chosen=gait == move.gait))
    form.add(h.div(".ways.wide")[rows])
