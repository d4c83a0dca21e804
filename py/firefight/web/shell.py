"""The frame around every page: the top bar, notices, tabs, and whatever sheet is open."""

from collections.abc import Callable
from functools import lru_cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

import htpy as h
from markupsafe import Markup

from ..chance import Refused
from ..fight.roster import NextRound
from ..fight.store import Conflict, StoreFailed
from ..games import TITLES
from . import widgets
from .form import Form
from .icons import icon
from .pages import attack
from .screens import Tab
from .widgets import html

if TYPE_CHECKING:
    from .app import App

PANELS = ("top", "tabs", "notices", "form", "odds", "result", "side", "dock", "toast", "sheet")

_PAGES = {"roster": ("Roster", "people"), "log": ("Log", "log"), "table": ("Table", "sliders")}
_HELD_SHEETS = {
    "objection": "dice",
    "cancel": "dice",
    "discard": "combatants",
    "text": "sharing",
    "import": "importing",
}
_UNDER_TABLE = ("settings", "rules")

# Each sheet's module is imported when it is first opened.
_SHEETS = {
    "add": "combatants",
    "combatant": "combatants",
    "edit": "combatants",
    "change": "dice",
    "new_fight": "fights",
    "rename": "fights",
    "share": "sharing",
    "paste": "importing",
}


def tab_of(app: "App") -> Tab | None:
    """The attack form that the address names; the first, if it names nothing we know."""
    if app.page in _PAGES or app.page in _UNDER_TABLE or app.session.unreadable:
        return None
    return next((tab for tab in app.screens.tabs if tab.key == app.page), app.screens.tabs[0])


def draw(app: "App") -> dict[str, str]:
    panels = dict.fromkeys(PANELS, "")
    for part in (_page, _sheet, _frame):
        try:
            panels |= {name: str(html(node)) for name, node in part(app).items()}
        except Exception as error:
            app.report(error)
    tab = tab_of(app)
    layout = "page" if not tab else "odds-first" if tab.odds_first else "form-first"
    return panels | {
        "notices": str(html(_notices(app))),
        "layout": f"{app.screens.game.key} {layout}",
    }


def _page(app: "App") -> dict[str, h.Node]:
    if tab := tab_of(app):
        return attack.draw(app, tab)
    name = "recovery" if app.session.unreadable else app.page
    form = Form(app.draft, f"{name}.", app.handlers)
    import_module(f"{__package__}.pages.{name}").draw(app, form)
    return {"form": form.nodes, "dock": form.footer}


def _frame(app: "App") -> dict[str, h.Node]:
    form, table, key = Form(app.draft, "", app.handlers), app.table, app.screens.game.key
    undo, redo = table.to_undo, table.to_redo

    def travel(move: str, title: str) -> None:
        getattr(table, move)()
        app.say(f"{'Undone' if move == 'undo' else 'Redone'}: {title}.")

    def next_round() -> None:
        app.move_on(NextRound(table.game))

    async def switch(game: str) -> None:
        app.host.show_address(f"#{game}")
        await app.navigate(f"#{game}")

    form.on("set:game", switch)
    history = [
        form.make_button(
            verb,
            partial(travel, move, step.entry.title if step else ""),
            f"quiet {move}",
            picture=move,
            name=f"{verb} {step.entry.title}" if step else verb,
            key=move,
            once=False,
            disabled=not step,
        )
        for verb, move, step in (("Undo", "undo", undo), ("Redo", "redo", redo))
    ]
    clock = h.button(
        ".round",
        {"data-do": form.on("next-round", lambda _: next_round(), once=True)},
        type="button",
    )
    top: list[h.Node] = [
        _brand(key),
        clock[h.small[f"Round {app.fight.round}"], " ", h.span["Next round"]],
        history,
    ]
    tab = tab_of(app)
    links = [
        (t.key, t.title, t.picture) for t in app.screens.tabs if t is tab or t.shown(app.fight)
    ]
    links += [(page, *rest) for page, rest in _PAGES.items()]
    here = tab.key if tab else "table" if app.page in _UNDER_TABLE else app.page
    serial, words, refusal = app.toast
    toast = words and h.p(class_=["toast", {"refusal": refusal}], id=f"toast-{serial}")[words]
    return {"top": top, "tabs": _tabs(key, tuple(links), here), "toast": toast}


@lru_cache(8)
def _brand(key: str) -> Markup:
    games = (h.option(value=game, selected=game == key)[title] for game, title in TITLES.items())
    return html(
        [h.h1[icon("aim"), h.span["Firefight"]], h.select(name="game", aria_label="Game")[games]]
    )


@lru_cache(32)
def _tabs(game: str, links: tuple[tuple[str, str, str], ...], here: str) -> Markup:
    return html(
        h.a(href=f"#{game}/{page}" if place else f"#{game}", aria_current=page == here and "page")[
            icon(picture), h.span[title]
        ]
        for place, (page, title, picture) in enumerate(links)
    )


def _notices(app: "App") -> h.Node:
    form, trouble = Form(app.draft, "notice.", app.handlers), app.session.store.trouble

    def notice(words: str, look: str = "bad") -> Any:
        return form.inside(lambda nodes: h.div(f".notice.{look}", role="alert")[h.p[words], nodes])

    async def back_up() -> None:
        from .sheets.sharing import save_backup

        await save_backup(app)

    async def update() -> None:
        await app.session.flush()
        if app.session.store.unsaved:
            raise Refused("The fight is not saved yet, so updating now would lose it.")
        app.host.update()

    def reset() -> None:
        app.fault = ""
        app.draft.clear()

    if app.fault:
        with notice("Something went wrong inside Firefight. Your fight is kept."), form.row():
            form.button("Copy a report", partial(app.copy, app.fault, "the report"))
            form.button("Reset the forms", reset)
            form.button("Dismiss", lambda: setattr(app, "fault", ""))
    if isinstance(trouble, StoreFailed):
        words = (
            f"Not saved. {trouble} The last good save is kept; "
            "newer changes last until this tab closes."
        )
        with notice(words), form.row():
            form.button("Save a backup file", back_up)
            form.button("Try again", app.session.flush)
    if app.host.update_waiting:
        with notice("A new version of Firefight is ready. Your fight stays as it is.", "good"):
            form.button("Update now", update)
    if app.host.offline in ("insecure", "failed") and "offline-seen" not in app.draft:
        why = (
            "this address is not HTTPS or localhost"
            if app.host.offline == "insecure"
            else "not all of it could be stored. Reload with a connection"
        )
        with notice(f"Firefight is not yet available offline: {why}.", "plain"):
            form.button("Dismiss", lambda: app.draft.update({"offline-seen": "yes"}))
    return form.nodes


def _sheet(app: "App") -> dict[str, h.Node]:
    form = Form(app.draft, "sheet.", app.handlers)
    name, _, about = app.draft.get("sheet", "").partition(":")
    held = next((key for key in _HELD_SHEETS if key in app.held), "")
    close: Callable[[], object] | None = app.close
    if name == "edit":
        close = partial(import_module(f"{__package__}.sheets.combatants").close_editor, app)
    if isinstance(app.session.store.trouble, Conflict):
        module, name, close = "fights", "conflict", None
    elif held:
        module, name = _HELD_SHEETS[held], f"show_{held}"
        close = partial(app.held.pop, held)
    elif app.table.waiting:
        module, name, form.prefix = "dice", "answer", "typed."
        close = partial(import_module(f"{__package__}.sheets.dice").cancel, app)
    elif not (module := _SHEETS.get(name, "")):
        return {}
    try:
        title = getattr(import_module(f"{__package__}.sheets.{module}"), name)(app, form, about)
    except Refused as refusal:
        title = "Nothing to show"
        form.say(str(refusal))
    if close:
        form.on("close-sheet", lambda _: close(), once=True)
    head = [
        h.h2("#sheet-title")[title],
        close
        and widgets.button(
            "close-sheet", "", "quiet", "close", "Cancel" if name == "answer" else "Close"
        ),
    ]
    # A new id makes it a new element, scrolled to its top.
    asked = len(app.table.waiting.attempt.sheets) if app.table.waiting else 0
    body = h.div(".fields.sheet-body", id=f"sheet-{name}-{asked}")[form.nodes]
    return {
        "sheet": [
            h.div(".sheet-head")[head],
            body,
            form.footer and h.div(".sheet-foot")[form.footer],
        ]
    }
