"""Exodus NDS's screens."""

from ....games.exodus import presets
from ....games.exodus.game import GAME
from ....games.exodus.vehicles import Vehicle
from ...screens import Screens, Tab, later
from .attack_form import fill
from .status import deeds, in_flight, status, suggest_criticals

SCREENS = Screens(
    GAME,
    (Tab("attack", "Attack", "aim", fill, ("arc", "command", "first")),),
    presets.VEHICLES,
    presets.WEAPONS,
    Vehicle(),
    later(f"{__name__}.editor", "edit"),
    later(f"{__name__}.settings_form", "edit"),
    status,
    deeds,
    after_roll=suggest_criticals,
    overview=in_flight,
    samples=presets.SAMPLES,
    down="Disabled",
)
