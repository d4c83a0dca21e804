"""Ways to fire, side by side. Each row is the real form, filled in that way."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import htpy as h

from ...chance import Refused
from ...fight import Report
from ..form import Form
from ..screens import Plan, Tab, Way
from ..widgets import Badge, way

if TYPE_CHECKING:
    from ..app import App

_MOST_REASONS = 4


class Row(NamedTuple):
    way: Way
    plan: Plan


def sort_out(app: "App", tab: Tab, ways: Iterable[Way]) -> tuple[list[Row], dict[str, list[str]]]:
    """The legal ways, and for each reason that others are not, those that it stops."""
    legal, barred = [], dict[str, list[str]]()
    for one in ways:
        form = Form(app.draft | dict(one.changes), f"{tab.key}.")
        try:
            plan = tab.fill(app, form)
            faults = [*form.errors.values(), *plan.action.objections(app.fight.put(*plan.guests))]
        except Refused as refusal:
            faults = [refusal]
        if faults:
            barred.setdefault(str(faults[0]).partition(" (")[0], []).append(one.label)
        else:
            legal.append(Row(one, plan))
    return legal, barred


def draw(app: "App", form: Form, tab: Tab, plan: Plan) -> None:
    ways = list(plan.ways()) if plan.ways else []
    state = app.fight, dict(app.draft), ways
    if app.held.get("ways", (None,))[0] != state:
        app.held["ways"] = state, sort_out(app, tab, ways)
    legal, barred = app.held["ways"][1]
    rows: list[tuple[Row, Report | None]] = []
    for row in legal:
        with suppress(Refused):
            rows.append((row, app.solver.ask(row.plan.question(app.fight), now=False)))
    solved = [(row, report) for row, report in rows if report]
    best, thriftiest = _winners(solved) if len(solved) == len(rows) else (None, None)
    changes = {row.way.label: row.way.changes for row in legal}
    key, lines = form.on("way", lambda label: app.redraft(changes[label])), []
    for row, report in rows:
        praise = (Badge("Best", 1),) * (row is best) + (Badge("Most economical"),) * (
            row is thriftiest
        )
        about = [row.plan.cost] * (row.plan.cost not in row.way.label)
        about += [f"{report.damage:.1f} damage"] if report and report.damage is not None else []
        hit, down = (str(report.hit), str(report.down)) if report else ("…", "…")
        chosen = row.plan.action == plan.action and row.plan.guests == plan.guests
        figures = ("Hit", hit), (app.screens.down, down)
        lines.append(
            way(
                key,
                row.way.label,
                row.way.label,
                " · ".join(about),
                figures,
                chosen=chosen,
                praise=praise,
            )
        )
    if rows:
        form.add(h.div(".ways.wide")[lines])
        form.say(
            "Tap a row to fire that way. Best is the likeliest to put the target down, or failing "
            "that does most damage. Most economical gives most of that for the ammunition. "
            "All else is as the form has it."
        )
    for reason, (first, *others) in list(barred.items())[:_MOST_REASONS]:
        more = f", and {len(others)} more" * bool(others)
        form.say(f"Left out: {first}{more}. {reason.rstrip('.')}.")


def _winners(rows: list[tuple[Row, Report]]) -> tuple[Row | None, Row | None]:
    def measures(report: Report) -> tuple[float, ...]:
        down, hit = (chance.value if chance else 0 for chance in (report.down, report.hit))
        # Rounded, so that equal chances reached by different sums do tie.
        return tuple(round(measure, 9) for measure in (down, report.damage or 0, hit))

    scores = [(row, measures(report)) for row, report in rows]
    telling = next((n for n in range(3) if any(score[n] for _, score in scores)), None)
    if telling is None:
        return None, None
    best = max(scores, key=lambda one: (*one[1], -one[0].plan.ammunition))
    thriftiest = max(
        scores, key=lambda one: (one[1][telling] / max(1, one[0].plan.ammunition), one[1])
    )
    return best[0], thriftiest[0]
