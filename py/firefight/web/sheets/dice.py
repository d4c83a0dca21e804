"""Asking the table for its dice and decisions, and changing a roll afterwards."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import htpy as h

from ...chance import Answer, Asked, Choice, Refused, Undecided
from ...fight.log import word
from ..form import Form, forget
from ..working import working
from .decisions import decide, in_one_tap
from .pad import Pad

if TYPE_CHECKING:
    from ..app import App

_MOST_ON_A_SHEET = 24


def _entry_mode(app: "App", form: Form, asked: list[Asked]) -> str:
    modes = {"total": "Net result" if len(asked[0].pool.totals) > 1 else "Total", "faces": "Faces"}
    if all(one.instead for one in asked):
        modes["margin"] = "Margin"
    mode = form.choice("mode", "Enter as", modes, app.draft.get("dice-mode", "total"))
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
            raise Refused(pad.wanted)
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

    lines = tuple(map(word, waiting.played.working[-60:]))
    deciding = isinstance(needs[0], Undecided)
    if waiting.attempt.sheets or deciding:
        form.add(h.div(".wide")[working(lines[-(4 if deciding else 2) :])])
    only = needs[0]
    if len(needs) == 1 and isinstance(only, Undecided) and isinstance(only.decision, Choice):
        in_one_tap(form, only.decision, lambda place: submit({only.key: Answer(numbers=(place,))}))
        buttons = []
    else:
        for place, need in enumerate(needs):
            if isinstance(need, Undecided):
                with form.under(f"decision{place}"):
                    answers[need.key] = Answer(numbers=decide(form, need.decision))
        buttons = _rolls(app, form, [n for n in needs if isinstance(n, Asked)], answers, submit)
    if lines:
        with form.fold("All the working so far", count=False):
            form.add(h.div(".wide")[working(lines)])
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
        shown = list({one.instead.key: one.instead for one in asked if one.instead}.values())
    for place, one in enumerate(shown):
        if typed := pad.ask(f"{mode}{place}", one):
            answers[one.key] = typed

    def leave_to_app() -> None:
        """What is typed and readable stands, unless it is the sheet's only roll."""
        if len(shown) == 1:
            answers.pop(shown[0].key, None)
        submit({one.key: Answer() for one in asked})

    def leave_all() -> None:
        leave_to_app()
        if app.table.waiting:
            app.advance(app.table.leave_to_app)

    with form.row():
        form.button("Leave all further rolls to the app", leave_all, "quiet")
    form.footer.append(pad.draw(app.host.reveal))
    leave = form.make_button(
        "App rolls the rest" if len(shown) > 1 else "App rolls it", leave_to_app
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


def cancel(app: "App", *, sure: bool = False) -> None:
    """Dice that the table has seen or typed are not thrown away on one tap."""
    waiting = app.table.waiting
    if (
        waiting
        and not sure
        and (waiting.attempt.sheets or isinstance(waiting.played.needs[0], Undecided))
    ):
        app.held["cancel"] = waiting.title
        return
    app.held.pop("cancel", None)
    app.table.cancel()
    forget(app.draft, "typed.", "then")
    app.say("Cancelled. Nothing was changed.")


def show_cancel(app: "App", form: Form, _: str) -> str:
    form.add(h.p(".wide")[f"“{app.held['cancel']}” would be dropped, with all its rolls so far."])
    form.footer.append(
        form.make_button("Drop the action", partial(cancel, app, sure=True), "danger")
    )
    form.footer.append(
        form.make_button("Go on with it", partial(app.held.pop, "cancel"), "primary")
    )
    return "Cancel the whole action?"


def show_objection(app: "App", form: Form, _: str) -> str:
    objections, attempt, then = app.held["objection"]
    form.add(*(h.p(".wide")[words] for words in dict.fromkeys(objections)))
    # Only a form's Roll comes with `then`; a remedy's own refusal must not offer itself again.
    form.add(then is not None and app.remedies and h.div(".buttons.wide")[app.remedies])
    allow = partial(app.act, attempt._replace(overruled=True), then)
    form.footer.append(form.make_button("Allow it anyway", allow))
    form.footer.append(form.make_button("Go back", partial(app.held.pop, "objection"), "primary"))
    return "The rules say no"
