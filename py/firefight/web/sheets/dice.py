"""Asking the table for its dice and decisions, and changing a roll afterwards."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import htpy as h

from ...chance import Allotment, Answer, Asked, Choice, Refused, Undecided
from ...fight.log import word
from ..form import Form
from ..widgets import Badge, Pick, badges
from ..working import working
from .pad import Pad

if TYPE_CHECKING:
    from ..app import App

_MOST_ON_A_SHEET = 24


def _entry_mode(app: "App", form: Form, asked: list[Asked]) -> str:
    modes = {"total": "Net result" if len(asked[0].pool.totals) > 1 else "Total", "faces": "Faces"}
    if all(one.instead for one in asked):
        modes["margin"] = "Margin"
    mode = form.choice("mode", "Type the", modes, app.draft.get("dice-mode", "total"))
    write = form.setter("mode")

    def remember(chosen: str) -> None:
        write(chosen)
        if chosen != "margin":
            app.draft["dice-mode"] = chosen

    form.on(f"set:{form.prefix}mode", remember)
    return mode


def _finish(app: "App", form: Form, pad: Pad, submit: Callable[[], None]) -> h.Node:
    """The main button: on to the next empty field, or done."""
    others = [name for name in pad.unfilled if name != pad.active]

    def enter() -> None:
        if form.errors:
            raise Refused(next(iter(form.errors.values())))
        if pad.active in pad.unfilled:
            raise Refused("Type this roll, or leave it to the app.")
        if others:
            app.host.reveal(pad.move_to(others[0]))
        else:
            submit()

    form.on("enter", lambda _: enter())
    return form.make_button("Next" if others else "Done", enter, "primary", key="enter")


def answer(app: "App", form: Form, _: str) -> str:
    table, waiting = app.table, app.table.waiting
    assert waiting is not None
    needs = waiting.played.needs[:_MOST_ON_A_SHEET]
    answers: dict[str, Answer] = {}

    def submit(more: dict[str, Answer] | None = None) -> None:
        app.advance(partial(table.answer, (more or {}) | answers))

    def back() -> None:
        taken: dict[str, Answer] = {}
        app.advance(lambda: taken.update(table.back()))
        _refill(app, taken)

    if so_far := tuple(map(word, waiting.played.working[-40:])):
        deciding = isinstance(needs[0], Undecided)
        if deciding:
            form.add(h.div(".wide")[working(so_far[-2:])])
        with form.fold("The working so far", count=False):
            form.add(h.div(".wide")[working(so_far)])
    if (
        len(needs) == 1
        and isinstance(only := needs[0], Undecided)
        and isinstance(only.decision, Choice)
    ):
        _one_tap_choice(form, only, only.decision, submit)
        buttons = []
    else:
        for place, need in enumerate(needs):
            if isinstance(need, Undecided):
                with form.under(f"decision{place}"):
                    answers[need.key] = Answer(numbers=_decide(form, need))
        buttons = _rolls(app, form, [n for n in needs if isinstance(n, Asked)], answers, submit)
    if waiting.attempt.sheets:
        buttons.insert(0, form.make_button("Back", back))
    form.footer.append(buttons and h.div(".buttons")[buttons])
    return waiting.title


def _rolls(
    app: "App",
    form: Form,
    asked: list[Asked],
    answers: dict[str, Answer],
    submit: Callable[..., None],
) -> list[h.Node]:
    if not asked:
        return [_finish(app, form, Pad(form, False), submit)]
    mode = _entry_mode(app, form, asked)
    pad, shown = Pad(form, mode == "faces"), asked
    if mode == "margin":
        shown = list(
            {
                one.instead.key: one.instead._replace(against=one.against, who=one.who)
                for one in asked
                if one.instead
            }.values()
        )
    for place, one in enumerate(shown):
        if typed := pad.ask(f"{mode}{place}", one):
            answers[one.key] = typed

    def leave_to_app() -> None:
        if form.errors:
            raise Refused(next(iter(form.errors.values())))
        submit({one.key: Answer() for one in asked})

    form.footer.append(pad.draw(app.host.reveal))
    leave = form.make_button(
        "App rolls the rest" if len(asked) > 1 else "App rolls it", leave_to_app
    )
    return [leave, _finish(app, form, pad, submit)]


def _refill(app: "App", taken: dict[str, Answer]) -> None:
    """After Back, put what was typed into its fields again."""
    needs = app.table.waiting.played.needs if app.table.waiting else ()
    for place, need in enumerate(need for need in needs if isinstance(need, Asked)):
        if (old := taken.get(need.key)) and old.typed:
            app.draft[f"typed.faces{place}-faces"] = "".join(f"{face} " for face in old.faces)
            for index, number in enumerate(old.numbers):
                app.draft[f"typed.total{place}-{index}"] = str(number)


def _one_tap_choice(
    form: Form, need: Undecided, choice: Choice, submit: Callable[..., None]
) -> None:
    form.add(h.p(".wide")[h.b[choice.question]])
    for place, option in enumerate(choice.options):
        key = form.on(
            f"option {place}",
            lambda taken: submit({need.key: Answer(numbers=(int(taken),))}),
            once=True,
        )
        look = ["option wide", "primary" * ((place,) == choice.default)]
        form.add(
            h.button({"data-do": key, "data-arg": str(place)}, class_=look, type="button")[
                h.b[option.label], " ", h.small[option.detail]
            ]
        )


def _decide(form: Form, need: Undecided) -> tuple[int, ...]:
    decision = need.decision
    if isinstance(decision, Choice):
        options = {place: Pick(*option) for place, option in enumerate(decision.options)}
        return (form.choice("option", decision.question, options, decision.default[0]),)
    form.add(h.h3(".wide")[decision.question])
    taken: list[int] = []
    # The answer is complete only after the last field, so what is left is worded on drawing.
    form.add(lambda: decision.purses and h.p(".wide")[_purses(decision, tuple(taken))])
    for offer in decision.offers:
        if offer.most == 1:
            taken.append(
                int(form.toggle(offer.label, offer.label, bool(offer.default), hint=offer.detail))
            )
        else:
            taken.append(
                form.number(
                    offer.label,
                    offer.label,
                    offer.default,
                    0,
                    offer.most,
                    hint=offer.detail,
                    wide=True,
                )
            )
    form.slot("fault")
    try:
        decision.describe(tuple(taken))
    except Refused as refusal:
        form.errors[f"{form.prefix}fault"] = str(refusal)
    return tuple(taken)


def _purses(decision: Allotment, taken: tuple[int, ...]) -> h.Node:
    left = decision.left(taken)
    return badges(
        tuple(
            Badge(f"{purse}: {held - left[purse]} of {held} spent", 3 if left[purse] < 0 else 1)
            for purse, held in decision.purses
        )
    )


def change(app: "App", form: Form, key: str) -> str:
    table = app.table
    if app.held.get("rolls", (None,))[0] is not table.to_undo or "rolls" not in app.held:
        app.held["rolls"] = table.to_undo, table.last_rolls()
    if not (rolled := app.held["rolls"][1].get(key)):
        raise Refused("That roll is no longer part of the last action.")
    asked, old = rolled.asked._replace(instead=None), rolled.answer

    def replace(new: Answer) -> None:
        app.close()
        app.advance(partial(table.change_roll, key, new))

    form.add(h.div(".wide")[working((word(rolled),))])
    pad = Pad(form, _entry_mode(app, form, [asked]) == "faces")
    typed = pad.ask("roll", asked) or Answer()
    form.say("Every other roll of the action stands.")
    buttons = (
        [form.make_button("Reroll", partial(replace, Answer()))] if asked.pool.dice(()) else []
    )
    if asked.pool.extra and asked.pool.dice(()):
        buttons.append(
            form.make_button(
                "Add a die", partial(replace, old._replace(extra_dice=old.extra_dice + 1))
            )
        )
    buttons.append(
        _finish(app, form, pad, partial(replace, typed._replace(extra_dice=old.extra_dice)))
    )
    form.footer += [pad.draw(app.host.reveal), h.div(".buttons")[buttons]]
    return "Change a roll"


def show_objection(app: "App", form: Form, _: str) -> str:
    words, attempt, then = app.held["objection"]

    def allow() -> None:
        del app.held["objection"]
        app.act(attempt._replace(overruled=True), then)

    form.add(h.p(".wide")[words])
    form.footer.append(form.make_button("Allow it anyway", allow))
    form.footer.append(form.make_button("Go back", partial(app.held.pop, "objection"), "primary"))
    return "The rules say no"
