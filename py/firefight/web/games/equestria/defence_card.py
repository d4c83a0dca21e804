"""The defences open to a target, side by side."""

from typing import TYPE_CHECKING

import htpy as h

from ....chance import Refused
from ....fight import sentence
from ....games.equestria import defences, mfd
from ....games.equestria.attack import Attack
from ....games.equestria.attack_odds import exposure
from ....games.equestria.characters import LIMBS, LOCATIONS, EquestriaFight, unable
from ....games.equestria.defences import NAMES, Defence, Kind
from ... import picking
from ...form import Form
from ...widgets import way
from .status import Pony

if TYPE_CHECKING:
    from ...app import App

_SHIELD = f"{picking.GUEST}-shield"


def fill(
    app: "App", form: Form, attacker: Pony, target: Pony, rows: list[h.Node]
) -> tuple[Defence, list[Pony]]:
    """The chosen defence, and any guest that it needs. `rows` is where `compare` will draw."""
    sheet, guests = target.sheet, []
    kind: Kind = next((kind for kind in NAMES if kind == form.get("defence")), "nothing")
    form.picked[f"{form.prefix}defence"] = kind
    form.add(h.div(".ways.wide", role="group", aria_label="Defence")[rows])
    form.slot("defence")
    with form.under(target.id), form.fold("How they defend"):
        best = max(defences.ways_to_dodge(sheet), key=sheet.base)
        limbs = defences.usable_limbs(sheet) or list(LIMBS)
        toughest = max(limbs, key=lambda limb: sheet.dt[LOCATIONS.index(limb)])
        others = picking.roster_picks(app, [attacker.id, target.id])
        defence = Defence(
            kind,
            form.choice("means", "Dodges by", defences.ways_to_dodge(sheet), best, menu=True),
            form.choice("limb", "Blocking limb", limbs, toughest, menu=True),
            form.choice(
                "step",
                "Object's MFD",
                dict(enumerate(mfd.NAMES[:-1])),
                mfd.THREE_QUARTERS,
                menu=True,
            ),
            form.number("dt", "Object's DT", 10) if app.fight.settings.objects_add_dt else 0,
            form.choice("shield", "Character to block with", others, "", menu=True)
            if others
            else _SHIELD,
            form.number("cover", "Cover's concealment, %", 25, 0, 100, by=25),
            form.toggle(
                "sees",
                "Sees the attack, with something to hand",
                True,
                hint="A block needs both, within three seconds.",
                mark="text",
            ),
        )
        if not others:
            guests = [target._replace(id=_SHIELD, name="A bystander", own_dice=False)]
    return defence, guests


def compare(
    app: "App", form: Form, prefix: str, attack: Attack, fight: EquestriaFight
) -> list[h.Node]:
    target, rows = fight.get(attack.target), list[h.Node]()
    area = fight.get(attack.attacker).sheet.weapon(attack.weapon).area
    key = form.on("defend", lambda kind: form.draft.update({f"{prefix}defence": kind}))
    kinds: list[Kind] = [
        k for k in NAMES if k not in ("teleport", "shadowflash") or k in target.sheet.perks
    ]
    spent = str(next(unable(target, ""), ""))
    if spent:
        rows.append(h.p(".hint")[spent])
    for kind in kinds:
        defence, chosen = attack.defence._replace(kind=kind), kind == attack.defence.kind
        objection = next(defences.objections(defence, target, area), None)
        shield = fight.find(defence.shield)
        about = {"limb": sentence(defence.limb), "character": shield.name if shield else ""}.get(
            kind, ""
        )
        about = "" if spent else str(objection or about)
        hit, damage = "…", "…"
        try:
            if objection:
                hit = damage = "\N{EN DASH}"
            elif solved := app.solver.ask(
                (exposure, attack._replace(defence=defence), fight), now=app.solver.has_time
            ):
                hit, damage = str(solved[0]), f"{solved[1]:.1f}"
        except Refused:
            hit = damage = "\N{EN DASH}"
        figures = ("Hit", hit), ("Damage", damage)
        rows.append(
            way(key, kind, NAMES[kind], about, figures, chosen=chosen, faded=bool(objection))
        )
    return rows
