"""Star Wars D6 as a fight: what happens between turns and rounds."""

from ...chance import Dice
from ...fight import Game
from . import heat
from .attack import Attack, D6Fight
from .characters import Character, Turn
from .deeds import ApplyDamage, Bypass, Refill, Reload
from .scene import Scene, lapse
from .settings import Settings
from .suppress import Suppress
from .weapons import Weapon
from .wounds import wear_off


def _next_round(sheet: Character) -> Character:
    weapons = tuple(map(heat.end_round, sheet.weapons))
    return sheet._replace(turn=Turn(), harm=wear_off(sheet.harm), weapons=weapons)


def end_round(dice: Dice, fight: D6Fight) -> tuple[D6Fight, str]:
    firers = {firer.id for laid in fight.scene.laid for firer in laid.barrage.firers}
    # A zone outlasts its round only until its firer's turn, and one who is gone or down has none.
    absent = [id for id in firers if not (one := fight.find(id)) or one.sheet.harm.down]
    scene = lapse(lapse(fight.scene, fight.round, firers), fight.round + 1, absent)
    return fight.with_each(_next_round)._replace(scene=scene), ""


def start_turn(fight: D6Fight) -> D6Fight:
    return fight._replace(scene=lapse(fight.scene, fight.round, [fight.turn]))


def carry_over(sheet: Character) -> Character:
    cooled = (w._replace(heat=w.heat._replace(shots=0, owed=0, strain=0)) for w in sheet.weapons)
    return sheet._replace(turn=Turn(), harm=wear_off(wear_off(sheet.harm)), weapons=tuple(cooled))


GAME = Game(
    "d6",
    Character,
    Weapon,
    Settings,
    Scene,
    (Attack, Suppress, ApplyDamage, Reload, Refill, Bypass),
    lambda sheet: sheet.harm.down,
    end_round,
    carry_over,
    start_turn,
)
