"""Ways to fire, side by side. Each row is the real form, filled in that way."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import htpy as h

from ...chance import Refused
from ...fight import Report
from ..form import Form
from ..screens import Plan, Tab, Way
from ..widgets import Badge, badges

if TYPE_CHECKING:
    from ..app import App


class Row(NamedTuple):
    way: Way
    plan: Plan


def legal_ways(app: "App", tab: Tab, plan: Plan) -> Iterator[Row]:
    for way in plan.ways() if plan.ways else ():
        form = Form(app.draft | dict(way.changes), f"{tab.key}.")
        try:
            other = tab.fill(app, form)
            if not form.errors and not any(other.action.objections(app.fight.put(*other.guests))):
                yield Row(way, other)
        except Refused:
            continue


def draw(app: "App", form: Form, tab: Tab, plan: Plan) -> None:
    state = app.fight, dict(app.draft)
    if app.held.get("ways", (None,))[0] != state:
        app.held["ways"] = state, list(legal_ways(app, tab, plan))
    rows: list[tuple[Row, Report | None]] = []
    for row in app.held["ways"][1]:
        try:
            rows.append((row, app.solver.ask(row.plan.question(app.fight), now=False)))
        except Refused:
            continue
    if not rows:
        form.say("No way to fire is legal as things stand.")
        return
    best, thriftiest = _winners(rows) if all(report for _, report in rows) else (None, None)
    lines = []
    for row, report in rows:
        praise = [Badge("Best", 1)] * (row is best) + [Badge("Most economical")] * (
            row is thriftiest
        )
        key = form.on(f"way:{row.way.label}", partial(_take, app, row.way))
        chosen = row.plan.action == plan.action and row.plan.guests == plan.guests
        lines.append(
            h.button(".way", {"data-do": key, "aria-pressed": str(chosen).lower()}, type="button")[
                h.span[h.b[row.way.label], " ", h.small[row.plan.cost], " ", badges(tuple(praise))],
                h.span[h.small["Hit"], " ", str(report.hit) if report else "…", " "],
                h.span[h.small["Down"], " ", str(report.down) if report else "…"],
            ]
        )
    form.add(h.div(".ways.wide")[lines])
    form.say(
        "Tap a row to fire that way. Best is the likeliest to put the target down; most economical "
        "is that chance for each round spent. All else is as the form has it."
    )


def _take(app: "App", way: Way, _: str) -> None:
    app.redraft(way.changes)


def _winners(rows: list[tuple[Row, Report | None]]) -> tuple[Row | None, Row | None]:
    solved = [(row, r.down.value, r.hit.value) for row, r in rows if r and r.hit and r.down]
    if not any(down for _, down, _ in solved):
        # Nothing can put the target down, so hitting is all there is to compare.
        solved = [(row, hit, hit) for row, _, hit in solved if hit]
    if not solved:
        return None, None
    best = max(solved, key=lambda one: (one[1], one[2], -one[0].plan.ammunition))
    thriftiest = max(solved, key=lambda one: one[1] / max(1, one[0].plan.ammunition))
    return best[0], thriftiest[0]
