"""Picking combatants and weapons on an attack form, from the roster or from presets."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any

import htpy as h

from ..fight import Combatant, roster
from . import widgets
from .form import Form, forget
from .widgets import Pick

if TYPE_CHECKING:
    from .app import App


GUEST = "guest"
UNKNOWN = "unknown"
_MOST_CHIPS = 20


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
    return form.into(form.pinned) if app.fight.combatants else nullcontext()


def attacker(app: "App", form: Form, preset: str) -> Combatant[Any]:
    """Whoever is picked; until then, the one whose turn it is."""
    acting = roster.whose_turn(app.screens.game, app.fight)
    with _at_top(app, form):
        id = pick(app, form, "attacker", "Who attacks", acting.id if acting else "")
    key, aimed = f"set:{form.prefix}attacker", f"{form.prefix}target"
    change = form.handlers[key].run

    def change_sides(id: str) -> None:
        change(id)
        new, target = app.fight.find(id), app.fight.find(form.draft.get(aimed, ""))
        if new and target and (new is target or (new.side and new.side == target.side)):
            forget(form.draft, aimed)

    form.on(key, change_sides)
    with form.under("attacker"):
        return cast(app, form, id, "attacker", preset)


def target(
    app: "App", form: Form, by: Combatant[Any] | None, preset: str, *, unknown: bool = True
) -> Combatant[Any] | None:
    """Whoever is picked; until then, the first foe standing. None is a target unknown."""
    own, side = ([by.id], by.side) if by else ([], "")
    others = [
        one.id
        for one in app.fight.combatants
        if one.id not in own and (not side or one.side != side)
    ]
    default = next(iter(foes(app, side, own) or others), "")
    label = "Who is attacked" if app.fight.combatants else "The target's numbers are"
    with _at_top(app, form):
        id = pick(app, form, "target", label, default, leave_out=own, unknown=unknown)
        if one := app.fight.find(id):
            warn_of(app, form, one, side if by and app.fight.find(by.id) else "")
    if id == UNKNOWN:
        form.say("You get the roll, the hits and their raw damage, and the ammunition is spent.")
        return None
    with form.under("target"):
        return cast(app, form, id, "target", preset)


def warn_of(app: "App", form: Form, target: Combatant[Any], side: str) -> None:
    if app.screens.game.is_down(target.sheet):
        form.warn(f"{target.name} is already down.")
    elif side and target.side == side:
        form.warn(f"{target.name} is on the same side.")


def preset_picks(app: "App", names: Iterable[str]) -> dict[str, Pick]:
    return {name: Pick(name, "sample" * (name in app.screens.samples)) for name in names}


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
        preset_picks(app, known),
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
            preset_picks(app, known),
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
