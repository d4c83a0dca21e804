"""Fallout: Equestria as a fight: what happens at the end of a round."""

from ...fight import Game
from .attack import Attack
from .characters import POINTS_A_ROUND, Character, Scene
from .deeds import ApplyDamage, Defend, Reload, StandUp
from .settings import Settings
from .weapons import Weapon


def _next_round(sheet: Character) -> Character:
    spent = max(0, sheet.points_spent - POINTS_A_ROUND)
    return sheet._replace(
        actions_spent=0,
        points_spent=spent,
        dodge=None,
        barred=(),
        in_sats=False,
        failed_to_rise=False,
    )


GAME = Game(
    "equestria",
    Character,
    Weapon,
    Settings,
    Scene,
    (Attack, Reload, Defend, StandUp, ApplyDamage),
    lambda sheet: sheet.dead,
    lambda dice, fight: (fight.with_each(_next_round), ""),
    lambda sheet: _next_round(sheet)._replace(points_spent=0, concealment=0, prone=False),
)
