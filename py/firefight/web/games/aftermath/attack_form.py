"""A fire action."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, get_args

import htpy as h

from ....fight import Edit, counted, sentence
from ....games.aftermath import guns, presets
from ....games.aftermath.attack import Attack
from ....games.aftermath.attack_odds import attack_odds
from ....games.aftermath.body import LOCATIONS
from ....games.aftermath.characters import Character
from ....games.aftermath.deeds import AlreadyHit, ApplyDamage, already_hit_odds, damage_odds
from ....games.aftermath.guns import MODES, MOST_ROUNDS, Gun
from ....games.aftermath.injury import LARGEST_BDG
from ....games.aftermath.orders import CDA_TIMES, Aid, Barrier, Facing, Movement, Order, Pace
from ....games.aftermath.settings import RANGES, Settings
from ... import parts, widgets
from ...form import Form
from ...screens import Plan, Way
from ...widgets import Caption, Pick
from . import timeline
from .status import Person, service

if TYPE_CHECKING:
    from ...app import App

WHOLE_ACTION = "Recoil builds over the whole action"
WHOLE_ACTION_HINT = "Off, only shots in the same phase add up. This is our least sure reading."


def fill(app: "App", form: Form) -> Plan:
    kind = parts.pick_kind(form)
    if kind == "damage":
        return _apply_damage(app, form)
    with form.card("Shooter"):
        shooter = parts.attacker(app, form, "Survivor")
        if (
            kind == "shot"
            and (held := shooter.sheet.held)
            and (not held.order.target or app.fight.find(held.order.target))
        ):
            form.say(
                f"{shooter.name} is holding a fire action after shot {held.shots}. Roll fires on."
            )
            with form.row():
                parts.offer_edit(
                    app, form, "Stop firing", shooter, lambda: shooter.sheet._replace(held=None)
                )
            resumed = Attack(held.order, resumes=True)
        else:
            resumed = None
            with form.under(f"attacker.{shooter.id}"):
                own = form.prefix
                shooter, index = _armed(app, form, shooter)
                gun = shooter.sheet.weapons[index] if shooter.sheet.weapons else Gun()
                order = (
                    _mode(app, form, shooter, Order(shooter.id, "", index), gun)
                    if kind == "shot"
                    else Order(shooter.id, "", index)
                )
    if resumed:
        with form.card("Timeline"):
            form.add(timeline.draw(resumed, app.fight))
        return Plan(
            resumed,
            attack_odds,
            involved=(shooter.id, resumed.order.target, *resumed.order.friends),
        )
    if kind == "hit":
        return _already_hit(app, form, shooter, order)
    drawn: list[h.Node] = []
    with form.card("Timeline"):
        form.add(drawn)
        _recoil_setting(app, form)
    with form.card("Target"):
        target = _target(app, form, shooter, unknown=True)
    with form.card("Range and modifiers"):
        order, friends = _situation(
            app, form, order._replace(target=target.id if target else ""), shooter, target
        )
    guests = (shooter, *([target] if target else []), *friends)
    holdable = all(app.fight.find(one.id) for one in guests)
    attack, fight = Attack(order, can_hold=holdable), app.fight.put(*guests)
    drawn.append(timeline.draw(attack, fight))
    rounds = sum(pull.shot.rounds for pull in attack.pulls(fight))
    involved = (shooter.id, order.target, *order.friends)
    return Plan(
        attack,
        attack_odds,
        guests,
        involved,
        rounds,
        counted(rounds, "round"),
        partial(_ways, own, gun) if target else None,
    )


def _armed(app: "App", form: Form, one: Person) -> tuple[Person, int]:
    one, index = parts.pick_weapon(app, form, one)
    sheet = one.sheet._replace(
        skill=form.number("skill", "Skill score", one.sheet.skill, 0, 500, by=5)
    )
    if sheet.weapons:
        gun = sheet.weapons[index]
        ruled = (cartridge := presets.UNCONFIRMED_BDG.get(gun.bdg, "")) and cartridge in gun.name
        bdg = form.number(
            "weapon.bdg",
            "BDG",
            gun.bdg,
            1,
            LARGEST_BDG,
            hint="Unconfirmed." * bool(ruled),
            mark="ours" if ruled else "",
        )
        sheet = sheet.with_weapon(index, gun._replace(bdg=bdg))
    if not app.fight.find(one.id):
        with form.fold("Strength, phases and magazine"):
            strength = form.number("strength", "Strength", sheet.strength, 1, 200)
            pca = form.number("pca", "PCA", sheet.derived.pca, 1, 50, hint="Phases an action.")
            gun = sheet.weapons[0]
            gun = gun._replace(
                loaded=form.number("weapon.loaded", "Loaded", gun.loaded, 0, MOST_ROUNDS),
                burst=form.number("weapon.burst", "Burst size", gun.burst, 1, 99),
                hair_trigger=form.toggle("weapon.hair", "Hair trigger", gun.hair_trigger),
            )
        overrides = (
            sheet.overrides if pca == sheet.derived.pca else (*sheet.overrides, ("pca", pca))
        )
        sheet = sheet._replace(strength=strength, overrides=overrides, weapons=(gun,))
    return one._replace(sheet=sheet), index


def _mode(app: "App", form: Form, one: Person, order: Order, gun: Gun) -> Order:
    with form.under("weapon"):
        modes = {mode: Pick(mode, name, mode not in gun.modes) for mode, name in MODES.items()}
        mode = form.choice(
            "mode", "Mode", modes, "BA" if "BA" in gun.modes else (*gun.modes, "AL")[0]
        )
        if mode == "FA":
            rounds = form.number(
                "rounds",
                "Rounds",
                max(1, min(6, gun.loaded)),
                1,
                MOST_ROUNDS,
                hint=f"{gun.loaded} are loaded.",
            )
            order = order._replace(mode=mode, fire=1, rounds=rounds)
        else:
            most = guns.most_fire(gun, mode)
            fire = form.choice(
                "fire",
                "Shots this action",
                {n: Pick(f"Fire {n}", faded=n > most) for n in (1, 2, 3)},
                most,
            )
            order = order._replace(mode=mode, fire=fire)
    if order.fire > 1:
        order = order._replace(ask=form.toggle("ask", "Offer to stop after each shot", True))
    if app.fight.find(one.id) and one.sheet.weapons:
        service(
            app,
            form,
            one,
            order.weapon,
            order.rounds if mode == "FA" else order.fire * (gun.burst if mode == "BA" else 1),
        )
    return order


def _recoil_setting(app: "App", form: Form) -> None:
    settings: Settings = app.fight.settings

    def change(on: str) -> None:
        after = app.fight._replace(settings=settings._replace(recoil_over_whole_action=bool(on)))
        app.act(
            Edit("Change the table settings", after, f"{WHOLE_ACTION}: {'yes' if on else 'no'}.")
        )

    form.on("set:whole-action", change)
    form.add(
        widgets.switch(
            Caption("whole-action", WHOLE_ACTION, WHOLE_ACTION_HINT, "ours"),
            settings.recoil_over_whole_action,
        )
    )


def _target(app: "App", form: Form, shooter: Person | None, *, unknown: bool) -> Person | None:
    if not (one := parts.target(app, form, shooter, "Raider", unknown=unknown)):
        return None
    sheet: Character = one.sheet
    with form.under(f"target.{one.id}"):
        sheet = sheet._replace(cda=form.number("cda", "CDA", sheet.cda, 0, 20))
        worn = f"{min(sheet.armour, default=0)} to {max(sheet.armour, default=0)}"
        if (
            armour := form.maybe_number(
                "armour", "Armour all over", None, 0, 999, blank=f"As worn, {worn}"
            )
        ) is not None:
            sheet = sheet._replace(armour=(armour,) * len(LOCATIONS))
        if not app.fight.find(one.id):
            drt = form.number("drt", "DRT", sheet.derived.drt)
            sheet = sheet._replace(
                overrides=(*sheet.overrides, ("drt", drt)),
                mass=form.number("mass", "Mass", sheet.mass, 1, 999),
            )
    return one._replace(sheet=sheet)


def _named(kind: object, worth: Mapping[Any, int], pattern: str = "{:+}") -> dict[Any, Pick]:
    return {
        name: Pick(
            sentence(name.replace("_", " ")), pattern.format(worth[name]) if name in worth else ""
        )
        for name in get_args(kind)
    }


def _barrier(form: Form, order: Order, settings: Settings) -> Order:
    barriers = _named(Barrier, settings.barriers._asdict(), "BDG -{}")
    return order._replace(
        barrier=form.choice("barrier", "Barrier", barriers, "none", menu=True, wide=True)
    )


def _situation(
    app: "App", form: Form, order: Order, shooter: Person, target: Person | None
) -> tuple[Order, list[Person]]:
    settings: Settings = app.fight.settings
    worth, guests = settings.modifiers._asdict(), []
    order = order._replace(range=form.choice("range", "Range", RANGES, "effective"))
    with form.fold("Modifiers"):
        order = _barrier(form, order, settings)._replace(
            conditions=form.several("conditions", "The shot", _named(Aid, worth), ()),
            facing=form.choice("facing", "Firing", _named(Facing, worth), "ahead"),
            moving=form.choice("moving", "The shooter is", _named(Movement, worth), "still"),
            target_moving=form.choice(
                "pace", "The target is", _named(Pace, CDA_TIMES, "CDA × {}"), "still"
            ),
            distractions=form.number("distractions", "Distractions, restrictions", 0, 0, 20),
            other=form.number("other", "Other modifiers", 0, -99, 99),
        )
    if order.mode == "FA" and settings.fumbled_autofire:
        label, hint = (
            "Friends in danger",
            "A fumbled burst can hit friends who were not taken as distractions.",
        )
        if options := parts.roster_picks(app, [order.shooter, order.target]):
            order = order._replace(
                friends=form.several("friends", label, options, (), hint=hint, mark="text")
            )
        elif form.toggle("friend", "A friend is in danger", hint=hint, mark="text"):
            guests = [shooter._replace(id=f"{parts.GUEST}-friend", name="A friend")]
            order = order._replace(friends=(guests[0].id,))
    return order, guests


def _ways(own: str, gun: Gun) -> Iterator[Way]:
    for mode in gun.modes:
        field = "rounds" if mode == "FA" else "fire"
        amounts = (
            [n for n in (2, 3, 4, 5, 6, 8, 10, 12, 15, 20) if n < gun.loaded]
            + [min(gun.loaded, MOST_ROUNDS)]
            if mode == "FA"
            else [1, 2, 3]
        )
        for n in amounts:
            label = f"FA, {counted(n, 'round')}" if mode == "FA" else f"{mode}, Fire {n}"
            yield Way(label, {f"{own}weapon.mode": mode, f"{own}weapon.{field}": str(n)})


def _already_hit(app: "App", form: Form, shooter: Person, order: Order) -> Plan:
    with form.card("The hit"):
        rounds = form.number("struck", "Rounds that hit", 1, 1, MOST_ROUNDS)
        order = order._replace(range=form.choice("range", "Range", RANGES, "effective"))
        order = _barrier(form, order, app.fight.settings)
        form.say("This goes straight to damage, and spends no ammunition or action.")
    with form.card("Target"):
        target = _target(app, form, shooter, unknown=False)
    assert target is not None
    bdg = Attack(order).bdg(app.fight.put(shooter))
    return Plan(
        AlreadyHit(target.id, bdg, rounds, shooter.id),
        already_hit_odds,
        (shooter, target),
        (shooter.id, target.id),
    )


def _apply_damage(app: "App", form: Form) -> Plan:
    with form.card("Damage"):
        damage = form.number("damage", "Damage", 10, 0, 9999)
        places: dict[int | None, str] = {
            None: "Roll it",
            **{n: f"{n + 1} {name}" for n, name in enumerate(LOCATIONS)},
        }
        location = form.choice("location", "Location", places, None, menu=True)
        armoured = form.toggle("armoured", "Armour applies", True)
    with form.card("Target"):
        target = _target(app, form, None, unknown=False)
    assert target is not None
    return Plan(
        ApplyDamage(target.id, damage, location, armoured), damage_odds, (target,), (target.id,)
    )
