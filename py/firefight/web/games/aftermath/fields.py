"""Fields that the Aftermath! forms share."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, get_args

from ....fight import sentence
from ....games.aftermath import presets
from ....games.aftermath.body import LOCATIONS
from ....games.aftermath.characters import Character
from ....games.aftermath.guns import MOST_ROUNDS
from ....games.aftermath.injury import LARGEST_BDG
from ....games.aftermath.orders import CDA_TIMES, Aid, Barrier, Facing, Movement, Order, Pace
from ....games.aftermath.settings import RANGES, Settings
from ... import picking
from ...form import Form
from ...widgets import Pick
from .status import Person

if TYPE_CHECKING:
    from ...app import App


def armed_fields(app: "App", form: Form, one: Person, *, aims: bool) -> tuple[Person, int]:
    one, index = picking.pick_weapon(app, form, one)
    sheet = one.sheet
    if aims:
        sheet = sheet._replace(skill=form.number("skill", "Skill score", sheet.skill, 0, 500, by=5))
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
    if aims and not app.fight.find(one.id):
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


def target_fields(app: "App", form: Form, shooter: Person | None, *, aimed: bool) -> Person | None:
    if not (one := picking.target(app, form, shooter, "Raider", unknown=aimed)):
        return None
    sheet: Character = one.sheet
    with form.under(f"target.{one.id}"):
        if aimed:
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


def barrier_fields(form: Form, order: Order, settings: Settings) -> Order:
    barriers = _named(Barrier, settings.barriers._asdict(), "BDG -{}")
    return order._replace(
        barrier=form.choice("barrier", "Barrier", barriers, order.barrier, menu=True, wide=True)
    )


def situation_fields(form: Form, order: Order, settings: Settings) -> Order:
    """They start from the order's own values."""
    worth = settings.modifiers._asdict()
    order = order._replace(range=form.choice("range", "Range", RANGES, order.range))
    with form.fold("Modifiers"):
        return barrier_fields(form, order, settings)._replace(
            conditions=form.several("conditions", "The shot", _named(Aid, worth), order.conditions),
            facing=form.choice("facing", "Firing", _named(Facing, worth), order.facing),
            moving=form.choice("moving", "The shooter is", _named(Movement, worth), order.moving),
            target_moving=form.choice(
                "pace", "The target is", _named(Pace, CDA_TIMES, "CDA × {}"), order.target_moving
            ),
            distractions=form.number(
                "distractions", "Distractions, restrictions", order.distractions, 0, 20
            ),
            other=form.number("other", "Other modifiers", order.other, -99, 99),
        )
