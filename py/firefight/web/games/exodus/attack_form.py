"""A vehicle's attack, with its pool drawn as dice."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

import htpy as h

from ....fight import counted, listed, replaced
from ....fight.action import Attempt
from ....fight.log import Face
from ....games.exodus import pool, weapons
from ....games.exodus.attack import Attack
from ....games.exodus.attack_odds import attack_odds
from ....games.exodus.deeds import ApplyDamage, Lock, damage_odds
from ....games.exodus.dice import KINDS, MOST_DICE, SIDES, Counts
from ....games.exodus.pool import Adjustments, Reason
from ....games.exodus.scene import range_between
from ....games.exodus.vehicles import Vehicle
from ....games.exodus.weapons import ARCS, RANGES, Weapon
from ... import picking, widgets, working
from ...form import Form
from ...screens import Plan, Way
from .status import Ship, service

if TYPE_CHECKING:
    from ...app import App


def fill(app: "App", form: Form) -> Plan:
    kind = picking.pick_kind(form)
    if kind == "damage":
        with form.card("Damage"):
            hull, system = form.number("hull", "Hull", 7), form.number("system", "System", 0)
            weapon = Weapon(
                type=form.text("type", "Type", "Ballistic"),
                hull=hull,
                system=system,
                pierce=form.number("pierce", "Pierce", 0),
            )
        return _known_hits(app, form, None, weapon)
    with form.card("Attacker"):
        attacker = picking.attacker(app, form, "Patrol boat")
        fitted = attacker.sheet.weapons
        with form.under(f"attacker.{attacker.id}"):
            attacker, index = _armed(app, form, attacker)
            own = form.prefix
            if kind == "shot":
                attacker, attack = _gunnery(app, form, attacker, index)
    if kind == "hit":
        return _known_hits(
            app,
            form,
            attacker,
            attacker.sheet.weapons[index] if attacker.sheet.weapons else Weapon(hull=0),
        )
    with form.card("Target"):
        target = _target(app, form, attacker, unknown=True)
    with form.card("Range and arc"):
        attacker, attack = _situation(app, form, attacker, target, attack)
    guests = (attacker, target) if target else (attacker,)
    fight = app.fight.put(*guests)
    with form.card("The pool"):
        form.add(_pool(attack.reasons(fight)))
    weapon = attacker.sheet.weapon(index)
    heat = f"{weapon.heat} Heat" + " a hit" * (attack.guns > 1)
    cost = [counted(attack.shots, "shot")] + [heat] * bool(weapon.heat)
    cost += [f"{weapons.power_drawn(weapon, attack.guns)} Power"] * bool(weapon.power)
    near = [
        one.id
        for one in fight.combatants
        if range_between(fight.scene, one.id, attack.target) in RANGES[:2]
    ]
    return Plan(
        attack,
        attack_odds,
        guests,
        (attacker.id, attack.target, *near, *(by for by, _ in fight.scene.attacks)),
        attack.shots * attack.guns,
        ", ".join(cost),
        partial(_ways, own, fitted, bool(app.fight.find(attacker.id))) if target else None,
    )


def _armed(app: "App", form: Form, one: Ship) -> tuple[Ship, int]:
    one, index = picking.pick_weapon(app, form, one)
    if not app.fight.find(one.id):
        (weapon,) = one.sheet.weapons
        with form.fold("Scale, damage and qualities"):
            scale = form.number("scale", "Scale", one.sheet.scale, 0, 20)
            with form.under(f"weapon.{weapon.name}"):
                weapon = weapon._replace(
                    hull=form.number("hull", "Hull", weapon.hull),
                    system=form.number("system", "System", weapon.system),
                    crit=form.number("crit", "Crit", weapon.crit, 0, 20),
                    pierce=form.number("pierce", "Pierce", weapon.pierce),
                    linked=form.number("linked", "Linked", weapon.linked, 0, 20),
                    guns=form.number("fitted", "Guns fitted", weapon.guns, 1, 999),
                )
        one = one._replace(sheet=one.sheet._replace(scale=scale, weapons=(weapon,)))
    return one, index


def _gunnery(app: "App", form: Form, one: Ship, index: int) -> tuple[Ship, Attack]:
    sheet, attack = one.sheet, Attack(one.id, "", index)
    if len(sheet.crew) < 2:
        form.slot("gunner")
    if not sheet.weapons or not sheet.crew:
        return one, attack
    weapon = sheet.weapons[index]
    with form.under("weapon"):
        if weapon.guns > 1:
            hint = "Two or more are a battery."
            attack = attack._replace(
                guns=form.number(
                    "guns", "Guns firing", weapon.ready or weapon.guns, 1, weapon.guns, hint=hint
                )
            )
        if weapon.salvo > 1:
            usual = (
                min(weapon.salvo, weapon.loaded)
                if weapon.limited_ammo and weapon.loaded
                else weapon.salvo
            )
            attack = attack._replace(shots=form.number("shots", "Salvo", usual, 1, weapon.salvo))
        if weapon.auto_fire:
            attack = attack._replace(
                auto_fire=form.toggle(
                    "auto",
                    "Auto-Fire",
                    hint="One more Difficulty die, and no cap on extra hits.",
                    mark="ours",
                )
            )
    place = 0
    if len(sheet.crew) > 1:
        fit = "officer" if attack.guns > 1 else "pilot" if weapon.fixed else "gunner"
        usual = min(
            range(len(sheet.crew)), key=lambda n: (sheet.crew[n].acted, sheet.crew[n].role != fit)
        )
        names = {
            n: widgets.Pick(crew.name, "has fired" * crew.acted)
            for n, crew in enumerate(sheet.crew)
        }
        place = form.choice("gunner", "Who fires", names, usual, menu=True, wide=True)
    crew = sheet.crew[place]
    leads = attack.guns > 1 and form.choice(
        "command", "The officer rolls", {False: "Gunnery", True: "Leadership"}, False
    )
    with form.under(f"crew{place}.{'lead' if leads else 'aim'}"):
        characteristic = form.number(
            "characteristic",
            "Characteristic",
            crew.presence if leads else crew.characteristic,
            0,
            MOST_DICE,
        )
        skill = form.number(
            "skill",
            "Leadership" if leads else "Gunnery",
            crew.leadership if leads else crew.skill,
            0,
            MOST_DICE,
        )
    crew = (
        crew._replace(presence=characteristic, leadership=skill)
        if leads
        else crew._replace(characteristic=characteristic, skill=skill)
    )
    if app.fight.find(one.id):
        service(app, form, one, index, only_if_stuck=True)
    sheet = sheet._replace(crew=replaced(sheet.crew, place, crew))
    return one._replace(sheet=sheet), attack._replace(gunner=place, on_leadership=leads)


def _target(app: "App", form: Form, attacker: Ship | None, *, unknown: bool) -> Ship | None:
    if not (one := picking.target(app, form, attacker, "Freighter", unknown=unknown)):
        return None
    sheet: Vehicle = one.sheet
    with form.under(f"target.{one.id}"):
        if not app.fight.find(one.id):
            sheet = sheet._replace(scale=form.number("scale", "Scale", sheet.scale, 0, 20))
        sheet = sheet._replace(
            defense=form.number("defense", "Defense", sheet.defense, 0, MOST_DICE),
            armor=form.number("armor", "Armor", sheet.armor),
        )
        if not app.fight.find(one.id):
            sheet = sheet._replace(
                hull_points=form.number("hull", "Hull Points left", sheet.hull_points, 1, 9999),
                system_points=form.number(
                    "system", "System Points left", sheet.system_points, 1, 9999
                ),
            )
            if sheet.screens:
                screens = listed(
                    f"{s.name} (stops {s.reduction} {listed(s.types)})" for s in sheet.screens
                )
                sheet = (
                    sheet if form.toggle("screens", screens, True) else sheet._replace(screens=())
                )
    return one._replace(sheet=sheet)


def _situation(
    app: "App", form: Form, attacker: Ship, target: Ship | None, attack: Attack
) -> tuple[Ship, Attack]:
    id = target.id if target else ""
    tracked = bool(app.fight.find(attacker.id) and app.fight.find(id))
    with form.under(f"pair.{attacker.id}.{id}" if tracked else "pair"):
        known = range_between(app.fight.scene, attacker.id, id)
        band = form.choice("range", "Range", RANGES, known or ("medium" if tracked else "long"))
        attack = attack._replace(
            target=id, range=band, arc=form.choice("arc", "The target lies", ARCS, "fore")
        )
        forget_range = {f"{form.prefix}range": None}
    if target and any(weapon.lock_on for weapon in attacker.sheet.weapons[attack.weapon :][:1]):
        if not tracked:
            locks = (id,) * form.toggle("lock", "Has a lock", True)
            attacker = attacker._replace(sheet=attacker.sheet._replace(locks=locks))
        elif not attack.has_lock(app.fight):
            lock = Attempt(Lock(attacker.id, id, attack.gunner, band), (attacker, target))
            with form.remedy():
                form.button("Take a lock", partial(app.act, lock, forget_range), picture="aim")
    with form.fold("More dice and spending"):
        if not tracked:
            attack = attack._replace(
                earlier=form.number(
                    "massed", "Earlier smaller attackers", 0, 0, 99, hint="For Massed Fire."
                )
            )
        labels = (
            "Boon Dice",
            "Bane Dice",
            "Upgrade Ability",
            "Upgrade Difficulty",
            "Downgrade Ability",
            "Downgrade Difficulty",
            "Remove Bane Dice",
        )
        by_hand = Adjustments(
            *(
                form.number(name, label, 0, 0, MOST_DICE)
                for name, label in zip(Adjustments._fields, labels, strict=True)
            )
        )
        first = form.choice(
            "first", "Boons go first to", {False: "Extra hits", True: "A Critical Hit"}, False
        )
    return attacker, attack._replace(by_hand=by_hand, criticals_first=first)


def _dice(counts: Counts) -> h.Node:
    return h.span(".dice")[
        (
            [
                h.small["Less"] if number < 0 else None,
                [working.die(Face(SIDES[kind], 0, kind))] * min(abs(number), MOST_DICE),
            ]
            for kind, number in zip(KINDS, counts, strict=True)
        )
    ]


def _pool(reasons: list[Reason]) -> h.Node:
    rows = [
        h.li[_dice(reason.change), h.span[reason.why, " ", widgets.mark(reason.mark)]]
        for reason in reasons
    ]
    return h.ul(".reasons.wide")[rows, h.li[h.b[f"In all: {pool.total(reasons)}"]]]


def _ways(own: str, fitted: tuple[Weapon, ...], in_roster: bool) -> Iterator[Way]:
    for index, weapon in enumerate(fitted):
        base = {f"{own}weapon": str(index) if in_roster else weapon.name}
        batteries = sorted(
            {1, *(n for n in (2, 4, 8, 16, 32) if n < weapon.ready), max(1, weapon.ready)}
        )
        salvos = sorted({*range(1, min(weapon.salvo, 6) + 1), weapon.salvo})
        for guns, shots, auto in product(batteries, salvos, (False, True)[: 1 + weapon.auto_fire]):
            how = (
                [f"battery of {guns}"] * (guns > 1)
                + [f"salvo of {shots}"] * (weapon.salvo > 1)
                + ["Auto-Fire"] * auto
            )
            changes = {"guns": str(guns), "shots": str(shots), "auto": "yes" * auto}
            yield Way(
                ", ".join([weapon.name, *how]),
                base | {f"{own}weapon.{k}": v for k, v in changes.items()},
            )


def _known_hits(app: "App", form: Form, attacker: Ship | None, weapon: Weapon) -> Plan:
    with form.card("Hits"):
        successes = form.number("successes", "Net Successes", 1, 0, 99) if attacker else 0
        hits, criticals = (
            form.number("hits", "Hits", 1, 1, 40),
            form.number("criticals", "Critical Hits", 0, 0, 20),
        )
        form.say("This goes straight to damage, and spends no ammunition or action.")
    with form.card("Target"):
        target = _target(app, form, attacker, unknown=False)
    assert target is not None
    if attacker:
        attacker.sheet.weapon(0)
    action = ApplyDamage(target.id, weapon, successes, hits, criticals)
    return Plan(action, damage_odds, (target,), (target.id, attacker.id if attacker else ""))
