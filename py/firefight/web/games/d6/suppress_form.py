"""Suppressive fire, on the grid or with numbers alone."""

from functools import partial
from typing import TYPE_CHECKING

import htpy as h

from ....fight import Edit, counted, sentence
from ....games.d6 import suppression
from ....games.d6.attack import D6Fight
from ....games.d6.codes import NONE
from ....games.d6.crossing import GAITS, Move, overreach
from ....games.d6.difficulty import RANGES
from ....games.d6.scene import Barrage, Firer, Laid, Square, square_name
from ....games.d6.suppress import Suppress, suppress_odds
from ....games.d6.weapons import MOST_ROUNDS
from ... import buttons, picking
from ...form import Form, Incomplete
from ...screens import Plan
from . import fields, grid_card, route_panel
from .fields import Person, die_code
from .grid_card import Marks
from .status import urgent

if TYPE_CHECKING:
    from ...app import App

_MOST_SQUARES = MOST_ROUNDS // suppression.FEWEST_ROUNDS
_SKILLS = {"running": "running", "acrobatics": "acrobatics", "Dexterity": "dexterity"}


def fill(app: "App", form: Form) -> Plan:
    laid: tuple[Laid, ...] = app.fight.scene.laid
    with form.switcher():
        on_grid = form.choice(
            "map", "Where", {True: "On the grid", False: "Without the grid"}, True
        )
    live = [one for one in laid if one.live and (one.barrage.squares[0][1] >= 0) == on_grid]
    firing = not live or form.get("firing", "yes") == "yes"
    marks = None
    if on_grid:
        with form.card("Ground"):
            marks = grid_card.draw_card(app, form, firing)

    with form.card("Fire"):
        if live:
            form.toggle(
                "firing",
                "Lay a new zone",
                True,
                hint="Off, the mover meets only the fire that is already down.",
            )
        barrage, firers = _barrage(app, form, marks) if firing else (None, [])
        squares = barrage.squares if barrage else ()
        barrage = barrage if squares else None
        _laid(app, form)
    with form.card("Mover"):
        mover, move = _mover(app, form, firers)
        guests = (*firers, mover)
        fight: D6Fight = app.fight.put(*guests)
        if marks:
            with form.into(marks.beside):
                move = route_panel.follow(app, form, marks, Suppress(barrage), move, fight)
        else:
            move = move._replace(path=_numbered_path(form, squares, live))
            if warning := overreach(move):
                form.warn(warning)
    if not barrage and not (live and move.path):
        raise Incomplete(
            "Draw the mover's path, or paint a new zone."
            if live
            else "Paint the squares under fire: at least two."
        )
    # A zone by no one in the roster, tried out on a mover, is a sum and leaves nothing behind.
    keep = not move.path or any(app.fight.find(one.id) for one in firers)
    action = Suppress(barrage, move if move.path else None, keep)
    involved = (
        *(one.id for one in guests),
        barrage.commander if barrage else "",
        *(zone.firer for one in live for zone in one.zones),
    )
    then = {f"{form.prefix}firing": ""} if barrage and keep else {}
    return Plan(action, suppress_odds, guests, involved, then=then)


def _barrage(app: "App", form: Form, marks: Marks | None) -> tuple[Barrage, list[Person]]:
    gunners = [
        one.id
        for one in app.fight.combatants
        if not one.sheet.harm.down and any(w.automatic for w in one.sheet.weapons)
    ]
    gunners.sort(key=lambda id: not any(w.emplaced for w in app.fight.get(id).sheet.weapons))
    id = picking.pick(app, form, "attacker", "Who fires", gunners[0] if gunners else "")
    with form.under("attacker"):
        people = [picking.cast(app, form, id, "firer", "E-Web gunner")]
    first, firer = _firer(app, form, people[0], "Rounds", marks.beside if marks else form.nodes)
    people, firers = [first], [firer]
    barrage = Barrage((), marks.zone if marks else _numbered_squares(form, app.fight.scene.laid))
    with form.fold("More firers"):
        if options := picking.roster_picks(app, [id]):
            others = list(map(app.fight.get, form.several("others", "Who else fires", options, ())))
        else:
            number = form.number("guests", "Others firing", 0, 0, suppression.MOST_FIRERS - 1)
            others = [
                first._replace(id=f"{first.id}-{n}", name=f"{first.name} {n}")
                for n in range(2, number + 2)
            ]
        for other in others:
            form.add(h.h3(".wide")[other.name])
            other, firer = _firer(app, form, other, f"{other.name}'s rounds", form.nodes)
            people, firers = [*people, other], [*firers, firer]
        if others:
            leaders = {one.id: one.name for one in (*people, *app.fight.combatants)}
            free = (
                one.id
                for one in app.fight.combatants
                if one.side == first.side
                and not one.sheet.harm.down
                and one.id not in {firer.id for firer in firers}
            )
            leader = form.choice(
                "commander", "Who commands", leaders, next(free, first.id), menu=True, wide=True
            )
            if leader == first.id:
                command = die_code(
                    form, f"attacker.{first.id}.command", "Command", first.sheet.command
                )
                people[0] = first._replace(sheet=first.sheet._replace(command=command))
            barrage = barrage._replace(
                commander=leader,
                command_difficulty=form.number("command", "Command difficulty", 10, mark="ours"),
            )
    with form.fold("Hitting the area, and stun"):
        if form.toggle(
            "to-hit",
            "Roll to hit the area",
            hint="Off, the zone is simply there, as in the text's example.",
            mark="ours",
        ):
            band = form.choice("range", "Range", RANGES, "short")
            barrage = barrage._replace(
                skip_roll=False, range=band, size_bonus=die_code(form, "size", "Size bonus", NONE)
            )
        barrage = barrage._replace(on_stun=form.toggle("on-stun", "Blasters set on stun"))
    if barrage.squares and (
        leftover := sum(firer.rounds for firer in firers) % len(barrage.squares)
    ):
        names = {square: sentence(square_name(square)) for square in barrage.squares}
        label = f"Square for the {counted(leftover, 'leftover round')}"
        chosen = form.choice("leftover", label, names, barrage.squares[0], menu=True, wide=True)
        barrage = barrage._replace(leftover=barrage.squares.index(chosen))
    level = form.number("level", "Zone's level", 0, -99, 99) if app.fight.settings.levels else 0
    return barrage._replace(firers=tuple(firers), level=level), people


def _firer(
    app: "App", form: Form, one: Person, label: str, place: list[h.Node]
) -> tuple[Person, Firer]:
    with form.under(f"attacker.{one.id}"):
        one, index = fields.armed(app, form, one)
        usual = min(one.sheet.weapons[index].fire_rate, MOST_ROUNDS) if one.sheet.weapons else 10
        hint = "An action each." * any(
            not w.automatic for w in one.sheet.weapons[index : index + 1]
        )
        wide = place is not form.nodes
        with form.into(place):
            rounds = form.number(
                "weapon.rounds", label, usual, 1, MOST_ROUNDS, hint=hint, wide=wide
            )
        urgent(app, form, one, index, rounds)
    return one, Firer(one.id, rounds, index)


def _numbered_squares(form: Form, laid: tuple[Laid, ...]) -> tuple[Square, ...]:
    number = form.number("squares", "Squares", 2, 1, _MOST_SQUARES)
    row = min([0, *(one.barrage.squares[0][1] for one in laid)]) - 1
    return tuple((column, row) for column in range(number))


def _numbered_path(form: Form, new: tuple[Square, ...], live: list[Laid]) -> tuple[Square, ...]:
    zones = {"The new zone": new} if new else {}
    zones |= {f"{n}: {one.name}'s zone": one.barrage.squares for n, one in enumerate(live, 1)}
    if not zones:
        return ()
    squares = (
        zones[form.choice("through", "Zone crossed", {z: z for z in zones}, "")]
        if len(zones) > 1
        else next(iter(zones.values()))
    )
    hint = "Counted from square 1. With 0, no one crosses."
    return squares[
        : form.number("crossed", "Squares crossed", len(squares), 0, len(squares), hint=hint)
    ]


def _laid(app: "App", form: Form) -> None:
    fight: D6Fight = app.fight
    for place, one in sorted(
        enumerate(fight.scene.laid), key=lambda pair: (not pair[1].live, -pair[1].round)
    ):
        rest = fight.scene.laid[:place] + fight.scene.laid[place + 1 :]
        rounds = sum(firer.rounds for firer in one.barrage.firers)
        about = (
            f"{rounds} rounds over {counted(len(one.barrage.squares), 'square')}, round {one.round}"
        )
        with (
            form.under(f"laid{place}"),
            form.item(f"{one.name}: {'firing' if one.live else 'ended'}", about),
        ):
            firers = [fight.find(firer.id) for firer in one.barrage.firers]
            if one.round < fight.round and all(
                firer and not firer.sheet.harm.down for firer in firers
            ):
                again = Suppress(one.barrage)
                form.button("Fire again", partial(app.act, again, {"suppress.firing": ""}))
            buttons.offer(
                app,
                form,
                "Remove",
                Edit(
                    f"Remove {one.name}'s zone",
                    fight._replace(scene=fight.scene._replace(laid=rest)),
                ),
                look="quiet",
            )


def _mover(app: "App", form: Form, firers: list[Person]) -> tuple[Person, Move]:
    ids = [one.id for one in firers]
    side = (
        firers[0].side
        if firers
        else next(
            (
                one.side
                for laid in app.fight.scene.laid
                for zone in laid.zones
                if (one := app.fight.find(zone.firer))
            ),
            "",
        )
    )
    id = picking.pick(
        app,
        form,
        "target",
        "Who moves",
        next(iter(picking.foes(app, side, ids)), ""),
        leave_out=ids,
    )
    with form.under("target"):
        mover = picking.cast(app, form, id, "mover", "Rebel")
        gait = form.choice("gait", "Moves by", GAITS, "running", menu=True)
        with form.under(mover.id):
            field = _SKILLS[gait]
            skill = die_code(
                form, f"{field}.gait-skill", gait.capitalize(), getattr(mover.sheet, field)
            )
            hint = "Halved by acrobatics." if gait == "acrobatics" else "1D per full 10 m."
            speed = form.number("speed", "Speed, m a round", 8, 0, 500, hint=hint)
            zones = [
                zone.damage.physical
                for laid in app.fight.scene.laid
                if laid.live
                for zone in laid.zones
            ]
            physical = next(
                iter([w.slugs for one in firers for w in one.sheet.weapons] + zones), False
            )
            sheet = fields.toughness(form, mover.sheet._replace(**{field: skill}), physical)
            mover = fields.guest_state(app, form, mover._replace(sheet=sheet), scale=True)
    with form.fold("Cover and extra dice"):
        cover = fields.cover(
            form, hint="All the way across, never multiplied for range.", mark="text"
        )
        extra = die_code(form, "extra", "Extra dice", NONE)
    level = (
        form.number("mover-level", "Mover's level", 0, -99, 99) if app.fight.settings.levels else 0
    )
    return mover, Move(mover.id, (), gait, speed, cover, level, extra)
