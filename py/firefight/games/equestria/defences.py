"""Dodging, teleporting, blocking, taking cover and going prone."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...chance import Dice, Refused
from ...fight import Combatant, Count
from . import mfd
from . import wording as say
from .characters import LIMBS, LOCATIONS, Character, Location, Perk, act, state_of, unable
from .mfd import NORMAL, Step
from .settings import Settings

Kind = Literal[
    "nothing", "dodge", "teleport", "shadowflash", "limb", "object", "character", "cover", "prone"
]
NAMES: dict[Kind, str] = {
    "nothing": "Nothing",
    "dodge": "Dodge",
    "teleport": "Teleport",
    "shadowflash": "Shadowflash",
    "limb": "Block with a limb",
    "object": "Block with an object",
    "character": "Block with a character",
    "cover": "Take cover",
    "prone": "Go prone",
}
Means = Literal["agility", "flight", "dig", "magic"]
_NEEDS: dict[Means, Perk] = {"flight": "flight", "dig": "digging"}
_BLOCKS = ("limb", "object", "character")
_CONTORTIONIST = 15


class Defence(NamedTuple):
    """`can_block` is sight of the attack, with something to interpose within three seconds."""

    kind: Kind = "nothing"
    means: Means = "agility"
    limb: Location = "left foreleg"
    object_step: Step = mfd.THREE_QUARTERS
    object_dt: Count = 10
    shield: str = ""
    concealment: Count = 25
    can_block: bool = True


class Guard(NamedTuple):
    """How the target stands against every shot of one action."""

    dodge: int | None = None
    concealment: int = 0
    prone: bool = False
    vanished: bool = False
    block: Kind = "nothing"


def guard_of(sheet: Character) -> Guard:
    return Guard(sheet.dodge, sheet.concealment, sheet.prone)


def ways_to_dodge(sheet: Character) -> list[Means]:
    return ["agility", *(means for means, perk in _NEEDS.items() if perk in sheet.perks)]


def objections(
    defence: Defence, one: Combatant[Character], area: bool = False
) -> Iterator[Refused]:
    kind, sheet = defence.kind, one.sheet
    if kind == "nothing":
        return
    yield from unable(one, "defence")
    if kind in ("teleport", "shadowflash") and kind not in sheet.perks:
        yield Refused(f"{one.name} does not have {kind}.", "defence")
    if kind in ("dodge", "cover"):
        if sheet.in_sats:
            yield Refused(f"{one.name} is in SATS, where there is no dodging.", "defence")
        if sheet.prone:
            yield Refused(f"{one.name} is prone and cannot move. Stand up first.", "defence")
        if defence.means not in ways_to_dodge(sheet):
            yield Refused(f"{one.name} cannot dodge by {defence.means}.", "defence")
    if kind == "prone" and sheet.prone:
        yield Refused(f"{one.name} is already prone.", "defence")
    if kind in _BLOCKS and not defence.can_block:
        yield Refused(
            "A block needs sight of the attack, and something to interpose in time. Dodge instead.",
            "defence",
        )
    if kind == "limb" and area:
        yield Refused("A limb cannot block a blast.", "defence")
    if kind == "limb" and defence.limb not in usable_limbs(sheet):
        yield Refused(f"{one.name} has no {defence.limb} to block with.", "defence")


def usable_limbs(sheet: Character) -> list[Location]:
    hurt = dict(zip(LOCATIONS, sheet.wounds, strict=True))
    return [
        at
        for at in LIMBS
        if at in sheet.locations and state_of(hurt[at], sheet.attributes.endurance) != "destroyed"
    ]


def dodge_bonus(sheet: Character) -> int:
    return _CONTORTIONIST * ("Contortionist" in sheet.perks)


def dodge(dice: Dice, sheet: Character, means: Means, literal: bool) -> int | None:
    """The step at which the dodger is now hit, or None if the dodge changes nothing."""
    reached = mfd.climb(dice, f"dodge by {means}", "target", sheet.base(means), dodge_bonus(sheet))
    counts = reached > NORMAL or (literal and reached != mfd.FAILED)
    feet = max(5, sheet.movement // 2)
    dice.note(
        say.DODGED if counts else say.POOR_DODGE,
        reached=mfd.name(reached),
        step=mfd.needed(reached),
        feet=feet,
    )
    return reached if counts else None


def defend(
    dice: Dice, defence: Defence, sheet: Character, shield: Character | None, settings: Settings
) -> Guard:
    kind = defence.kind
    if kind == "nothing":
        return guard_of(sheet)
    guard = guard_of(act(sheet))
    if kind == "dodge":
        return guard._replace(dodge=dodge(dice, sheet, defence.means, settings.literal_dodge))
    if kind == "prone":
        dice.note(say.PRONE)
        return guard._replace(prone=True)
    if kind == "cover":
        reached = mfd.check(
            dice, "dive for cover", "target", sheet.base(defence.means), NORMAL, dodge_bonus(sheet)
        )
        dice.note(say.COVERED if reached else say.NOT_COVERED, concealment=defence.concealment)
        return guard._replace(concealment=defence.concealment) if reached else guard
    if kind in ("teleport", "shadowflash"):
        skill, step = ("magic", NORMAL) if kind == "teleport" else ("flight", mfd.HALF)
        vanished = mfd.check(dice, kind, "target", sheet.base(skill), step)
        dice.note(say.TELEPORTED if vanished else say.CAST_FAILS)
        return guard._replace(vanished=vanished)
    blocked = _block(dice, defence, sheet, shield)
    what = {"limb": f"their {defence.limb}", "object": "an object"}.get(kind, "another character")
    dice.note(say.BLOCKED if blocked else say.NOT_BLOCKED, what=what)
    return guard._replace(block=kind) if blocked else guard


def _block(dice: Dice, defence: Defence, sheet: Character, shield: Character | None) -> bool:
    if defence.kind == "limb":
        return mfd.check(
            dice, "Unarmed, to block", "target", sheet.base("unarmed"), sheet.step_to_be_hit - 1
        )
    if defence.kind == "object":
        return mfd.check(
            dice, "Melee, to block", "target", sheet.base("melee"), defence.object_step
        )
    if not shield:
        raise Refused("Pick the character to block with.", "defence")
    rollers = (("target", sheet.base("strength")), ("shield", shield.base("strength")))
    own, theirs = dice.each(lambda roller: mfd.climb(dice, "Strength", *roller), rollers)
    dice.note(say.CONTEST, own=mfd.name(own), theirs=mfd.name(theirs))
    return own > theirs


def after_defending(sheet: Character, defence: Defence, guard: Guard, attacker: str) -> Character:
    if defence.kind == "nothing":
        return sheet
    barred = (*sheet.barred, attacker) if guard.vanished else sheet.barred
    return act(sheet)._replace(
        dodge=guard.dodge, concealment=guard.concealment, prone=guard.prone, barred=barred
    )
