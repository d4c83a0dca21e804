"""Damage without a roll to hit."""

from typing import TYPE_CHECKING

from ....games.aftermath.attack import Attack
from ....games.aftermath.body import LOCATIONS
from ....games.aftermath.deeds import AlreadyHit, ApplyDamage, already_hit_odds, damage_odds
from ....games.aftermath.guns import MOST_ROUNDS
from ....games.aftermath.orders import Order
from ....games.aftermath.settings import RANGES
from ... import picking
from ...form import Form
from ...screens import Plan
from .fields import armed_fields, barrier_fields, target_fields

if TYPE_CHECKING:
    from ...app import App


def already_hit(app: "App", form: Form) -> Plan:
    with form.card("Shooter"):
        shooter = picking.attacker(app, form, "Survivor")
        with form.under(f"attacker.{shooter.id}"):
            shooter, index = armed_fields(app, form, shooter, aims=False)
    order = Order(shooter.id, "", index)
    with form.card("The hit"):
        rounds = form.number("struck", "Rounds that hit", 1, 1, MOST_ROUNDS)
        order = order._replace(range=form.choice("range", "Range", RANGES, "effective"))
        order = barrier_fields(form, order, app.fight.settings)
        form.say("This goes straight to damage, and spends no ammunition or action.")
    with form.card("Target"):
        target = target_fields(app, form, shooter, aimed=False)
    assert target is not None
    bdg = Attack(order).bdg(app.fight.put(shooter))
    return Plan(
        AlreadyHit(target.id, bdg, rounds, shooter.id),
        already_hit_odds,
        (shooter, target),
        (shooter.id, target.id),
    )


def apply_damage(app: "App", form: Form) -> Plan:
    with form.card("Damage"):
        damage = form.number("damage", "Damage", 10, 0, 9999)
        places: dict[int | None, str] = {
            None: "Roll it",
            **{n: f"{n + 1} {name}" for n, name in enumerate(LOCATIONS)},
        }
        location = form.choice("location", "Location", places, None, menu=True)
        armoured = form.toggle("armoured", "Armour applies", True)
    with form.card("Target"):
        target = target_fields(app, form, None, aimed=False)
    assert target is not None
    return Plan(
        ApplyDamage(target.id, damage, location, armoured), damage_odds, (target,), (target.id,)
    )
