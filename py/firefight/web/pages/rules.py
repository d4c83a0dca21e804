"""The game's rules and rulings: its page of the manual, turned into HTML by the build."""

from functools import partial
from typing import TYPE_CHECKING

import htpy as h
from markupsafe import Markup

from ..form import Form

if TYPE_CHECKING:
    from ..app import App


def draw(app: "App", form: Form) -> None:
    page = app.load("rules", partial(app.host.fetch, f"rules/{app.screens.game.key}.html"))
    form.add(h.article(".card.prose")[Markup(page) if page else "Loading the rules…"])
