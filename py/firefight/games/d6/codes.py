"""Die codes, such as 4D+2."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...chance import Mark, Refused
from ...fight.words import tidy

MOST_DICE = 50


class Code(NamedTuple):
    """Held in pips, since three pips make a die."""

    pips: int = 0

    @property
    def dice(self) -> int:
        return max(0, self.pips) // 3

    def plus(self, other: "Code") -> "Code":
        return Code(self.pips + other.pips)

    def __neg__(self) -> "Code":
        return Code(-self.pips)

    def __str__(self) -> str:
        pips = max(0, self.pips) % 3
        return f"{self.dice}D+{pips}" if pips else f"{self.dice}D"

    @property
    def signed(self) -> str:
        size = Code(abs(self.pips))
        amount = str(size) if size.dice else f"{size.pips} pip{'s' * (size.pips != 1)}"
        return ("\N{MINUS SIGN}" if self.pips < 0 else "+") + amount


def D(dice: int, pips: int = 0) -> Code:  # noqa: N802 - as the rulebook writes it
    return Code(3 * dice + pips)


NONE = D(0)


def code(typed: str) -> Code:
    """Read a die code as people type it: `4d+2`, `4D6 + 2`, ` 4 D `, `4`, or `+2` for pips."""
    if pips := re.fullmatch(r"\+ ?(\d{1,2})", tidy(typed)):
        return Code(int(pips[1]))
    found = re.fullmatch(r"([+-]?) ?(\d{1,6}) ?(?:d ?6?)? ?(?:([+-]) ?(\d{1,6}))?", tidy(typed))
    if not found:
        raise Refused("That is not a die code. Type one like 4D or 4D+2.")
    read = D(int(found[1] + found[2]), int(found[3] + found[4]) if found[3] else 0)
    if read.pips < 0:
        raise Refused("That is less than no dice. Type 0D or more.")
    return within_limit(read)


def within_limit(pool: Code, field: str = "") -> Code:
    if pool.dice > MOST_DICE:
        raise Refused(f"That makes a pool of {pool}. The most is {MOST_DICE} dice.", field)
    return pool


class Modifier(NamedTuple):
    amount: Code
    name: str
    mark: Mark = "base"

    def __str__(self) -> str:
        return f"{self.amount.signed} {self.name}"


class Tally(NamedTuple):
    """A pool with the name of everything that went into it."""

    name: str
    start: Code
    modifiers: tuple[Modifier, ...] = ()

    def plus(self, modifiers: Iterable[Modifier]) -> "Tally":
        added = tuple(modifier for modifier in modifiers if modifier.amount.pips)
        return self._replace(modifiers=self.modifiers + added)

    @property
    def code(self) -> Code:
        return Code(self.start.pips + sum(modifier.amount.pips for modifier in self.modifiers))

    def __str__(self) -> str:
        terms = ", ".join([f"{self.name} {self.start}", *map(str, self.modifiers)])
        return f"{terms}: {self.code}" if self.modifiers else terms
