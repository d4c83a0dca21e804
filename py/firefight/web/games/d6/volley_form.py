"""Several shooters, one Roll."""

from itertools import cycle
from typing import TYPE_CHECKING

from ....chance import Refused
from ....games.d6.attack import Attack
from ....games.d6.attack_odds import attack_odds
from ....games.d6.difficulty import RANGES
from ....games.d6.orders import Order
from ... import picking
from ...form import Form
from ...screens import Plan
from .attack_form import dodge_fields, pick_mode, situation

if TYPE_CHECKING:
    from ...app import App


def fill(app: "App", form: Form) -> Plan:
    fight = app.fight
    with form.card("Shooters"):
        shooters = picking.pick_several(
            app, form, "attacker.shooters", "Who fires", picking.acting_side(app)
        )
        shooters = [one for one in shooters if one.sheet.weapons]
    with form.card("Targets"):
        ids = [one.id for one in shooters]
        default = picking.foes(app, shooters[0].side if shooters else "", ids)
        targets = picking.pick_several(
            app, form, "attacker.victims", "Who is shot at", default, leave_out=ids
        )
        dodges, together = dodge_fields(form, tuple(targets))
    with form.card("Range and cover"):
        common = situation(form, Order(""), None, fight.settings)
    if not shooters:
        raise Refused("Tick at least one shooter who has a weapon.", "shooters")
    if not targets:
        raise Refused("Tick at least one target.", "victims")
    names, volley = {one.id: one.name for one in targets}, []
    with form.card("Who shoots whom"):
        form.say("The shooters are shared out among the targets. Open one to change that.")
        for shooter, usual in zip(shooters, cycle(names), strict=False):
            with form.under(f"volley.{shooter.id}"):
                aimed = names.get(form.get("at"), names[usual])
                with form.fold(f"{shooter.name} at {aimed}", key="order"):
                    target = form.choice("at", "Target", names, usual, menu=True)
                    _, index = picking.pick_weapon(app, form, shooter)
                    mode = pick_mode(
                        form, shooter.sheet.weapons[index], fight.settings, alone=False
                    )
                    band = form.choice("range", "Range", RANGES, common.range, menu=True)
            volley.append(
                common._replace(
                    shooter=shooter.id, targets=(target,), mode=mode, weapon=index, range=band
                )
            )
    aimed_at = {order.targets[0] for order in volley}
    attack = Attack(
        tuple(volley), tuple(dodge for dodge in dodges if dodge.who in aimed_at), together
    )
    return Plan(attack, attack_odds, involved=(*ids, *names))
