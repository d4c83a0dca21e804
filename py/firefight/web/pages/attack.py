"""Any game's attack form, with its odds, its Roll button and its result."""

from functools import partial
from typing import TYPE_CHECKING

import htpy as h

from ...chance import Refused
from ...fight import Report
from ...fight.action import Attempt
from ...fight.log import plain_text
from .. import charts, widgets, working
from ..form import Form, Incomplete
from ..picking import GUEST
from ..screens import Plan, Tab
from ..solver import Unsolved

if TYPE_CHECKING:
    from ..app import App

_FIRST_LINES = 80
_PICKS = ("kind", "attacker", "target", "preset", "weapon")


def draw(app: "App", tab: Tab) -> dict[str, h.Node]:
    form = Form(app.draft, f"{tab.key}.", app.handlers)
    plan, report, objection, problem = None, None, None, None
    try:
        plan = tab.fill(app, form)
        if not form.errors:
            objection = next(iter(plan.action.objections(app.fight.put(*plan.guests))), None)
            report = app.solver.ask(plan.question(app.fight))
    except Refused as refusal:
        problem = refusal
    if form.errors:
        problem = Refused(next(iter(form.errors.values())))
    elif (shown := problem or objection) and not isinstance(shown, Incomplete):
        form.refuse(shown)
    app.remedies, shared = form.remedies, Form(app.draft, "", app.handlers)
    with shared.card("Dice"):
        hint = "Otherwise the app rolls, except for combatants who roll their own."
        shared.toggle("type-all", "Type in the table's own dice", hint=hint)
        with shared.row():
            shared.button(
                "Share this attack",
                partial(app.open, "share", f"attack:{tab.key}"),
                disabled=not plan,
            )

    def roll() -> None:
        if plan and (not problem or isinstance(problem, Unsolved)):
            app.act(
                Attempt(plan.action, plan.guests), _spent(app, tab, form, plan) | dict(plan.then)
            )
            return
        app.host.reveal("#form .error")
        raise problem or Refused("Fill in the form first.")

    shared.on("show-odds", lambda _: app.host.reveal("#odds"))
    figures = (
        charts.headline(report)
        if report
        else h.span(".hint")[str(problem or "Working out the odds…")]
    )
    dock = [
        h.button(".glance", {"data-do": "show-odds"}, type="button")[figures],
        shared.make_button("Roll", roll, "primary roll", picture="die"),
    ]
    odds = _odds(app, report, problem, objection)
    if plan and plan.ways and not isinstance(problem, Incomplete):
        odds.append(_comparison(app, tab, plan))
    side = None
    if app.fight.combatants:
        from .roster import glance

        side = glance(app)
    return {
        "form": [form.nodes, shared.nodes],
        "dock": dock,
        "odds": odds,
        "result": _result(app),
        "side": side,
    }


def _spent(app: "App", tab: Tab, form: Form, plan: Plan) -> dict[str, str | None]:
    """The fields that held for this roll only. With no one from the roster, all of them last."""
    if not any(map(app.fight.find, plan.involved)):
        return {}
    lasting = (*_PICKS, *tab.last)
    return {
        name: None
        for name in form.names
        if name in app.draft and name.rpartition(".")[2] not in lasting and f".{GUEST}-" not in name
    }


def _odds(
    app: "App", report: Report | None, problem: Refused | None, objection: Refused | None
) -> list[h.Node]:
    title = h.h2["Odds"]
    if problem:
        return [
            title,
            h.p(class_="hint" if isinstance(problem, Incomplete) else "warn")[str(problem)],
        ]
    # Keeping the last odds in place, dimmed, stops the page from jumping while it works.
    shown = app.held["odds"] = report or app.held.get("odds")
    status = not report and h.p(".busy", role="status")["Working out the odds…"]
    if not shown:
        return [title, status]
    more = bool(app.draft.get("more-odds"))
    form = Form(app.draft, "", app.handlers)
    form.on("more-odds", lambda _: app.draft.update({"more-odds": "" if more else "yes"}))
    rest: list[h.Node] = [
        map(charts.chart, shown.charts[1:]),
        (h.p(".hint")[words] for words in shown.assumes[shown.caveats :]),
    ]
    return [
        title,
        status,
        h.div(class_={"stale": not report}, aria_hidden=not report and "true")[
            h.p(".headline", aria_live="polite", aria_atomic="true")[charts.headline(shown)],
            objection is not None and h.p(".warn")[f"{objection} Roll offers to allow it."],
            map(charts.chart, shown.charts[:1]),
            (h.p(".hint")[words] for words in shown.assumes[: shown.caveats]),
        ],
        bool(shown.charts[1:] or shown.assumes[shown.caveats :])
        and h.div(class_=["fold more-odds", {"open": more}])[
            widgets.button(
                "more-odds", "More about these odds", "fold-head", "down", expanded=more
            ),
            h.div(class_={"stale": not report}, aria_hidden=not report and "true")[rest],
        ],
    ]


def _comparison(app: "App", tab: Tab, plan: Plan) -> h.Node:
    form = Form(app.draft, "compare.", app.handlers)
    with form.fold("Compare ways to fire", key="ways"):
        if form.get("open-ways"):
            from .compare import draw

            draw(app, form, tab, plan)
    return form.nodes


def _result(app: "App") -> h.Node:
    table, form = app.table, Form(app.draft, "result.", app.handlers)
    recent = (table.step(number) for number in range(table.done, table.done - 12, -1))
    step = next((step for step in recent if step and step.entry.lines), None)
    if not step:
        return [
            h.h2["Result"],
            h.p(".hint")["Tap Roll, and the outcome appears here with every die."],
        ]
    entry, is_last = step.entry, step is table.to_undo
    form.on("change-roll", lambda key: app.open("change", key), once=True)
    if is_last and app.screens.after_roll:
        app.screens.after_roll(app, form)
    whole = app.held.get("whole") is entry or len(entry.lines) <= _FIRST_LINES
    form.add(
        working.working(
            entry.lines if whole else entry.lines[:_FIRST_LINES], is_last and bool(step.attempt)
        )
    )
    with form.row():
        if not whole:
            form.button(
                f"Show all {len(entry.lines):,} lines", partial(app.held.update, whole=entry)
            )
        form.button("Copy as text", lambda: app.copy(plain_text([entry]), "the result"))
    return [
        h.h2["Result" if is_last else "Last roll"],
        form.make_button(
            "Back to the form", partial(app.host.reveal, "#form"), "quiet back", picture="up"
        ),
        h.p(".outcome", role="status")[entry.headline],
        h.p(".hint")[
            f"Round {entry.round}: {entry.title}",
            not is_last and ". To change its rolls, undo what came after.",
        ],
        entry.figure and app.screens.figure and app.screens.figure(entry.figure),
        form.nodes,
    ]
