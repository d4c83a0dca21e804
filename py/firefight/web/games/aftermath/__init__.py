"""Aftermath!'s screens."""

from ....games.aftermath import presets
from ....games.aftermath.characters import Character
from ....games.aftermath.game import GAME
from ...screens import Screens, Tab, later
from .attack_form import fill
from .status import deeds, phases, status

SCREENS = Screens(
    GAME,
    (Tab("attack", "Attack", "aim", fill, ("mode", "fire", "rounds", "ask", "range")),),
    presets.PEOPLE,
    presets.GUNS,
    Character(weapons=(presets.PISTOL,)),
    later(f"{__name__}.editor", "edit"),
    later(f"{__name__}.settings_form", "edit"),
    status,
    deeds,
    figure=later(f"{__name__}.diagram", "draw"),
    overview=phases,
)
