"""Aftermath! as a fight. Its round is the game's combat turn."""

from ...fight import Game
from .attack import Attack
from .characters import Character
from .deeds import AlreadyHit, ApplyDamage, Service
from .guns import Gun
from .injury import Scene
from .settings import Settings


def _next_turn(sheet: Character) -> Character:
    return sheet._replace(actions_used=0, held=None)


GAME = Game(
    "aftermath",
    Character,
    Gun,
    Settings,
    Scene,
    (Attack, Service, AlreadyHit, ApplyDamage),
    lambda sheet: sheet.down,
    lambda dice, fight: (fight.with_each(_next_turn), ""),
    lambda sheet: _next_turn(sheet)._replace(knocked_down=False),
)
