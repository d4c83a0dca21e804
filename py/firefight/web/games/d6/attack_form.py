"""One shooter's attack."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from ....chance import Refused
from ....fight import counted
from ....fight.model import MOST_COMBATANTS
from ....games.d6 import heat, orders
from ....games.d6.attack import Attack, Dodge
from ....games.d6.attack_odds import attack_odds
from ....games.d6.characters import actions_with
from ....games.d6.codes import NONE
from ....games.d6.difficulty import RANGES, range_at, range_number
from ....games.d6.orders import Order
from ....games.d6.settings import Mode, Settings
from ....games.d6.spray import ARCS
from ....games.d6.weapons import MOST_ROUNDS, Weapon, fires
from ... import picking
from ...form import Form
from ...screens import Plan, Way, later
from ...widgets import Pick
from . import fields
from .fields import Person, die_code
from .status import urgent

if TYPE_CHECKING:
    from ...app import App

MODE_NAMES: dict[Mode, str] = {
    "single": "Single shot",
    "burst": "Burst",
    "full auto": "Full auto",
    "suppress": "Suppressive fire",
    "spray": "Spray",
    "repeater burst": "Repeater burst",
    "sweep": "Repeater sweep",
}
AT_GROUPS = ("spray", "sweep")
_OTHER_FORMS = {
    "volley": later(f"{__package__}.volley_form", "fill"),
    "hit": later(f"{__package__}.damage_form", "already_hit"),
    "damage": later(f"{__package__}.damage_form", "apply_damage"),
}


def fill(app: "App", form: Form) -> Plan:
    kind = picking.pick_kind(form, **({"volley": "Volley"} if app.fight.combatants[1:] else {}))
    form_of: Callable[[App, Form], Plan] = _OTHER_FORMS.get(kind, _shot)
    return form_of(app, form)


def pick_mode(form: Form, weapon: Weapon, settings: Settings, *, alone: bool = True) -> Mode:
    """In a volley each shooter has one target, and a menu in place of chips."""
    offered = [
        m for m in settings.attacks if m != "suppress" and (alone or m not in AT_GROUPS)
    ] or ["single"]
    legal = [mode for mode in offered if fires(weapon, mode)]
    usual = next(
        (m for m in ("burst", "repeater burst", "full auto", *legal) if m in legal), offered[0]
    )
    options = {mode: Pick(MODE_NAMES[mode], faded=mode not in legal) for mode in offered}
    return form.choice("weapon.mode", "How to fire", options, usual, menu=not alone)


def shooter_card(app: "App", form: Form, *, aims: bool = True) -> tuple[Person, int]:
    shooter = picking.attacker(app, form, "Rebel")
    with form.under(f"attacker.{shooter.id}"):
        return fields.armed(app, form, shooter, aims=aims)


def _shot(app: "App", form: Form) -> Plan:
    settings: Settings = app.fight.settings
    with form.card("Attacker"):
        shooter, index = shooter_card(app, form)
        with form.under(f"attacker.{shooter.id}"):
            own = form.prefix
            weapon = shooter.sheet.weapons[index] if shooter.sheet.weapons else Weapon()
            order = Order(shooter.id, (), pick_mode(form, weapon, settings), index)
            order, weapon = _volume(form, order, shooter, weapon)
            if shooter.sheet.weapons:
                shooter = shooter._replace(sheet=shooter.sheet.with_weapon(index, weapon))
            shooter = fields.guest_state(app, form, shooter, scale=False)
            urgent(app, form, shooter, index, orders.shots_spent(order, weapon))
    with form.card("Targets" if order.mode in AT_GROUPS else "Target"):
        targets = (_group if order.mode in AT_GROUPS else target_fields)(
            app, form, shooter, weapon.slugs
        )
        order = order._replace(targets=tuple(one.id for one in targets))
        dodges, together = dodge_fields(form, targets)
    with form.card("Range and cover"):
        order = situation(form, order, weapon, settings)
    if order.mode in AT_GROUPS and not targets:
        raise Refused("Tick everyone in the arc, friend or foe.", "targets")
    shots = orders.shots_spent(order, shooter.sheet.weapon(index))
    others = order.actions - orders.attack_rolls(order) if f"{own}actions" in form.draft else None
    owed = heat.cooling_for(weapon, weapon.heat.shots + shots)
    cost = counted(shots, "shot") + (f", {counted(owed, 'round')} of cooling" if owed else "")
    return Plan(
        Attack((order,), dodges, together),
        attack_odds,
        (shooter, *targets),
        (shooter.id, *order.targets),
        shots,
        cost,
        partial(_ways, own, form.prefix, order, weapon, settings, others) if targets else None,
    )


def _volume(form: Form, order: Order, shooter: Person, weapon: Weapon) -> tuple[Order, Weapon]:
    if order.mode == "single":
        order = order._replace(
            shots=form.number("shots", "Shots", 1, 1, 30, hint="An action each.")
        )
    elif order.mode == "burst":
        weapon = weapon._replace(
            burst=form.number("weapon.rounds", "Rounds in the burst", weapon.burst, 2, 4)
        )
    elif order.mode == "full auto" and weapon.emplaced:
        rate, hint = weapon.fire_rate, f"Over {weapon.fire_rate} overheats it."
        rounds = form.number(
            "weapon.auto.rounds",
            "Rounds",
            rate,
            min(rate, MOST_ROUNDS),
            MOST_ROUNDS,
            by=10,
            hint=hint,
        )
        order = order._replace(rounds=rounds)
    elif order.mode == "spray":
        order = order._replace(arc=form.choice("arc", "Arc", {arc: f"{arc}°" for arc in ARCS}, 90))
    least = actions_with(shooter.sheet.turn, orders.attack_rolls(order))
    hint = "Count the spray as one." if order.mode == "spray" else "Each after the first costs 1D."
    return order._replace(
        actions=form.number("actions", "Actions this round", least, 1, 99, hint=hint)
    ), weapon


def target_fields(
    app: "App", form: Form, shooter: Person, physical: bool, unknown: bool = True
) -> tuple[Person, ...]:
    target = picking.target(app, form, shooter, "Trooper", unknown=unknown)
    return (_numbers(app, form, target, physical),) if target else ()


def guest_target(app: "App", form: Form, physical: bool) -> Person:
    with form.under("target"):
        target = picking.cast(app, form, picking.GUEST, "target", "Trooper")
    return _numbers(app, form, target, physical)


def _numbers(app: "App", form: Form, target: Person, physical: bool) -> Person:
    with form.under(f"target.{target.id}"):
        if target.id.startswith(picking.GUEST):
            form.gap()
        target = target._replace(sheet=fields.toughness(form, target.sheet, physical))
        return fields.guest_state(app, form, target, scale=True)


def _group(app: "App", form: Form, shooter: Person, physical: bool) -> tuple[Person, ...]:
    if options := picking.roster_picks(app, [shooter.id]):
        default = picking.foes(app, shooter.side, [shooter.id])
        with form.into(form.pinned):
            ids = form.several("attacker.targets", "Everyone in the arc", options, default)
        return tuple(map(app.fight.get, ids))
    number = form.number("people", "People in the arc", 5, 1, MOST_COMBATANTS)
    model = guest_target(app, form, physical)
    return tuple(
        model._replace(id=f"{model.id}-{n}", name=f"{model.name} {n}") for n in range(1, number + 1)
    )


def dodge_fields(form: Form, targets: tuple[Person, ...]) -> tuple[tuple[Dodge, ...], bool]:
    """The dodge is offered to whoever has not made one this round."""
    able = {
        one.id: one for one in targets if one.sheet.turn.dodge is None and not one.sheet.harm.down
    }
    if not able:
        return (), False
    with form.under("target"):
        label = "Targets dodge" if len(targets) > 1 else "Target dodges"
        if not form.toggle("dodges", label, hint="It takes an action, and lasts the round."):
            return (), False
        first, ids, together = next(iter(able.values())), tuple(able), False
        if len(able) > 1 and not first.id.startswith(picking.GUEST):
            ids = form.several(
                "dodgers", "Who dodges", {id: one.name for id, one in able.items()}, able
            )
        skill = None
        if len(able) == 1 or first.id.startswith(picking.GUEST):
            skill = die_code(form, "dodge", "Dodge", first.sheet.dodge)
        usual = actions_with(first.sheet.turn, 1)
        actions = form.number(
            "their-actions", "Their actions this round", usual, 1, 99, hint="With the dodge."
        )
        if len(ids) > 1:
            together = form.toggle("group", "One dodge roll for the group", mark="text")
    return tuple(Dodge(id, 0 if actions == usual else actions, skill) for id in ids), together


def situation(form: Form, order: Order, weapon: Weapon | None, settings: Settings) -> Order:
    """With no `weapon`, as in a volley, the range can only be given as a band."""
    metres = None
    band = form.choice("range", "Range", RANGES, "medium", clears=["metres"])
    with form.under(f"cover.{order.targets[0] if len(order.targets) == 1 else 'group'}"):
        cover = fields.cover(form)
    if order.mode == "sweep":
        near = form.maybe_number("near", "Nearest of them, m", None, 0, 9999)
        far = form.maybe_number("far", "Farthest of them, m", None, 0, 9999)
        other = form.maybe_number("nearest", "Nearest other target in the arc, m", None, 0, 9999)
        order = order._replace(
            metres=tuple(m for m in (near, far) if m is not None), nearest_other=other
        )
        form.say(
            "The game master confirms that they are inside 45° and within 10 m of each other.",
            "text",
        )
    with form.fold("More modifiers"):
        if weapon:
            reach = "/".join(map(str, weapon.ranges))
            metres = form.maybe_number(
                "metres", "Distance, m", None, 0, 99999, hint=f"Sets the range: {reach} m."
            )
            try:
                band = band if metres is None else range_at(weapon, metres)
            except Refused as refusal:
                form.refuse(refusal)
        usual = str(range_number(band, settings))
        order = order._replace(
            range=band,
            cover=cover,
            range_number=form.maybe_number(
                "range-number", "Range number", None, 0, 999, blank=usual
            ),
            speed=form.number(
                "speed", "Target's speed, m", 0, 0, 500, by=10, hint="1D per full 10 m a round."
            ),
            modifier=form.number("modifier", "Difficulty modifier", 0, -99, 99),
            extra=die_code(form, "extra", "Extra dice", NONE, hint="Aiming, for one."),
            on_stun=not (weapon and weapon.slugs) and form.toggle("on-stun", "Blaster set on stun"),
        )
    if metres is not None:
        form.say(f"At {metres} m the range is {band}.")
    return order


def _ways(
    own: str, prefix: str, order: Order, weapon: Weapon, settings: Settings, others: int | None
) -> Iterator[Way]:
    """Each has the form's first target alone and its `others` actions, so that they compare."""

    def actions(rolls: int) -> dict[str, str]:
        return {} if others is None else {f"{own}actions": str(max(0, others) + rolls)}

    first = order.targets[0]
    alone = {f"{prefix}people": "1"}
    if not first.startswith(picking.GUEST):
        alone = {f"{prefix}target": first, f"{prefix}attacker.targets": first}
    for mode in settings.attacks:
        way = {f"{own}weapon.mode": mode} | alone | actions(1)
        if mode == "single":
            for shots in range(1, min(weapon.fire_rate, 10) + 1):
                yield Way(
                    counted(shots, "shot") + " singly" * (shots > 1),
                    way | {f"{own}shots": str(shots)} | actions(shots),
                )
        elif mode != "suppress":
            yield Way(MODE_NAMES[mode], way)
