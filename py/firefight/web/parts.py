"""Pieces of forms that every game uses: picking combatants, and editing lists and weapons."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

import htpy as h

from ..chance import Mark, Refused
from ..fight import Action, Combatant, Edit, new_id, roster, sentence
from ..fight.lookup import Rows, read_rows, write_rows
from ..fight.parcel import Kept
from . import widgets
from .form import Form
from .widgets import Pick

if TYPE_CHECKING:
    from .app import App

T = TypeVar("T")

GUEST = "guest"
UNKNOWN = "unknown"
_MOST_CHIPS = 20
_MOST_ITEMS = 40


def confirm(app: "App", form: Form, label: str, run: Callable[[], object]) -> None:
    """A sheet's main button. It closes the sheet, unless something is wrong."""

    def checked() -> None:
        if form.errors:
            app.host.reveal("#sheet .error")
            raise Refused(next(iter(form.errors.values())))
        run()
        app.close()

    form.footer.append(form.make_button(label, checked, "primary"))


def offer(app: "App", form: Form, label: str, action: Action, **how: Any) -> None:
    form.button(label, partial(app.act, action), **how)


def offer_edit(
    app: "App", form: Form, label: str, one: Combatant[Any], change: Callable[[], Any], **how: Any
) -> None:
    """A button that gives a combatant the sheet that `change` returns."""

    def run() -> None:
        app.act(
            Edit(
                f"{one.name}: {label[0].lower()}{label[1:]}", app.fight.with_sheet(one.id, change())
            )
        )

    form.button(label, run, **how)


def roster_picks(app: "App", leave_out: Sequence[str] = ()) -> dict[str, Pick]:
    is_down = app.screens.game.is_down
    return {
        one.id: Pick(one.name, "down" * (down := is_down(one.sheet)), down)
        for one in app.fight.combatants
        if one.id not in leave_out
    }


def foes(app: "App", side: str, leave_out: Sequence[str] = ()) -> list[str]:
    """Those still standing on other sides."""
    is_down = app.screens.game.is_down
    return [
        one.id
        for one in app.fight.combatants
        if one.id not in leave_out and (not side or one.side != side) and not is_down(one.sheet)
    ]


def pick(
    app: "App",
    form: Form,
    role: str,
    label: str,
    default: str,
    *,
    leave_out: Sequence[str] = (),
    unknown: bool = False,
) -> str:
    """A roster id, `GUEST` or `UNKNOWN`. A new pick forgets what was typed under the role."""
    options = roster_picks(app, leave_out)
    if not options and not unknown:
        form.slot(role)
        return GUEST
    options[GUEST] = Pick("Someone else" if options else "Known")
    if unknown:
        options[UNKNOWN] = Pick("Unknown")
    menu = len(options) > _MOST_CHIPS
    return form.choice(
        role, label, options, default or GUEST, menu=menu, wide=True, clears=[f"{role}."]
    )


def pick_kind(form: Form, **others: str) -> str:
    kinds = {"shot": "Attack", **others, "hit": "Already hit", "damage": "Apply damage"}
    with form.switcher():
        return form.choice("kind", "What happens", kinds, "shot")


def _at_top(app: "App", form: Form) -> AbstractContextManager[None]:
    """With a roster, the two picks are most of an attack, so they sit together."""
    return form.pinned() if app.fight.combatants else nullcontext()


def attacker(app: "App", form: Form, preset: str) -> Combatant[Any]:
    """Whoever is picked; until then, the one whose turn it is."""
    acting = roster.whose_turn(app.screens.game, app.fight)
    with _at_top(app, form):
        id = pick(app, form, "attacker", "Who attacks", acting.id if acting else "")
    with form.under("attacker"):
        return cast(app, form, id, "attacker", preset)


def target(
    app: "App", form: Form, by: Combatant[Any] | None, preset: str, *, unknown: bool = True
) -> Combatant[Any] | None:
    """Whoever is picked; until then, the first foe standing. None is a target unknown."""
    own = [by.id] if by else []
    default = next(iter(foes(app, by.side if by else "", own) or roster_picks(app, own)), "")
    label = "Who is attacked" if app.fight.combatants else "The target's numbers are"
    with _at_top(app, form):
        id = pick(app, form, "target", label, default, leave_out=own, unknown=unknown)
    if id == UNKNOWN:
        form.say("You get the roll, the hits and their raw damage, and the ammunition is spent.")
        return None
    with form.under("target"):
        return cast(app, form, id, "target", preset)


def acting_side(app: "App") -> list[str]:
    """Those still standing on the side whose turn it is."""
    game, acting = app.screens.game, roster.whose_turn(app.screens.game, app.fight)
    side = acting.side if acting else ""
    return [
        one.id for one in app.fight.combatants if one.side == side and not game.is_down(one.sheet)
    ]


def pick_several(
    app: "App",
    form: Form,
    name: str,
    label: str,
    default: Sequence[str],
    *,
    leave_out: Sequence[str] = (),
) -> list[Combatant[Any]]:
    """Ticks, with a button for each side that ticks all of it who are standing."""
    options, write = roster_picks(app, leave_out), form.setter(name)
    sides: dict[str, list[str]] = {}
    for one in app.fight.combatants:
        if one.id in options and one.side and not options[one.id].faded:
            sides.setdefault(one.side, []).append(one.id)
    ticked = form.several(name, label, options, default)
    with form.under(name), form.row():
        for side, ids in sides.items():
            form.button(f"All {side}", partial(write, ",".join(ids)), "quiet", once=False)
        form.button("None", partial(write, ""), "quiet", once=False)
    return [one for one in app.fight.combatants if one.id in ticked]


def presets(app: "App") -> dict[str, Combatant[Any]]:
    """The game's presets and the user's own, by name."""
    own = {kept.value.name: kept.value for kept in app.session.library if kept.kind == "combatant"}
    return {
        name: Combatant("", name, sheet, side)
        for name, (side, sheet) in app.screens.presets.items()
    } | own


def weapon_presets(app: "App") -> dict[str, Any]:
    own = [kept.value for kept in app.session.library if kept.kind == "weapon"]
    return {weapon.name: weapon for weapon in (*app.screens.weapons, *own)}


def cast(app: "App", form: Form, id: str, role: str, preset: str) -> Combatant[Any]:
    """The roster's combatant with its status, or else a guest made from a preset.

    Call it under the role's prefix. Each combatant's typed numbers should go under their id, so
    that they never pass to whoever is picked next.
    """
    if one := app.fight.find(id):
        status = widgets.badges(tuple(app.screens.status(app.fight, one)))
        form.add(h.div(".wide")[h.b[one.name], " ", status])
        return one
    known = presets(app)
    name = form.choice(
        "preset",
        f"{role.capitalize()} preset",
        {name: name for name in known},
        preset,
        menu=True,
        clears=[f"{GUEST}-"],
    )
    return known[name]._replace(id=f"{GUEST}-{role}", own_dice=False)


def pick_weapon(app: "App", form: Form, one: Combatant[Any]) -> tuple[Combatant[Any], int]:
    """The index of the weapon in hand. A guest may take any preset, which joins their sheet."""
    held = one.sheet.weapons
    if not app.fight.find(one.id):
        known = {weapon.name: weapon for weapon in held} | {
            n: w for n, w in weapon_presets(app).items() if all(n != own.name for own in held)
        }
        name = form.choice(
            "weapon",
            "Weapon",
            {n: n for n in known},
            next(iter(known)),
            menu=True,
            clears=["weapon."],
        )
        return one._replace(sheet=one.sheet._replace(weapons=(known[name],))), 0
    if len(held) < 2:
        form.slot("weapon")
        return one, 0
    return one, form.choice(
        "weapon", "Weapon", dict(enumerate(w.name for w in held)), 0, clears=["weapon."]
    )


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
        picks = (("", Pick("Choose…")), *((name, Pick(name)) for name in choices))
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
        form, "weapon", weapons, weapon_presets(app), edit, attrgetter("name"), library_button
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
