"""Odds in table words, ready to be shown."""

from typing import NamedTuple

from ..chance import Chance


class Bar(NamedTuple):
    label: str
    chance: Chance
    tone: int = 1
    """How grave the outcome is, from 0 (nothing happens) to 3."""


class Chart(NamedTuple):
    title: str
    bars: tuple[Bar, ...]
    across: str = ""
    """For a long series, drawn as columns: what its labels count."""
    chosen: str = ""


class Report(NamedTuple):
    """`hit` and `down` are what ways to fire are compared on; None where they are unknown."""

    headline: tuple[tuple[str, Chance | str], ...]
    charts: tuple[Chart, ...] = ()
    assumes: tuple[str, ...] = ()
    hit: Chance | None = None
    down: Chance | None = None
    damage: float | None = None
    """On average, where the game has one number for it."""
    caveats: int = 0
    """How many of `assumes`, from the first, must stay in sight beside the figures."""

    def __str__(self) -> str:
        return " · ".join(f"{label} {figure}" for label, figure in self.headline)
