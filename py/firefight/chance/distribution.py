"""Outcomes and their chances."""

import sys
from collections.abc import Callable, Hashable
from itertools import repeat
from typing import Generic, NamedTuple, TypeVar

from .effort import check_time, remembered

if sys.version_info >= (3, 12):
    from math import sumprod
else:

    def sumprod(first: list[float], second: list[float]) -> float:
        return sum(map(float.__mul__, first, second))


T = TypeVar("T", bound=Hashable)
R = TypeVar("R", bound=Hashable)


class Chance(NamedTuple):
    """A probability. Its ends come from which outcomes exist, never from the float."""

    value: float
    possible: bool = True
    certain: bool = False

    def __str__(self) -> str:
        percent = 100 * self.value
        if self.certain:
            return "100%"
        if not self.possible:
            return "0%"
        if percent < 0.1:
            return "<0.1%"
        if percent > 99.9:
            return ">99.9%"
        return f"{percent:.0f}%" if 0.95 <= percent <= 99.05 else f"{percent:.1f}%"


class Distribution(Generic[T]):
    """Every possible outcome with its weight. A weight of 0.0 is possible but vanishingly rare.

    Treat it as frozen. It hashes by identity, which lets folds share their common beginnings.
    """

    __slots__ = ("weights",)

    def __init__(self, weights: dict[T, float]) -> None:
        self.weights = weights

    def __repr__(self) -> str:
        return f"Distribution({self.weights!r})"

    def map(self, read: Callable[[T], R]) -> "Distribution[R]":
        merged: dict[R, float] = {}
        for outcome, weight in self.weights.items():
            seen = read(outcome)
            merged[seen] = merged.get(seen, 0.0) + weight
        return Distribution(merged)

    def then(self, follow: "Callable[[T], Distribution[R]]") -> "Distribution[R]":
        """Each outcome leads on to a distribution of its own."""
        merged: dict[R, float] = {}
        held = merged.get
        for outcome, weight in self.weights.items():
            check_time()
            for after, share in follow(outcome).weights.items():
                merged[after] = held(after, 0.0) + weight * share
        return Distribution(merged)

    def chance(self, test: Callable[[T], object] = bool) -> Chance:
        passing = [weight for outcome, weight in self.weights.items() if test(outcome)]
        certain = len(passing) == len(self.weights)
        return Chance(1.0 if certain else min(1.0, sum(passing)), bool(passing), certain)

    def chance_of(self, wanted: T) -> Chance:
        return self.chance(lambda outcome: outcome == wanted)

    def at_least(self: "Distribution[int]", least: int) -> Chance:
        return self.chance(lambda outcome: outcome >= least)

    def mean(self: "Distribution[int]") -> float:
        return sum(outcome * weight for outcome, weight in self.weights.items())


def add(
    first: Distribution[int], second: Distribution[int], cap: int | None = None
) -> Distribution[int]:
    """The sum of two independent numbers, which stops at any `cap`."""
    a, b = first.weights, second.weights
    lowest, highest = min(a) + min(b), max(a) + max(b)
    top = highest + 1 if cap is None else cap
    if min(len(a), len(b)) > 4 and (row := _row(first)) and (other := _row(second)):
        total = _add_rows(row, other, top)
    else:
        total = _add_pairs(a, b)
        total = total if highest < top else {n: total[n] for n in total if n < top}
    if highest >= top:
        total[top] = max(0.0, 1 - sum(total.values()))
    # Rows leave out weightless outcomes; the two extremes keep them possible.
    total.setdefault(min(lowest, top), 0.0)
    total.setdefault(min(highest, top), 0.0)
    return Distribution(total)


@remembered(64)
def _row(numbers: Distribution[int]) -> tuple[int, list[float]] | None:
    """The lowest outcome and the weights from there up, unless they are too scattered."""
    weights = numbers.weights
    held = [outcome for outcome, weight in weights.items() if weight]
    low, high = min(held), max(held)
    if high - low > 4 * len(held):
        return None
    return low, list(map(weights.get, range(low, high + 1), repeat(0.0)))


def _add_rows(
    first: tuple[int, list[float]], second: tuple[int, list[float]], top: int
) -> dict[int, float]:
    (low, short), (other_low, long) = sorted((first, second), key=lambda row: len(row[1]))
    low, width, margin = low + other_low, len(short), [0.0] * (len(short) - 1)
    backwards, padded = short[::-1], margin + long + margin
    check_time()
    offsets = range(min(top - low, len(long) + width - 1))
    sums = [sumprod(backwards, padded[offset : offset + width]) for offset in offsets]
    return {outcome: weight for outcome, weight in enumerate(sums, low) if weight}


def _add_pairs(a: dict[int, float], b: dict[int, float]) -> dict[int, float]:
    if len(a) > len(b):
        a, b = b, a
    total: dict[int, float] = {}
    held = total.get
    for x, p in a.items():
        check_time()
        for y, q in b.items():
            total[x + y] = held(x + y, 0.0) + p * q
    return total
