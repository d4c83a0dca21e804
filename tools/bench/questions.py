"""Runs inside the page: each game's odds as the app asks for them, and as icepool works them out.

Ours gives the whole report. icepool is asked only for the figures that the two are checked on.
"""

import json
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

from firefight.chance.effort import forget
from firefight.fight import Combatant
from firefight.fight.model import AnyFight, AnyGame
from firefight.games.aftermath import attack as aftermath
from firefight.games.aftermath import attack_odds as aftermath_odds
from firefight.games.aftermath import characters as survivors
from firefight.games.aftermath import presets as guns
from firefight.games.aftermath.game import GAME as AFTERMATH
from firefight.games.aftermath.orders import Order as FireAction
from firefight.games.aftermath.settings import Settings
from firefight.games.d6 import presets
from firefight.games.d6.attack import Attack
from firefight.games.d6.attack_odds import attack_odds
from firefight.games.d6.characters import Damage
from firefight.games.d6.codes import D
from firefight.games.d6.crossing import Move
from firefight.games.d6.game import GAME as D6
from firefight.games.d6.orders import Order
from firefight.games.d6.route import safest_route
from firefight.games.d6.scene import Barrage, Firer, Laid, Scene, Zone
from firefight.games.d6.settings import SPRAYING
from firefight.games.d6.suppress import Suppress, suppress_odds
from firefight.games.equestria import attack as equestria
from firefight.games.equestria import attack_odds as equestria_odds
from firefight.games.equestria import presets as ponies
from firefight.games.equestria.defences import Defence
from firefight.games.equestria.game import GAME as EQUESTRIA
from firefight.games.exodus import attack as exodus
from firefight.games.exodus import attack_odds as exodus_odds
from firefight.games.exodus import presets as ships
from firefight.games.exodus.game import GAME as EXODUS
from firefight.games.exodus.pool import Adjustments
from firefight.games.exodus.vehicles import Crew, Vehicle

Solve = Callable[[], Any]


def _fight(game: AnyGame, *sheets: Any) -> AnyFight:
    return game.new_fight().put(*(Combatant(str(n), str(n), s) for n, s in enumerate(sheets)))


def _crossing(squares: int, rounds: int) -> Solve:
    path = tuple((x, -1) for x in range(squares))
    fight = _fight(
        D6, presets.GUNNER._replace(weapons=(presets.E_WEB._replace(damage=D(5)),)), presets.REBEL
    )
    return partial(
        suppress_odds, Suppress(Barrage((Firer("0", rounds),), path), Move("1", path)), fight
    )


def _full_auto(rounds: int) -> Solve:
    gun = guns.SUBMACHINE_GUN._replace(magazine=rounds, loaded=rounds)
    fight = _fight(AFTERMATH, survivors.Character(100, weapons=(gun,)), guns.PEOPLE["Soldier"][1])
    attack = aftermath.Attack(
        FireAction("0", "1", mode="FA", rounds=rounds, other=(rounds - 30) // 2)
    )
    return partial(
        aftermath_odds.attack_odds, attack, fight._replace(settings=Settings(special_effects=False))
    )


def _route() -> Solve:
    random, squares = Random(1), [(x, y) for x in range(30) for y in range(30)]
    walls = tuple(random.sample(squares[62:-62], 90))
    zone = Zone(tuple(random.randint(3, 18) for _ in squares), Damage(D(5)), "0")
    scene = Scene(
        30, 30, walls, (), (Laid(Barrage((Firer("0", 1),), tuple(squares)), (zone,), "", 1),)
    )
    fight = _fight(D6, presets.GUNNER, presets.REBEL)._replace(scene=scene)
    return partial(safest_route, Suppress(), Move("1", ()), (0, 0), (29, 29), fight, 40)


def _questions() -> dict[str, tuple[Solve, Solve | None]]:
    peer: Any = sys.modules["peers"]
    mob = _fight(D6, presets.MERCENARY, *[presets.TROOPER] * 9)._replace(settings=SPRAYING)
    gunship = Vehicle(
        crew=(Crew(characteristic=6, skill=3),), weapons=(ships.RAILGUN._replace(linked=3),)
    )
    thirteen = exodus.Attack("0", "1", range="long", by_hand=Adjustments(2, 2, 0, 1))
    shot = equestria.Attack("0", "1", distance=30, defence=Defence("dodge"))
    return {
        "D6: a burst": (
            partial(
                attack_odds,
                Attack((Order("0", ("1",), "burst", range="medium"),)),
                _fight(D6, presets.REBEL, presets.TROOPER),
            ),
            peer.burst,
        ),
        "D6: crossing ten squares": (_crossing(10, 100), peer.crossing),
        "D6: spraying nine targets": (
            partial(attack_odds, Attack((Order("0", tuple("123456789"), "spray"),)), mob),
            peer.spray,
        ),
        "Exodus: a 13-die pool": (
            partial(exodus_odds.attack_odds, thirteen, _fight(EXODUS, gunship, ships.FREIGHTER)),
            peer.railgun,
        ),
        "Aftermath: 30 rounds, and every shorter burst": (_full_auto(30), peer.full_auto),
        "Equestria: a shot against a dodge": (
            partial(
                equestria_odds.attack_odds,
                shot,
                _fight(EQUESTRIA, ponies.PEOPLE["Wastelander"][1], ponies.PEOPLE["Raider"][1]),
            ),
            peer.dodged_shot,
        ),
        "route": (_route(), None),
        "path 10": (_crossing(10, 100), None),
        "path 100": (_crossing(100, 1000), None),
        "rounds 30": (_full_auto(30), None),
        "rounds 300": (_full_auto(300), None),
    }


def _cold(solve: Solve, runs: int) -> tuple[float, Any]:
    times = []
    for _ in range(runs):
        forget()
        began = perf_counter()
        answer = solve()
        times.append(1000 * (perf_counter() - began))
    return median(times), answer


def _peak_bytes(solve: Solve) -> int:
    forget()
    tracemalloc.start()
    solve()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure(name: str) -> str:
    ours, peer = _questions()[name]
    took, report = _cold(ours, 7)
    peer_took = 0.0
    if peer:
        peer_took, down = _cold(peer, 3)
        if abs(down - report.down.value) > 1e-8:
            raise AssertionError(f"{name}: icepool gives {down}, and we give {report.down.value}")
    return json.dumps([took, peer_took, _peak_bytes(ours)])


def names() -> str:
    return json.dumps([name for name, (_, peer) in _questions().items() if peer])
