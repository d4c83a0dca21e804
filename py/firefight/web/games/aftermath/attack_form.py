"""A fire action."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import htpy as h

from ....fight import Edit, counted
from ....games.aftermath import guns
from ....games.aftermath.attack import Attack
from ....games.aftermath.attack_odds import attack_odds, telling_lengths
from ....games.aftermath.characters import Held
from ....games.aftermath.guns import MODES, MOST_ROUNDS, Gun
from ....games.aftermath.injury import AftermathFight
from ....games.aftermath.orders import Order
from ....games.aftermath.settings import Settings
from ... import buttons, picking, widgets
from ...form import Form
from ...screens import Plan, Way
from ...widgets import Caption, Pick
from . import damage_form, timeline
from .fields import armed_fields, situation_fields, target_fields
from .status import Person, service

if TYPE_CHECKING:
    from ...app import App

WHOLE_ACTION = "Recoil builds over the whole action"
WHOLE_ACTION_HINT = "Off, only shots in the same phase add up. This is our least sure reading."


def fill(app: "App", form: Form) -> Plan:
    if (kind := picking.pick_kind(form)) != "shot":
        return (damage_form.already_hit if kind == "hit" else damage_form.apply_damage)(app, form)
    with form.card("Shooter"):
        shooter = picking.attacker(app, form, "Survivor")
        held = shooter.sheet.held
        if held and held.order.target and not app.fight.find(held.order.target):
            held = None
        if held:
            _holding(app, form, shooter, held)
        else:
            with form.under(f"attacker.{shooter.id}"):
                own = form.prefix
                shooter, index = armed_fields(app, form, shooter, aims=True)
                gun = shooter.sheet.weapons[index] if shooter.sheet.weapons else Gun()
                order = _mode(app, form, shooter, Order(shooter.id, "", index), gun)
    drawn: list[h.Node] = []
    with form.card("Timeline"):
        form.add(drawn)
        _recoil_setting(app, form)
    if held:
        with form.card("Range and modifiers"), form.under("held"):
            attack = Attack(situation_fields(form, held.order, app.fight.settings), resumes=True)
        drawn.append(timeline.draw(attack, app.fight))
        return Plan(
            attack,
            attack_odds,
            involved=(shooter.id, held.order.target),
            then={f"{form.prefix}held.range": None},
        )
    with form.card("Target"):
        target = target_fields(app, form, shooter, aimed=True)
    with form.card("Range and modifiers"):
        order = situation_fields(
            form, order._replace(target=target.id if target else ""), app.fight.settings
        )
    guests: tuple[Person, ...] = (shooter, target) if target else (shooter,)
    holdable = all(app.fight.find(one.id) for one in guests)
    friends = _friends(app, shooter, order.target) if order.mode == "FA" else ()
    attack = Attack(order._replace(friends=tuple(one.id for one in friends)), can_hold=holdable)
    guests += tuple(one for one in friends if not app.fight.find(one.id))
    fight = app.fight.put(*guests)
    drawn.append(timeline.draw(attack, fight))
    rounds = sum(pull.shot.rounds for pull in attack.pulls(fight))
    involved, ways = (
        (shooter.id, order.target, *attack.order.friends),
        partial(_ways, own, gun, attack, fight, app),
    )
    return Plan(
        attack,
        attack_odds,
        guests,
        involved,
        rounds,
        counted(rounds, "round"),
        ways if target else None,
    )


def _holding(app: "App", form: Form, shooter: Person, held: Held) -> None:
    target = app.fight.find(held.order.target)
    form.say(
        f"{shooter.name} is holding a fire action at "
        f"{target.name if target else 'an unknown target'}, after shot {held.shots}. Roll fires on."
    )
    if target:
        picking.warn_of(app, form, target, "")
    with form.row():
        buttons.offer_edit(
            app, form, "Stop firing", shooter, lambda: shooter.sheet._replace(held=None)
        )


def _friends(app: "App", shooter: Person, target: str) -> tuple[Person, ...]:
    """Whom a fumble asks about: the shooter's side, or with no roster, someone like them."""
    if not app.fight.find(shooter.id):
        return (shooter._replace(id=f"{picking.GUEST}-friend", name="A friend"),)
    return tuple(
        one
        for one in app.fight.combatants
        if one.side == shooter.side and one.id not in (shooter.id, target) and not one.sheet.down
    )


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
                wide=True,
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


def _ways(own: str, gun: Gun, attack: Attack, fight: AftermathFight, app: "App") -> Iterator[Way]:
    for mode in gun.modes:
        if mode != "FA":
            for fire in range(1, guns.most_fire(gun, mode) + 1):
                yield Way(
                    f"{mode}, Fire {fire}",
                    {f"{own}weapon.mode": mode, f"{own}weapon.fire": str(fire)},
                )
            continue
        automatic = Attack(attack.order._replace(mode="FA", fire=1, rounds=1))
        for rounds in app.solver.ask((telling_lengths, automatic, fight), now=False) or ():
            yield Way(
                f"FA, {counted(rounds, 'round')}",
                {f"{own}weapon.mode": mode, f"{own}weapon.rounds": str(rounds)},
            )
