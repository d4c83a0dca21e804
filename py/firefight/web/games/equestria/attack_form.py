"""An attack, ranged, melee or area, in or out of SATS."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, get_args

import htpy as h

from ....chance import Plain, Refused
from ....fight import counted, sentence
from ....games.equestria import defences
from ....games.equestria.aim import Aim, location_struck
from ....games.equestria.attack import LONGEST_QUEUE, Attack, Item
from ....games.equestria.attack_odds import attack_odds
from ....games.equestria.characters import Character, EquestriaFight, Perk
from ....games.equestria.damage import Blow, blow_of
from ....games.equestria.deeds import ApplyDamage, damage_odds
from ....games.equestria.defences import Guard
from ....games.equestria.weapons import DamageDice, Weapon, read_dice
from ... import picking
from ...form import Form
from ...screens import Plan, Way
from . import defence_card, ladder
from .status import Pony, reloads

if TYPE_CHECKING:
    from ...app import App

_ATTACKING_PERKS: tuple[Perk, ...] = ("Rapid Reload", "Unstoppable Force", "telekinesis")
_DEFENDING_PERKS: tuple[Perk, ...] = (
    "Contortionist",
    "teleport",
    "shadowflash",
    "flight",
    "digging",
)
_ITEMS: tuple[Item, ...] = get_args(Item)


def fill(app: "App", form: Form) -> Plan:
    kind = picking.pick_kind(form)
    if kind == "damage":
        with form.card("Damage"):
            dice = form.parsed("dice", "Dice, or a number", DamageDice(4, 6), read_dice, wide=True)
            blow = Blow(
                Plain(*dice),
                area=form.toggle("area", "Area damage", hint="It strikes every location."),
            )
        return _known_hit(app, form, None, blow)
    with form.card("Attacker"):
        attacker = picking.attacker(app, form, "Wastelander")
        with form.under(f"attacker.{attacker.id}"):
            own = form.prefix
            attacker, index = _armed(app, form, attacker)
    weapon = attacker.sheet.weapons[index] if attacker.sheet.weapons else Weapon()
    if kind == "hit":
        return _known_hit(app, form, attacker, blow_of(attacker.sheet, weapon))
    with form.card("Target"):
        target = _target(app, form, attacker, unknown=True)
    rungs, queue_costs, rows, guests = list[h.Node](), list[int](), list[h.Node](), [attacker]
    with form.card("The shot"):
        attack = _shot(
            form, Attack(attacker.id, target.id if target else "", index), weapon, target
        )
        with form.under(f"attacker.{attacker.id}.weapon"):
            attack = _sats(form, attack, attacker, weapon, queue_costs)
        form.add(rungs)
    if target:
        with form.card(f"{target.name}'s defence"), form.under(f"target.{target.id}"):
            defended = form.prefix
            defence, extras = defence_card.fill(app, form, attacker, target, rows)
        attack, guests = attack._replace(defence=defence), [attacker, target, *extras]
    fight: EquestriaFight = app.fight.put(*guests)
    aimed: Aim = next((item for item in attack.queue if item != "reload"), "torso")
    rungs.append(
        ladder.draw(
            attack.sighting(attacker.sheet, aimed, fight.settings),
            defences.guard_of(target.sheet)
            if target and attack.defence.kind == "nothing"
            else Guard(concealment=target.sheet.concealment if target else 0),
        )
    )
    if target:
        rows += defence_card.compare(app, form, defended, attack, fight) if form.on_show else []
    queue_costs += attack.costs(fight) if attack.in_sats else ()
    rounds = _rounds(attack, fight)
    cost = [counted(rounds, "round")] * bool(rounds) + [f"{sum(queue_costs)} AP"] * attack.in_sats
    return Plan(
        attack,
        attack_odds,
        tuple(guests),
        (attacker.id, attack.target, attack.defence.shield),
        rounds,
        ", ".join(cost),
        partial(_ways, form.prefix, own, attacker.sheet, weapon, _aims(target)) if target else None,
    )


def _rounds(attack: Attack, fight: EquestriaFight) -> int:
    try:
        return attack.rounds(fight)
    except Refused as refusal:
        if attack.reload_first and not attack.in_sats:
            raise Refused(
                f"{refusal} Or turn this off, and fire what is loaded.", "reload-first"
            ) from refusal
        raise


def _armed(app: "App", form: Form, one: Pony) -> tuple[Pony, int]:
    one, index = picking.pick_weapon(app, form, one)
    sheet = one.sheet
    if not sheet.weapons:
        return one, index
    weapon = sheet.weapons[index]
    if not app.fight.find(one.id):
        with form.fold("Perks"):
            perks = form.several("perks", "The attacker has", _ATTACKING_PERKS, sheet.perks)
            sheet = sheet._replace(perks=perks)
    with form.under("weapon"):
        held = getattr(sheet.skills, weapon.skill)
        hint = (
            f"Plus 5 × {held.attribute.capitalize()} {getattr(sheet.attributes, held.attribute)}."
        )
        rank = form.number(
            "rank",
            f"{sentence(weapon.skill.replace('_', ' '))} rank",
            held.rank,
            0,
            200,
            by=5,
            hint=hint,
        )
        sheet = sheet._replace(
            skills=sheet.skills._replace(**{weapon.skill: held._replace(rank=rank)})
        )
        weapon = weapon._replace(damage=form.parsed("damage", "Damage", weapon.damage, read_dice))
        if weapon.reload == "none":
            return one._replace(sheet=sheet.with_weapon(index, weapon)), index
        in_roster = bool(app.fight.find(one.id))
        with form.fold("Reloading", is_open=not weapon.loaded):
            if not in_roster:
                weapon = weapon._replace(
                    loaded=form.number(
                        "loaded", "Loaded", weapon.loaded, 0, weapon.capacity, wide=True
                    ),
                    autoloader=form.toggle("autoloader", "Autoloader", weapon.autoloader),
                    speed_loader=weapon.reload == "revolver"
                    and form.toggle("speed", "Speed loader", weapon.speed_loader),
                )
            one = one._replace(sheet=sheet.with_weapon(index, weapon))
            if form.on_show:
                reloads(app, form, one, index)
    return one, index


def _target(app: "App", form: Form, attacker: Pony | None, *, unknown: bool) -> Pony | None:
    if not (one := picking.target(app, form, attacker, "Raider", unknown=unknown)):
        return None
    sheet: Character = one.sheet
    with form.under(f"target.{one.id}"):
        if (
            dt := form.maybe_number(
                "all-dt",
                "DT all over",
                None,
                0,
                999,
                blank=f"As worn, {min(sheet.dt)} to {max(sheet.dt)}",
            )
        ) is not None:
            sheet = sheet._replace(dt=(dt, dt, dt, dt, dt, dt, dt, dt, dt))
        if not app.fight.find(one.id):
            scores = sheet.attributes
            scores = scores._replace(
                endurance=form.number("end", "Endurance", scores.endurance, 1, 30),
                agility=form.number("agi", "Agility", scores.agility, 1, 30),
            )
            sheet = sheet._replace(attributes=scores)
            with form.fold("Perks and gifts"):
                sheet = sheet._replace(
                    perks=form.several("perks", "The target has", _DEFENDING_PERKS, sheet.perks)
                )
    return one._replace(sheet=sheet)


def _aims(target: Pony | None) -> list[Aim]:
    aims: list[Aim] = [
        aim for aim in get_args(Aim) if not target or location_struck(aim) in target.sheet.locations
    ]
    return sorted(aims, key=lambda aim: aim != "torso")


def _shot(form: Form, attack: Attack, weapon: Weapon, target: Pony | None) -> Attack:
    queued = all(
        form.get(f"attacker.{attack.attacker}.weapon.{name}") for name in ("sats", "queue")
    )
    if not weapon.melee:
        attack = attack._replace(
            distance=form.number(
                "distance",
                "Distance, ft",
                30,
                0,
                99_999,
                by=10,
                hint=f"A step harder each {weapon.increment} ft.",
            )
        )
    if not weapon.area:
        attack = attack._replace(
            queue=(
                form.choice(
                    "aim",
                    "Aim the next shot at" if queued else "Aimed at",
                    _aims(target),
                    "torso",
                    menu=True,
                ),
            )
        )
    with form.fold("Concealment and modifiers"):
        attack = attack._replace(
            concealment=form.number("concealment", "Concealment, %", 0, 0, 100, by=25),
            other_steps=form.number("steps", "Steps harder", 0, -7, 7),
            flat=form.number("flat", "Added to the target", 0, -200, 200, by=5),
        )
        if weapon.area and target:
            attack = attack._replace(
                sheltered=form.several(
                    "sheltered", "Not exposed to the blast", target.sheet.locations, ()
                )
            )
    return attack


def _sats(form: Form, attack: Attack, one: Pony, weapon: Weapon, costs: list[int]) -> Attack:
    """`costs` is filled in later, once the whole attack is known."""
    if weapon.reload != "none" and weapon.loaded < weapon.capacity and not weapon.autoloader:
        hint = "A step harder, and never in SATS."
        attack = attack._replace(
            reload_first=form.toggle(
                "reload-first", "Reload and fire in one action", hint=hint, mark="text"
            )
        )
    if not form.toggle(
        "sats", "In SATS", hint=f"{one.sheet.points} AP to spend; a shot costs {weapon.points}."
    ):
        return attack
    aimed, write = attack.queue[0], form.setter("queue")
    empty = weapon.reload != "none" and not weapon.loaded and not weapon.autoloader
    typed = form.get("queue", "reload," * empty + aimed).split(",")
    queue = tuple(item for word in typed for item in _ITEMS if item == word)
    for place, item in enumerate(queue):
        words = f"{place + 1}. {'Reload' if item == 'reload' else f'Shot at the {item}'}"
        with form.item(words, partial(_cost, costs, place, one.sheet.points)):
            form.button(
                "",
                partial(write, ",".join(queue[:place] + queue[place + 1 :])),
                "quiet",
                picture="close",
                name=f"Take off {words}",
            )
    form.slot("queue")
    with form.row():
        full = len(queue) >= LONGEST_QUEUE
        form.button(
            f"Add a shot at the {aimed}",
            partial(write, ",".join((*queue, aimed))),
            picture="plus",
            once=False,
            disabled=full,
        )
        if weapon.reload != "none":
            form.button(
                "Add a reload",
                partial(write, ",".join((*queue, "reload"))),
                picture="reload",
                disabled=full,
            )
    return attack._replace(in_sats=True, queue=queue)


def _cost(costs: list[int], place: int, points: int) -> str:
    if place >= len(costs):
        return ""
    left = points - sum(costs[: place + 1])
    return f"{costs[place]} AP, " + (f"leaving {left}" if left >= 0 else f"{-left} too many")


def _ways(
    prefix: str, own: str, sheet: Character, weapon: Weapon, aims: list[Aim]
) -> Iterator[Way]:
    """An empty gun is reloaded on the way. In SATS: one shot, and as many as can be paid for."""
    empty = weapon.reload != "none" and not weapon.loaded and not weapon.autoloader
    most = min(LONGEST_QUEUE - 1, sheet.points // max(1, weapon.points))
    if weapon.reload != "none" and not weapon.autoloader:
        most = min(most, -(-(weapon.loaded or weapon.capacity) // weapon.rounds))
    # One limb stands for its like.
    for aim in (
        aims[:1] if weapon.area else (a for a in aims if "right" not in a and "hind" not in a)
    ):
        name = (
            "Blast"
            if weapon.area
            else sentence({"left foreleg": "leg", "left wing": "wing"}.get(aim, aim))
        )
        way = {
            f"{prefix}aim": aim,
            f"{own}weapon.sats": "",
            f"{own}weapon.reload-first": "yes" * empty,
        }
        yield Way(name + ", reloading" * empty, way)
        for shots in range(1, most + 1) if aim == "torso" else sorted({min(1, most), most} - {0}):
            queued = {
                "sats": "yes",
                "reload-first": "",
                "queue": ",".join(["reload"] * empty + [aim] * shots),
            }
            yield Way(
                f"{name}, {'a reload and ' * empty}{counted(shots, 'shot')} in SATS",
                way | {f"{own}weapon.{k}": v for k, v in queued.items()},
            )


def _known_hit(app: "App", form: Form, attacker: Pony | None, blow: Blow) -> Plan:
    with form.card("Target"):
        target = _target(app, form, attacker, unknown=False)
        assert target is not None
        location = (
            "torso"
            if blow.area
            else form.choice("location", "Location", target.sheet.locations, "torso", menu=True)
        )
        critical = bool(attacker) and form.toggle("critical", "A critical hit")
        form.say("This goes straight to damage, and spends no ammunition or action.")
    guests = (attacker, target) if attacker else (target,)
    if attacker:
        attacker.sheet.weapon(0)
    action = ApplyDamage(target.id, blow, location, critical, attacker.id if attacker else "")
    return Plan(action, damage_odds, guests, tuple(one.id for one in guests))
