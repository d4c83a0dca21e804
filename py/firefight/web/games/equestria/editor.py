"""Editing every number of a character and their weapons."""

import re
from functools import partial
from typing import TYPE_CHECKING, Any, get_args

from ....chance import Refused
from ....fight import sentence, whole_number
from ....fight.words import tidy
from ....games.equestria import mfd
from ....games.equestria.characters import LOCATIONS, Attribute, Character, Perk, Rank, Skills
from ....games.equestria.weapons import ReloadType, Skill, Weapon, read_dice
from ...editing import edit_numbers, edit_weapons
from ...form import Form

if TYPE_CHECKING:
    from ...app import App

_MOST_SPARES = 30


def _label(name: str) -> str:
    return sentence(name.replace("_", " "))


def edit(app: "App", form: Form, sheet: Character) -> Character:
    sheet = sheet._replace(
        attributes=edit_numbers(form, "attribute", sheet.attributes, 1, 30),
        movement=form.number("movement", "Movement, ft", sheet.movement, by=5),
        perks=form.several("perks", "Perks and gifts", get_args(Perk), sheet.perks),
        wings=form.toggle("wings", "Has wings", sheet.wings),
        horn=form.toggle("horn", "Has a horn", sheet.horn),
    )
    with form.fold("Skills", count=False):
        form.say(
            "Which attribute backs each skill is our guess. Change it to match your book.", "ours"
        )
        sheet = sheet._replace(
            skills=Skills(
                *(_skill(form, name, held) for name, held in sheet.skills._asdict().items())
            )
        )
    with form.fold("DT and wounds", count=False):
        sheet = _body(form, sheet)
    with form.fold("This round", count=False):
        steps: dict[int | None, str] = {None: "Not dodging", **dict(enumerate(mfd.NAMES))}
        sheet = sheet._replace(
            actions_spent=form.number("actions", "Actions spent", sheet.actions_spent, 0, 99),
            points_spent=form.number("points", "AP spent", sheet.points_spent, by=5),
            dodge=form.choice("dodge", "Dodge's MFD", steps, sheet.dodge, menu=True),
            concealment=form.number(
                "concealment", "Concealment, %", sheet.concealment, 0, 100, by=25
            ),
            prone=form.toggle("prone", "Prone", sheet.prone),
            in_sats=form.toggle("sats", "In SATS", sheet.in_sats),
        )
        if sheet.barred and not form.toggle("barred", "Teleported away from an attacker", True):
            sheet = sheet._replace(barred=())
    return sheet._replace(weapons=edit_weapons(app, form, sheet.weapons, _weapon))


def _skill(form: Form, name: str, held: Rank) -> Rank:
    rank = form.number(f"rank-{name}", _label(name), held.rank, 0, 200, by=5)
    return Rank(
        rank,
        form.choice(
            f"by-{name}", f"{_label(name)} uses", get_args(Attribute), held.attribute, menu=True
        ),
    )


def _body(form: Form, sheet: Character) -> Character:
    everywhere = form.maybe_number(
        "all-dt", "DT all over", None, 0, 999, blank="By location", wide=True, clears=["dt-"]
    )
    dt: Any = [old if everywhere is None else everywhere for old in sheet.dt]
    wounds: Any = list(sheet.wounds)
    for location in sheet.locations:
        place = LOCATIONS.index(location)
        dt[place] = form.number(f"dt-{place}", f"{sentence(location)} DT", dt[place])
        wounds[place] = form.number(
            f"wounds-{place}", f"{sentence(location)} wounds", wounds[place], 0, 9999
        )
    return sheet._replace(dt=tuple(dt), wounds=tuple(wounds))


def _spares(capacity: int, typed: str) -> tuple[int, ...]:
    counts = re.findall(r"[^ ,;]+", tidy(typed))
    if len(counts) > _MOST_SPARES:
        raise Refused(f"List at most {_MOST_SPARES} magazines.")
    return tuple(whole_number(count, 0, capacity) for count in counts)


def _weapon(form: Form, old: Weapon) -> Weapon:
    weapon = old._replace(
        name=form.text("name", "Weapon name", old.name, wide=True),
        skill=form.choice(
            "skill",
            "Skill",
            {skill: _label(skill) for skill in get_args(Skill)},
            old.skill,
            menu=True,
        ),
        damage=form.parsed("damage", "Damage", old.damage, read_dice),
        critical_percent=form.number(
            "critical", "Critical damage, %", old.critical_percent, 100, 1000, by=50
        ),
        points=form.number("points", "AP a shot", old.points, by=5),
        increment=form.number("increment", "Range increment, ft", old.increment, 1, 9999, by=5),
        reload=form.choice("reload", "Reload type", get_args(ReloadType), old.reload, menu=True),
        area=form.toggle("area", "Area weapon", old.area),
    )
    if weapon.reload == "none":
        return weapon
    capacity = form.number("capacity", "Capacity", old.capacity or 6, 1, 1000)
    weapon = weapon._replace(
        capacity=capacity,
        loaded=form.number(
            "loaded",
            "Loaded",
            capacity if old.loaded == old.capacity else min(old.loaded, capacity),
            0,
            capacity,
        ),
        loose=form.number("loose", "Loose rounds", old.loose, 0, 99_999),
        rounds=form.number("rounds", "Rounds a shot", old.rounds, 1, 1000),
        autoloader=form.toggle("autoloader", "Autoloader", old.autoloader),
    )
    if weapon.reload == "revolver":
        return weapon._replace(speed_loader=form.toggle("speed", "Speed loader", old.speed_loader))
    if not weapon.takes_magazines:
        return weapon
    usual = tuple(min(count, capacity) for count in old.spares)
    spares = form.parsed(
        "spares",
        "Spare magazines",
        usual,
        partial(_spares, capacity),
        show=lambda counts: ", ".join(map(str, counts)),
        hint="The rounds in each, such as 12, 12, 5.",
        wide=True,
    )
    return weapon._replace(spares=spares, magazine_out=old.magazine_out and not weapon.loaded)
