"""Damage without an attack roll."""

import re
from typing import TYPE_CHECKING

from ....chance import Refused
from ....fight import whole_number
from ....games.d6.attack_odds import damage_odds
from ....games.d6.characters import Damage, damage_of
from ....games.d6.codes import D
from ....games.d6.deeds import ApplyDamage
from ....games.d6.weapons import SCALES
from ... import picking
from ...form import Form, Incomplete
from ...screens import Plan
from .attack_form import guest_target, shooter_card, target_fields
from .fields import die_code

if TYPE_CHECKING:
    from ...app import App

MOST_HITS = 60


def already_hit(app: "App", form: Form) -> Plan:
    with form.card("Attacker"):
        shooter, index = shooter_card(app, form, aims=False)
        hits = form.number("hits", "Hits", 1, 1, MOST_HITS)
        on_stun = form.toggle("on-stun", "Blaster set on stun")
        form.say("This goes straight to damage, and spends no ammunition or action.")
    with form.card("Target"):
        physical = any(weapon.slugs for weapon in shooter.sheet.weapons[index : index + 1])
        (target,) = target_fields(app, form, shooter, physical, unknown=False)
    damage = damage_of(shooter.sheet.weapon(index), on_stun)
    action = ApplyDamage((target.id,), damage, hits, attacker=shooter.id)
    return Plan(action, damage_odds, (shooter, target), (shooter.id, target.id))


def _totals(typed: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;，]+", typed.replace("and", " "))
    if len(words) > MOST_HITS:
        raise Refused(f"Give at most {MOST_HITS} totals.")
    return tuple(whole_number(word, 0, 999) for word in words)


def apply_damage(app: "App", form: Form) -> Plan:
    with form.card("Damage"):
        hint = "From another phone, say: one total for each hit, such as 17, 21."
        rolled = form.parsed(
            "rolled",
            "Totals already rolled",
            tuple[int, ...](),
            _totals,
            show=lambda _: "",
            hint=hint,
            wide=True,
        )
        code, hits = D(5), 1
        if not rolled:
            code = die_code(form, "blast.damage", "Damage", code)
            hits = form.number("hits", "Hits", 1, 1, MOST_HITS)
        physical = form.choice("type", "Kind", {False: "Energy", True: "Physical"}, False)
        with form.fold("Scale and stun"):
            scale = form.choice("scale", "Scale", list(SCALES), "character", menu=True)
            damage = Damage(code, physical, scale, form.toggle("blast.on-stun", "Stun damage"))
    with form.card("Targets"):
        if app.fight.combatants:
            targets = picking.pick_several(app, form, "struck", "Who takes it", [])
        else:
            targets = [guest_target(app, form, physical)]
    if not (ids := tuple(one.id for one in targets)):
        raise Incomplete("Tick who takes the damage.")
    return Plan(ApplyDamage(ids, damage, hits, rolled), damage_odds, tuple(targets), ids)
