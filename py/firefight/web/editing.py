"""Editing lists, weapons and tables of figures, for any game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from ..chance import Mark
from ..fight import new_id, sentence
from ..fight.lookup import Rows, read_rows, write_rows
from ..fight.parcel import Kept
from . import widgets
from .form import Form
from .picking import weapon_presets
from .widgets import Pick

if TYPE_CHECKING:
    from .app import App

T = TypeVar("T")

_MOST_ITEMS = 40


def keep(app: "App", kind: Any, value: Any) -> None:
    """Put a combatant or weapon in the library, in place of any of the same name."""
    session = app.session
    old = next((k for k in session.library if (k.kind, k.value.name) == (kind, value.name)), None)
    kept = Kept(old.id if old else new_id(), app.screens.game.key, kind, value)
    session.shelf.keep(kept)
    session.library = (*(k for k in session.library if k is not old), kept)
    app.say(f"{value.name} is {'updated in' if old else 'now in'} your library.")


def edit_list(
    form: Form,
    thing: str,
    items: Sequence[T],
    choices: Mapping[str, T],
    edit: Callable[[Form, T], T],
    title: Callable[[T], str],
    extra: Callable[[T], None] | None = None,
    samples: Collection[str] = (),
) -> tuple[T, ...]:
    """Edit, add and remove. The draft lists each item as its old place or its preset's name."""
    write, edited = form.setter(thing), []
    slots = form.get(thing, "\n".join(map(str, range(len(items))))).split("\n")
    sources = {str(place): item for place, item in enumerate(items)} | {
        f"+{name}": item for name, item in choices.items()
    }
    for place, slot in enumerate(slots):
        if slot not in sources:
            continue
        with (
            form.under(f"{thing}{place}"),
            form.fold(title(sources[slot]), key="item", count=False, is_open=slot[0] == "+"),
        ):
            edited.append(edit(form, sources[slot]))
            with form.row():
                if extra:
                    extra(edited[-1])
                form.button(
                    f"Remove this {thing}",
                    partial(write, "\n".join([*slots[:place], "-", *slots[place + 1 :]])),
                    "quiet",
                )
    if len(edited) < _MOST_ITEMS:
        key = f"{form.prefix}add-{thing}"
        form.on(
            f"set:{key}", lambda name: name in choices and write("\n".join([*slots, f"+{name}"]))
        )
        picks = (
            ("", Pick("Choose…")),
            *((name, Pick(name, "sample" * (name in samples))) for name in choices),
        )
        form.add(widgets.menu(widgets.Caption(key, f"Add a {thing}"), picks, "", True))
    return tuple(edited)


def edit_weapons(
    app: "App", form: Form, weapons: Sequence[T], edit: Callable[[Form, T], T]
) -> tuple[T, ...]:
    def library_button(weapon: T) -> None:
        form.button(
            "Keep this weapon in my library",
            partial(keep, app, "weapon", weapon),
            disabled=bool(form.errors),
        )

    return edit_list(
        form,
        "weapon",
        weapons,
        weapon_presets(app),
        edit,
        attrgetter("name"),
        library_button,
        app.screens.samples,
    )


def edit_rows(
    form: Form,
    name: str,
    label: str,
    rows: Rows,
    hint: str,
    mark: Mark,
    *,
    highest: int | None = 100,
    check: Callable[[Rows], Rows] = tuple,
) -> Rows:
    def parse(typed: str) -> Rows:
        return check(read_rows(typed, highest))

    return form.parsed(
        name, label, rows, parse, show=write_rows, rows=min(12, len(rows) + 1), hint=hint, mark=mark
    )


def edit_numbers(form: Form, name: str, numbers: T, low: int, high: int) -> T:
    """A field for each number of a NamedTuple, labelled with its name."""
    named: dict[str, int] = numbers._asdict()  # type: ignore[attr-defined]
    with form.under(name):
        return type(numbers)(
            *(
                form.number(key, sentence(key.replace("_", " ")), n, low, high)
                for key, n in named.items()
            )
        )
