"""The frame around every page: the top bar and tabs, and where each panel comes from."""

from functools import lru_cache, partial
from importlib import import_module
from typing import TYPE_CHECKING

import htpy as h
from markupsafe import Markup

from ..fight.roster import NextRound
from ..games import TITLES
from . import notices, sheets
from .form import Form
from .icons import icon
from .pages import attack
from .screens import Tab
from .widgets import html

if TYPE_CHECKING:
    from .app import App

PANELS = ("top", "tabs", "notices", "form", "odds", "result", "side", "dock", "toast", "sheet")

_PAGES = {"roster": ("Roster", "people"), "log": ("Log", "log"), "table": ("Table", "sliders")}
_UNDER_TABLE = ("settings", "rules")


def tab_of(app: "App") -> Tab | None:
    """The attack form that the address names; the first, if it names nothing we know."""
    if app.page in _PAGES or app.page in _UNDER_TABLE or app.session.unreadable:
        return None
    return next((tab for tab in app.screens.tabs if tab.key == app.page), app.screens.tabs[0])


def draw(app: "App") -> dict[str, str]:
    panels = dict.fromkeys(PANELS, "")
    for part in (_page, sheets.draw, _frame):
        try:
            panels |= {name: str(html(node)) for name, node in part(app).items()}
        except Exception as error:
            app.report(error)
    tab = tab_of(app)
    layout = "page" if not tab else "odds-first" if tab.odds_first else "form-first"
    return panels | {
        "notices": str(html(notices.draw(app))),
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
