"""What a game gives the app."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

import htpy as h

from ..fight import Action, Combatant
from ..fight.model import AnyFight, AnyGame
from .form import Form
from .host import Question
from .widgets import Badge

if TYPE_CHECKING:
    from .app import App


class Way(NamedTuple):
    """Another way to fire: the changes to the draft that make the form so."""

    label: str
    changes: Mapping[str, str]


class Plan(NamedTuple):
    """What a filled-in form would do. Its odds are `odds(action, fight)`, with the guests in."""

    action: Action
    odds: Callable[[Any, Any], Any]
    guests: tuple[Combatant[Any], ...] = ()
    involved: tuple[str, ...] = ()
    """All whom its odds depend on, and whom a shared link must carry."""
    ammunition: int = 0
    cost: str = ""
    ways: Callable[[], Iterable[Way]] | None = None
    then: Mapping[str, str | None] = {}
    """Changes to the draft once the action is done; None forgets a field."""

    def only_involved(self, fight: AnyFight) -> AnyFight:
        involved = set(self.involved)
        return fight._replace(combatants=tuple(c for c in fight.combatants if c.id in involved))

    def question(self, fight: AnyFight) -> Question:
        return self.odds, self.action, self.only_involved(fight).put(*self.guests)


class Tab(NamedTuple):
    """`fill` draws every field before it raises any refusal, so that the form stays whole.

    In a fight, a roll clears the form but for the picks and the fields that `last`.
    """

    key: str
    title: str
    picture: str
    fill: Callable[["App", Form], Plan]
    last: tuple[str, ...] = ()
    shown: Callable[[AnyFight], bool] = lambda fight: True
    odds_first: bool = True


class Screens(NamedTuple):
    game: AnyGame
    tabs: tuple[Tab, ...]
    presets: Mapping[str, tuple[str, Any]]
    """Each preset's side and sheet, by name."""
    weapons: tuple[Any, ...]
    blank: Any
    edit: Callable[["App", Form, Any], Any]
    settings: Callable[[Form, Any], Any]
    status: Callable[[AnyFight, Combatant[Any]], Iterable[Badge]]
    deeds: Callable[["App", Form, Combatant[Any]], None]
    """Buttons for what a combatant can do besides attack."""
    figure: Callable[[tuple[tuple[str, int], ...]], h.Node] | None = None
    after_roll: Callable[["App", Form], None] | None = None
    """Adds to the Result, such as a suggestion that takes a tap to apply."""
    overview: Callable[["App", Form], None] | None = None
    """Adds to the turn order."""
    samples: tuple[str, ...] = ()
    """Presets to label as samples of our own."""
    down: str = "Down"


@cache
def load(key: str) -> Screens:
    screens: Screens = import_module(f"{__package__}.games.{key}").SCREENS
    return screens


def later(module: str, name: str) -> Callable[..., Any]:
    """A function whose module is imported on first use, to keep it out of the start."""
    return lambda *args: getattr(import_module(module), name)(*args)
