"""How a character stands, and what they can do besides attack."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, get_args

import htpy as h

from ....chance import Refused
from ....fight import Combatant, counted, sentence
from ....fight.action import Attempt
from ....games.equestria import defences, mfd
from ....games.equestria.characters import (
    ACTIONS,
    LOCATIONS,
    Character,
    EquestriaFight,
    act,
    state_of,
)
from ....games.equestria.deeds import Defend, Reload, StandUp, Way
from ....games.equestria.defences import Defence, Means
from ...buttons import offer, offer_edit
from ...form import Form
from ...widgets import Badge, option

if TYPE_CHECKING:
    from ...app import App

Pony = Combatant[Character]

_WAYS: dict[Way, str] = {"action": "Reload", "fill": "Fill a magazine", "SATS": "Reload in SATS"}


def status(fight: EquestriaFight, one: Pony) -> Iterator[Badge]:
    sheet, endurance = one.sheet, one.sheet.attributes.endurance
    if sheet.dead:
        yield Badge("Dead", 3)
        return
    left = max(0, ACTIONS - sheet.actions_spent)
    yield Badge(f"{counted(left, 'action')} left" if left else "No actions left")
    yield Badge(f"AP {sheet.points}/{sheet.point_pool}")
    if sheet.dodge is not None:
        yield Badge(f"Dodging: {mfd.needed(sheet.dodge)}", 1)
    states = ["In SATS"] * sheet.in_sats + ["Prone"] * sheet.prone
    states += [f"{sheet.concealment}% concealed"] * bool(sheet.concealment)
    states += [f"Out of {other.name}'s sight" for id in sheet.barred if (other := fight.find(id))]
    yield from (Badge(state, 1) for state in states)
    for location, wounds in zip(LOCATIONS, sheet.wounds, strict=True):
        if wounds:
            state = state_of(wounds, endurance)
            yield Badge(
                f"{sentence(location)} {wounds}/{endurance} {state}".strip(), 2 + bool(state)
            )
    for weapon in sheet.weapons:
        if weapon.reload != "none":
            yield Badge(f"{weapon.name} {weapon.loaded}/{weapon.capacity}", 2 * (not weapon.loaded))


def reloads(app: "App", form: Form, one: Pony, index: int) -> None:
    """Each way of reloading, with what it costs and loads."""
    weapon, fight = one.sheet.weapons[index], app.fight.put(one)
    spares = ", ".join(map(str, weapon.spares)) or "none"
    magazines = (
        f" Spare magazines: {spares}." * weapon.takes_magazines
        + " Its own is out." * weapon.magazine_out
    )
    form.say(
        f"{sentence(weapon.reload)}:  "
        f"{weapon.loaded} of {weapon.capacity} loaded, {weapon.loose} loose.{magazines}"
    )
    refusals = []
    for way in get_args(Way):
        if (way == "fill" and not weapon.takes_magazines) or (way == "SATS" and weapon.autoloader):
            continue
        action = Reload(one.id, index, way)
        try:
            preview = action.preview(fight)
        except Refused as refusal:
            refusals.append(str(refusal))
            continue
        attempt = Attempt(action, (one,))
        key = form.on(f"{form.prefix}reload {index} {way}", partial(_act, app, attempt), once=True)
        form.add(option(key, "", _WAYS[way], preview))
    if refusals:
        form.say(" ".join(dict.fromkeys(refusals)))


def _act(app: "App", attempt: Attempt, _: str) -> None:
    app.act(attempt)


def stand_up(app: "App", form: Form, one: Pony) -> None:
    sheet = one.sheet
    means: list[Means] = defences.ways_to_dodge(sheet)
    means += ["magic"] if sheet.rank("magic") else []
    for one_means in means:
        needed = mfd.target(sheet.base(one_means), mfd.THREE_QUARTERS)
        offer(app, form, f"Spring up by {one_means} ({needed}%)", StandUp(one.id, one_means))
    offer(app, form, "Stand up, for an action", StandUp(one.id))


def deeds(app: "App", form: Form, one: Pony) -> None:
    sheet = one.sheet
    with form.row():
        if sheet.prone:
            stand_up(app, form, one)
        else:
            for means in defences.ways_to_dodge(sheet):
                offer(
                    app,
                    form,
                    "Dodge now" + f", by {means}" * (means != "agility"),
                    Defend(one.id, Defence("dodge", means)),
                )
            offer(app, form, "Go prone", Defend(one.id, Defence("prone")))
        offer_edit(app, form, "Spend an action", one, lambda: act(sheet))
        if sheet.in_sats:
            offer_edit(app, form, "Leave SATS", one, lambda: sheet._replace(in_sats=False))
        if sheet.concealment:
            offer_edit(app, form, "Leave cover", one, lambda: sheet._replace(concealment=0))
        if any(sheet.wounds):
            offer_edit(
                app, form, "Heal fully", one, lambda: sheet._replace(wounds=Character().wounds)
            )
    with form.fold("Take cover now", count=False):
        concealment = form.number("concealment", "Its concealment, %", 25, 0, 100, by=25, wide=True)
        with form.row():
            offer(
                app, form, "Dive for it", Defend(one.id, Defence("cover", concealment=concealment))
            )
    for index, weapon in enumerate(sheet.weapons):
        if weapon.reload != "none":
            form.add(h.h3(".wide")[weapon.name])
            reloads(app, form, one, index)
