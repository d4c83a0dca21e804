"""Saved fights of a given size."""

from random import Random

from firefight.fight import Combatant
from firefight.fight.action import Attempt
from firefight.fight.roster import NextRound
from firefight.fight.table import Table, Writes
from firefight.games.d6 import presets
from firefight.games.d6.attack import Attack
from firefight.games.d6.codes import D
from firefight.games.d6.game import GAME
from firefight.games.d6.orders import Order
from firefight.games.d6.scene import Scene


def d6_fight(combatants: int, actions: int = 0, grid: int = 8) -> Table:
    """Everyone is too tough to fall and never runs dry, so the fight can go on."""
    rifle = presets.RIFLE._replace(capacity=9999, loaded=9999, gas=9999)
    sheet = presets.TROOPER._replace(skill=D(20), strength=D(12), weapons=(rifle,))
    people = (Combatant(f"c{n}", f"Trooper {n}", sheet, f"Side {n % 2}") for n in range(combatants))
    table = Table(GAME, GAME.new_fight().put(*people)._replace(scene=Scene(grid, grid)), "bench")
    table.random = Random(1)
    table.adopt()
    for number in range(1, actions + 1):
        shot = Attack((Order(f"c{number % combatants}", (f"c{(number + 1) % combatants}",)),))
        table.act(
            Attempt(
                shot if number % combatants and number < actions else NextRound(GAME),
                overruled=True,
            )
        )
    return table


def records(combatants: int, actions: int = 0, grid: int = 8) -> Writes:
    return d6_fight(combatants, actions, grid).take_writes()
