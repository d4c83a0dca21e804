"""Fallout: Equestria's screens."""

from ....games.equestria import presets
from ....games.equestria.characters import Character
from ....games.equestria.game import GAME
from ...screens import Screens, Tab, later
from .attack_form import fill
from .status import deeds, status

SCREENS = Screens(
    GAME,
    (Tab("attack", "Attack", "aim", fill, ("distance",)),),
    presets.PEOPLE,
    presets.WEAPONS,
    Character(weapons=(presets.HOOVES,)),
    later(f"{__name__}.editor", "edit"),
    later(f"{__name__}.settings_form", "edit"),
    status,
    deeds,
    samples=(presets.BLADE.name, presets.HOOVES.name),
    down="Kills",
)
