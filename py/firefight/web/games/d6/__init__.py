"""Star Wars D6's screens."""

from ....games.d6 import presets
from ....games.d6.characters import Character
from ....games.d6.game import GAME
from ...screens import Screens, Tab, later
from .attack_form import fill
from .status import deeds, status

_SUPPRESSION_LASTS = (
    "map",
    "tool",
    "ground",
    "rounds",
    "squares",
    "crossed",
    "leftover",
    "gait",
    "speed",
    "others",
    "to-hit",
    "range",
    "size",
    "level",
)

SCREENS = Screens(
    GAME,
    (
        Tab(
            "attack",
            "Attack",
            "aim",
            fill,
            ("mode", "rounds", "arc", "range", "range-number", "cover"),
        ),
        Tab(
            "suppress",
            "Suppress",
            "grid",
            later(f"{__name__}.suppress_form", "fill"),
            _SUPPRESSION_LASTS,
            lambda fight: "suppress" in fight.settings.attacks,
            odds_first=False,
        ),
    ),
    presets.PEOPLE,
    presets.WEAPONS,
    Character(weapons=(presets.PISTOL,)),
    later(f"{__name__}.editor", "edit"),
    later(f"{__name__}.settings_form", "edit"),
    status,
    deeds,
)
