"""Editing every number of a character and their guns."""

from typing import TYPE_CHECKING

from ....fight import sentence
from ....games.aftermath.body import LOCATIONS, REGIONS
from ....games.aftermath.characters import Character, Derived
from ....games.aftermath.guns import MODES, MOST_ROUNDS, Gun
from ....games.aftermath.injury import LARGEST_BDG
from ...editing import edit_weapons
from ...form import Form

if TYPE_CHECKING:
    from ...app import App

_DERIVED = (
    "Strength group",
    "Deftness group",
    "Health group",
    "Deftness AST",
    "Deftness CST",
    "Health AST",
    "BAP",
    "MNA",
    "PCA",
    "DRT",
    "Shock Factor",
)


def edit(app: "App", form: Form, sheet: Character) -> Character:
    sheet = sheet._replace(
        skill=form.number("skill", "Gun skill score", sheet.skill, 0, 500, by=5),
        damage=form.number("damage", "Damage taken", sheet.damage, 0, 999_999),
        strength=form.number("strength", "Strength", sheet.strength, 1, 200),
        deftness=form.number("deftness", "Deftness", sheet.deftness, 1, 200),
        speed=form.number("speed", "Speed", sheet.speed, 1, 200),
        health=form.number("health", "Health", sheet.health, 1, 200),
        will=form.number("will", "Will", sheet.will, 1, 200),
        cda=form.number("cda", "CDA", sheet.cda, 0, 20),
        mass=form.number("mass", "Mass", sheet.mass, 1, 999),
        actions_used=form.number("actions", "Actions used", sheet.actions_used, 0, 99),
        extra=form.toggle("extra", "An extra", sheet.extra, hint="An extra's Shock Factor is 10."),
        unconscious=form.toggle("unconscious", "Unconscious", sheet.unconscious),
        knocked_down=form.toggle("knocked", "Knocked down", sheet.knocked_down),
    )
    with form.fold("Derived figures", count=False):
        sheet = _derived(form, sheet)
    with form.fold("Armour", count=False):
        sheet = sheet._replace(armour=_armour(form, sheet))
    return sheet._replace(weapons=edit_weapons(app, form, sheet.weapons, _gun))


def _derived(form: Form, sheet: Character) -> Character:
    form.say("Leave one empty to have it worked out, or type your own.", "base")
    old, overrides = dict(sheet.overrides), list[tuple[str, int]]()
    for name, label in zip(Derived._fields, _DERIVED, strict=True):
        usual = getattr(sheet._replace(overrides=tuple(overrides)).derived, name)
        most = 100 if name in ("bap", "mna", "pca") else 999
        if (
            given := form.maybe_number(name, label, old.get(name), 0, most, blank=str(usual))
        ) is not None:
            overrides.append((name, given))
    return sheet._replace(overrides=tuple(overrides))


def _all_at_once(
    form: Form, name: str, label: str, armour: list[int], places: range, finer: str
) -> None:
    """One field for many locations. Typing in it forgets what was typed for any of them."""
    worn = {armour[place] for place in places}
    usual = next(iter(worn)) if len(worn) == 1 else None
    given = form.maybe_number(name, label, usual, 0, 999, blank="Mixed", wide=True, clears=[finer])
    if given is not None:
        armour[places.start : places.stop] = [given] * len(places)


def _armour(form: Form, sheet: Character) -> tuple[int, ...]:
    armour = [sheet.armour_at(place) for place in range(len(LOCATIONS))]
    _all_at_once(form, "body", "Whole body", armour, range(len(LOCATIONS)), "armour.")
    for region, places in REGIONS.items():
        with form.under(f"armour.{places.start}"):
            _all_at_once(form, "region", region, armour, places, "at")
            with form.fold(f"{region}, by location", key="each", count=False):
                for place in places:
                    armour[place] = form.number(
                        f"at{place}", f"{place + 1} {sentence(LOCATIONS[place])}", armour[place]
                    )
    return tuple(armour)


def _gun(form: Form, old: Gun) -> Gun:
    name = form.text("name", "Gun name", old.name, wide=True)
    modes = form.several(
        "modes", "Modes", {mode: f"{mode}, {what}" for mode, what in MODES.items()}, old.modes
    )
    magazine = form.number("magazine", "Magazine", old.magazine, 1, MOST_ROUNDS)
    gun = old._replace(
        name=name,
        modes=modes,
        magazine=magazine,
        loaded=form.number(
            "loaded",
            "Loaded",
            magazine if old.loaded == old.magazine else min(old.loaded, magazine),
            0,
            magazine,
        ),
        carried=form.number("carried", "Spare rounds", old.carried, 0, 99_999, by=magazine),
        bdg=form.number("bdg", "BDG", old.bdg, 1, LARGEST_BDG),
        burst=form.number("burst", "Burst size", old.burst, 1, 99),
        most_fire=form.number(
            "fire",
            "Highest Fire in AL",
            old.most_fire,
            1,
            3,
            hint="Lower for a revolver or manual gun.",
        ),
        to_clear=form.number("clear", "Actions to clear it", old.to_clear, 0, 99),
        hair_trigger=form.toggle(
            "hair",
            "Hair trigger",
            old.hair_trigger,
            hint="In FA, a Deftness AST or 1d3 more rounds.",
            mark="ours",
        ),
    )
    return gun if gun.to_clear else gun._replace(stoppage="")
