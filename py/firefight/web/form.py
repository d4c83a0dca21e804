"""Forms that draw and read in one pass.

Each call adds a field and returns its value: what the user typed, or else the default. The draft
holds only what was typed, as typed. A field that cannot be read gives its default and an error.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import htpy as h

from ..chance import Mark, Refused
from ..fight import sentence, whole_number
from ..fight.model import LONGEST_NAME
from . import widgets
from .widgets import Caption, Pick

T = TypeVar("T")

Options = Mapping[T, str | Pick] | Iterable[T]


class Incomplete(Refused):
    """Not a fault: the form is waiting for something."""


class Handler(NamedTuple):
    """`once` marks a button that a double tap must not fire twice."""

    run: Callable[[str], object]
    once: bool = False


class Form:
    def __init__(
        self, draft: dict[str, str], prefix: str = "", handlers: dict[str, Handler] | None = None
    ) -> None:
        self.draft, self.prefix = draft, prefix
        self.handlers = {} if handlers is None else handlers
        self.on_show = handlers is not None
        """False for a form that is only being read, which can skip what it would merely show."""
        self.errors: dict[str, str] = {}
        self.picked: dict[str, str] = {}
        """What every choice came to, defaults included."""
        self.nodes: list[h.Node] = []
        self.footer: list[h.Node] = []
        self.remedies: list[h.Node] = []
        self.pinned: list[h.Node] = []
        """What goes `into` the top of the form."""
        self.names: list[str] = []
        self._changed = 0

    # Layout

    def add(self, *nodes: h.Node) -> None:
        self.nodes.extend(nodes)

    def say(self, words: str, mark: Mark = "") -> None:
        self.add(h.p(".hint.wide")[words, " ", widgets.mark(mark)])

    @contextmanager
    def under(self, prefix: str) -> Iterator[None]:
        outer, self.prefix = self.prefix, f"{self.prefix}{prefix}."
        try:
            yield
        finally:
            self.prefix = outer

    def inside(self, wrap: Callable[[list[h.Node]], h.Node]) -> Any:
        inner: list[h.Node] = []
        self.add(lambda: wrap(inner))
        return self.into(inner)

    def card(self, title: str) -> Any:
        return self.inside(lambda nodes: h.div(".card")[h.h2[title], h.div(".fields")[nodes]])

    def switcher(self) -> Any:
        """For the chips that choose between a tab's forms. Whatever is pinned follows them."""
        return self.inside(
            lambda nodes: [
                h.div(".switcher")[nodes],
                self.pinned and h.div(".card.fields")[self.pinned],
            ]
        )

    @contextmanager
    def into(self, place: list[h.Node]) -> Iterator[None]:
        """Fields that are read here and shown elsewhere."""
        outer, self.nodes = self.nodes, place
        try:
            yield
        finally:
            self.nodes = outer

    def warn(self, words: str) -> None:
        self.add(h.p(".warn.wide")[words])

    @contextmanager
    def remedy(self) -> Iterator[None]:
        """A row of buttons that would lift a rule's objection. The refusal offers them too."""
        with self.row():
            yield
            self.remedies += self.nodes

    def gap(self) -> None:
        """Leave the rest of this line empty, so that the next two fields sit side by side."""
        self.add(h.span(".gap"))

    def item(self, name: str, about: h.Node) -> Any:
        """A line in a list, with buttons at its end."""
        words = h.span[h.b[name], " ", h.small[about]]
        return self.inside(lambda nodes: h.div(".item.wide")[words, nodes])

    def row(self) -> Any:
        return self.inside(lambda nodes: nodes and h.div(".buttons.wide")[nodes])

    @contextmanager
    def fold(
        self, title: str, *, key: str = "", count: bool = True, is_open: bool = False
    ) -> Iterator[None]:
        """Folded away, with a count of the fields in use. An error inside opens it."""
        name = f"{self.prefix}open-{key or title}"
        first, changed = len(self.names), self._changed
        is_open = self.draft.get(name, "yes" if is_open else "") == "yes"
        self.on(name, lambda _: self.draft.update({name: "" if is_open else "yes"}))

        def wrap(nodes: list[h.Node]) -> h.Node:
            shown = is_open or any(field in self.errors for field in held)
            label = f"{title} · {in_use} in use" if count and in_use else title
            head = widgets.button(name, label, "fold-head", "down", expanded=shown)
            return h.div(".fold.wide")[head, shown and h.div(".fields")[nodes]]

        with self.inside(wrap):
            try:
                yield
            finally:
                held, in_use = self.names[first:], self._changed - changed

    # Buttons

    def on(self, key: str, run: Callable[[str], object], *, once: bool = False) -> str:
        self.handlers[key] = Handler(run, once)
        return key

    def make_button(
        self,
        label: str,
        run: Callable[[], object],
        look: str = "",
        *,
        picture: str = "",
        name: str = "",
        key: str = "",
        once: bool = True,
        disabled: bool = False,
    ) -> h.Node:
        key = self.prefix + (key or name or label)
        while key in self.handlers:
            key += "+"
        self.on(key, lambda _: run(), once=once)
        return widgets.button(key, label, look, picture, name, disabled=disabled)

    def button(self, label: str, run: Callable[[], object], look: str = "", **how: Any) -> None:
        self.add(self.make_button(label, run, look, **how))

    # The draft

    def get(self, name: str, default: str = "") -> str:
        return self.draft.get(self.prefix + name, default)

    def setter(self, name: str) -> Callable[[str], None]:
        """Sets a draft value later, when the prefix may have moved on."""
        key = self.prefix + name
        return lambda value: self.draft.update({key: value})

    def refuse(self, refusal: Refused) -> bool:
        """Show a rule's refusal beside its field, if this form has that field."""
        for name in self.names if refusal.field else ():
            if name.endswith(f".{refusal.field}"):
                self.errors.setdefault(name, str(refusal))
                return True
        return False

    def _field(
        self,
        caption: Caption,
        default: str,
        draw: Callable[[Caption, str], h.Node],
        clears: Iterable[str] = (),
    ) -> str:
        name = self.prefix + caption.name
        typed = self.draft.get(name, default)
        stale = tuple(self.prefix + prefix for prefix in clears)

        def change(value: str) -> None:
            forget(self.draft, *stale)
            self.draft[name] = value

        self.on(f"set:{name}", change)
        self.names.append(name)
        self.add(lambda: draw(caption._replace(name=name, error=self.errors.get(name, "")), typed))
        return typed

    def slot(self, name: str) -> None:
        """A place for refusals about something that is not a field, such as the grid."""
        self._field(
            Caption(name, ""),
            "",
            lambda c, _: c.error and h.p(".error.wide", role="alert")[c.error],
        )

    # Fields

    def parsed(
        self,
        name: str,
        label: str,
        default: T,
        parse: Callable[[str], T],
        *,
        show: Callable[[T], str] = str,
        step: Callable[[T, int], T] | None = None,
        hint: str = "",
        mark: Mark = "",
        keyboard: str = "text",
        blank: str = "",
        wide: bool = False,
        rows: int = 0,
        clears: Iterable[str] = (),
    ) -> T:
        def draw(caption: Caption, typed: str) -> h.Node:
            if rows:
                return widgets.text_area(caption, typed, rows, False)
            return widgets.text_box(caption, typed, keyboard, bool(step), blank, wide)

        usual, value = show(default), default
        typed = self._field(Caption(name, label, hint, mark), usual, draw, clears)
        if typed != usual:
            try:
                value = parse(typed)
            except Refused as refusal:
                self.errors[self.prefix + name] = str(refusal)
        self._changed += value != default
        if step:
            write = self.setter(name)
            self.on(f"step:{self.prefix}{name}", lambda by: write(show(step(value, int(by)))))
        return value

    def number(
        self,
        name: str,
        label: str,
        default: int,
        low: int = 0,
        high: int = 999,
        *,
        by: int = 1,
        **how: Any,
    ) -> int:
        return self.parsed(
            name,
            label,
            default,
            lambda typed: whole_number(typed, low, high),
            step=lambda value, sign: max(low, min(high, value + sign * by)),
            # Phones' number pads have no minus sign.
            keyboard="numeric" if low >= 0 else "text",
            **how,
        )

    def maybe_number(
        self, name: str, label: str, default: int | None, low: int, high: int, **how: Any
    ) -> int | None:
        return self.parsed(
            name,
            label,
            default,
            lambda typed: whole_number(typed, low, high) if typed.strip() else None,
            show=lambda value: "" if value is None else str(value),
            keyboard="numeric" if low >= 0 else "text",
            **how,
        )

    def text(self, name: str, label: str, default: str, *, needed: bool = True, **how: Any) -> str:
        def parse(typed: str) -> str:
            words = " ".join(typed.split())
            if needed and not words:
                raise Refused("Type a name.")
            if len(words) > LONGEST_NAME:
                raise Refused(f"Use at most {LONGEST_NAME} characters.")
            return words

        return self.parsed(name, label, default, parse, **how)

    def toggle(
        self,
        name: str,
        label: str,
        default: bool = False,
        *,
        hint: str = "",
        mark: Mark = "",
        clears: Iterable[str] = (),
    ) -> bool:
        caption = Caption(name, label, hint, mark)
        on = bool(
            self._field(
                caption, "yes" * default, lambda c, typed: widgets.switch(c, bool(typed)), clears
            )
        )
        self._changed += on != default
        return on

    def choice(
        self,
        name: str,
        label: str,
        options: Options[T],
        default: T,
        *,
        menu: bool = False,
        wide: bool = False,
        hint: str = "",
        mark: Mark = "",
        clears: Iterable[str] = (),
    ) -> T:
        """Chips, or a `menu`. Changing it forgets what was typed under the prefixes it `clears`."""
        values, picks = _picks(options)

        def draw(caption: Caption, _: str) -> h.Node:
            if menu:
                return widgets.menu(caption, picks, str(value), wide)
            return widgets.chips(caption, picks, (str(value),), False)

        usual = values.get(str(default), next(iter(values.values())))
        value = values.get(self._field(Caption(name, label, hint, mark), "\0", draw, clears), usual)
        self._changed += value != usual
        self.picked[self.prefix + name] = str(value)
        return value

    def several(
        self,
        name: str,
        label: str,
        options: Options[T],
        default: Iterable[T],
        *,
        hint: str = "",
        mark: Mark = "",
    ) -> tuple[T, ...]:
        values, picks = _picks(options)
        typed = self._field(
            Caption(name, label, hint, mark),
            ",".join(map(str, default)),
            lambda caption, typed: widgets.chips(caption, picks, tuple(typed.split(",")), True),
        )
        self.picked[self.prefix + name] = typed
        self._changed += typed != ",".join(map(str, default))
        ticked = set(typed.split(","))
        return tuple(value for key, value in values.items() if key in ticked)


def _picks(options: Options[T]) -> tuple[dict[str, T], widgets.Picks]:
    if not isinstance(options, Mapping):
        options = {value: sentence(str(value)) for value in options}
    picks = ((str(v), Pick(pick) if isinstance(pick, str) else pick) for v, pick in options.items())
    return {str(value): value for value in options}, tuple(picks)


def forget(draft: dict[str, str], *prefixes: str) -> None:
    for name in [name for name in draft if name.startswith(prefixes)]:
        del draft[name]
