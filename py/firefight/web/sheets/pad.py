"""Typing dice: a field for each roll, and a number pad that fills them in turn."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import htpy as h
from markupsafe import Markup

from ...chance import Answer, Asked, Die, Pool, Refused
from ...chance.pools import check_faces
from ...fight import whole_number
from ...fight.log import Face, faces_of
from ...fight.words import tidy
from .. import widgets, working
from ..form import Form

T = TypeVar("T")

LARGEST_TOTAL = 9999


def read_faces(pool: Pool, typed: str) -> tuple[int, ...]:
    """Faces with any separators, or none where every face is one digit."""
    text = tidy(typed)
    if len(text) > 1000 or not re.fullmatch(r"[\d ,.;+]*", text):
        raise Refused("Type each face as a number, such as 4 2 6.")
    one_digit = all(die.sides < 10 for die in pool.dice(()))
    faces = tuple(int(face[:6]) for face in re.findall(r"\d" if one_digit else r"\d+", text))
    check_faces(pool, faces)
    return faces


def _read_total(pool: Pool, typed: str) -> int | None:
    if not typed.strip():
        return None
    total = whole_number(typed, -LARGEST_TOTAL, LARGEST_TOTAL)
    if len(pool.totals) == 1:
        pool.given([total])
    return total


class Pad:
    """Add each roll with `ask`, then `draw` the keys."""

    def __init__(self, form: Form, by_faces: bool) -> None:
        self._form, self._by_faces = form, by_faces
        self._fields: dict[str, Die | None] = {}
        """Each field's name, with the die that it wants next."""
        self._pools: dict[str, Pool] = {}
        self.unfilled: list[str] = []

    def ask(self, name: str, asked: Asked) -> Answer | None:
        """None while the roll is missing, unfinished or unreadable."""
        form, pool, hint = self._form, asked.pool, asked.need and f"Needs {asked.need}."
        if self._by_faces and pool.dice(()):
            return self._faces(name, str(asked), hint, pool)
        read = partial(_read_total, pool)
        if len(pool.totals) == 1:
            blank = "Total" if pool.dice(()) else "Margin"
            totals = [
                self._field(f"{name}-0", str(asked), None, read, blank=blank, hint=hint, wide=True)
            ]
        else:
            form.add(
                h.p(".wide")[
                    h.b[str(asked)],
                    " ",
                    h.small[
                        hint, not self._fields and " Net counts: Failures and Banes are minus."
                    ],
                ]
            )
            with form.inside(lambda nodes: h.div(".totals.wide")[nodes]):
                totals = [
                    self._field(f"{name}-{n}", label, None, read, blank="0")
                    for n, label in enumerate(pool.totals)
                ]
        if all(total is None for total in totals):
            self.unfilled.append(f"{name}-0")
            return None
        numbers = tuple(total or 0 for total in totals)
        try:
            pool.given(numbers)
        except Refused as refusal:
            form.errors[f"{form.prefix}{name}-0"] = str(refusal)
            return None
        return Answer(numbers=numbers)

    def _field(self, name: str, label: str, default: T, parse: Callable[[str], T], **how: Any) -> T:
        self._fields[name] = None
        with self._form.inside(
            lambda nodes: h.div(
                class_=["typed", {"active": name == self.active, "wide": "wide" in how}]
            )[nodes]
        ):
            self._form.on(
                f"focus:{self._form.prefix}{name}", lambda _: self._form.setter("active")(name)
            )
            return self._form.parsed(
                name, label, default, parse, show=lambda _: "", keyboard="none", **how
            )

    def _faces(self, name: str, label: str, hint: str, pool: Pool) -> Answer | None:
        name += "-faces"
        faces = self._field(
            name,
            label,
            tuple[int, ...](),
            partial(read_faces, pool),
            hint=hint,
            wide=True,
            blank="Faces",
        )
        to_come = pool.dice(faces)[len(faces) :]
        shown = [*faces_of(pool, faces), *(Face(die.sides, 0, die.kind) for die in to_come)]
        prompt = to_come and h.small[f"Next: {to_come[0].name or f'a d{to_come[0].sides}'}"]
        self._form.add(h.div(".dice.wide")[Markup().join(map(working.die, shown)), prompt])
        self._pools[name] = pool
        if to_come:
            self._fields[name] = to_come[0]
            self.unfilled.append(name)
            return None
        return Answer(faces)

    @property
    def active(self) -> str:
        chosen = self._form.get("active")
        return chosen if chosen in self._fields else next(iter(self._fields), "")

    @property
    def wanted(self) -> str:
        """What the active field still lacks."""
        if (die := self._fields.get(self.active)) and self._form.get(self.active):
            return f"More faces are needed. Next: {die.name or f'a d{die.sides}'}."
        return "Type this roll, or leave it to the app."

    def move_to(self, name: str) -> str:
        """Make a field the active one, and give its selector."""
        self._form.setter("active")(name)
        return f'[name="{self._form.prefix}{name}"]'

    def draw(self, focus: Callable[[str], None]) -> h.Node:
        form, name = self._form, self.active
        typed, write, die = form.get(name), form.setter(name), self._fields.get(name)

        def press(key: str) -> None:
            if key == "back":
                write(
                    re.sub(r"\d+\s*$" if name in self._pools else r".$", "", typed, count=1)
                    if " " in typed
                    else typed[:-1]
                )
            elif key == "sign":
                write(typed[1:] if typed.startswith("-") else f"-{typed}")
            else:
                write(typed + key)
            focus(self.move_to(name))

        key = form.on("pad", press)
        back = widgets.button(key, "", "", "erase", "Delete the last digit", arg="back")
        if die and die.symbols:
            return h.div(".pad.symbols")[_symbol_keys(key, die), back]
        spaced = name in self._pools and all(d.sides < 10 for d in self._pools[name].dice(()))
        if spaced:
            sides = max(one.sides for one in self._pools[name].dice(()))
            faces = [widgets.button(key, str(face), arg=f"{face} ") for face in range(1, sides + 1)]
            return h.div(".pad.symbols")[faces, back]
        digits = [widgets.button(key, digit, arg=digit) for digit in "1234567890"]
        other = (
            widgets.button(key, "Next die", arg=" ")
            if name in self._pools
            else widgets.button(key, "±", name="Minus", arg="sign")
        )
        return h.div(".pad")[digits[:9], other, digits[9], back]


def _symbol_keys(key: str, die: Die) -> Sequence[h.Node]:
    first_with = {shows: die.symbols.index(shows) + 1 for shows in die.symbols}
    return [
        h.button(
            {"data-do": key, "data-arg": f"{face} "},
            type="button",
            aria_label=working.spoken(shows),
        )[
            working.die(Face(die.sides, face, die.kind, shows)),
            h.small[working.spoken(shows)],
        ]
        for shows, face in first_with.items()
    ]
