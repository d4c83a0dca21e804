"""Aftermath! as a fight. Its round is the game's combat turn."""

from ...chance import Dice
from ...fight import Game
from .attack import Attack
from .characters import Character, next_phase, pass_turn
from .deeds import AlreadyHit, ApplyDamage, Service
from .guns import Gun
from .injury import AftermathFight, Scene
from .settings import Settings


def _next_turn(sheet: Character) -> Character:
    return sheet._replace(actions_used=0, held=None)


def end_round(dice: Dice, fight: AftermathFight) -> tuple[AftermathFight, str]:
    news = (f"{one.name}'s held shots go unfired." for one in fight.combatants if one.sheet.held)
    return fight.with_each(_next_turn), " ".join(news)


GAME = Game(
    "aftermath",
    Character,
    Gun,
    Settings,
    Scene,
    (Attack, Service, AlreadyHit, ApplyDamage),
    lambda sheet: sheet.down,
    end_round,
    lambda sheet: _next_turn(sheet)._replace(knocked_down=False),
    initiative=next_phase,
    pass_turn=pass_turn,
)
