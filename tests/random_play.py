"""A fight of every preset, and random actions in it."""

from typing import get_args

from firefight.fight import Combatant
from firefight.games.aftermath import attack as aftermath
from firefight.games.aftermath import deeds as aftermath_deeds
from firefight.games.d6 import attack as d6
from firefight.games.d6 import deeds as d6_deeds
from firefight.games.d6.crossing import Move
from firefight.games.d6.scene import Barrage, Firer
from firefight.games.d6.suppress import Suppress
from firefight.games.equestria import attack as equestria
from firefight.games.equestria import deeds as equestria_deeds
from firefight.games.equestria.defences import Defence, Kind
from firefight.games.exodus import attack as exodus
from firefight.games.exodus import deeds as exodus_deeds
from firefight.web import screens

AMMUNITION = {
    "d6": lambda weapon: weapon.loaded + weapon.carried + weapon.fired,
    "aftermath": lambda gun: gun.loaded + gun.carried + gun.fired,
    "equestria": lambda weapon: weapon.loaded + weapon.loose + sum(weapon.spares) + weapon.fired,
}


def sample_fight(key):
    shown = screens.load(key)
    people = enumerate(shown.presets.items())
    return shown.game.new_fight().put(
        *(Combatant(f"c{n}", name, sheet, side, n == 0) for n, (name, (side, sheet)) in people)
    )


def random_action(key, fight, random):
    one, other, third = random.sample(fight.combatants, 3)
    a, b, weapon, pick = one.id, other.id, random.randrange(len(one.sheet.weapons)), random.choice
    if key == "d6":
        mode, squares = (
            pick(["single", "burst", "full auto", "spray", "repeater burst", "sweep"]),
            ((0, 0), (1, 0)),
        )
        order = d6.Order(
            a, (b, third.id) if mode in ("spray", "sweep") else (b,), mode, rounds=pick([0, 70])
        )
        return pick(
            [
                d6.Attack((order,), pick([(), (d6.Dodge(b),)])),
                d6.Attack((order._replace(mode="single"), d6.Order(third.id, (b,)))),
                Suppress(
                    Barrage((Firer(a, random.randint(6, 40)),), squares),
                    pick([None, Move(b, squares)]),
                ),
                d6_deeds.Reload(a, weapon),
                d6_deeds.Bypass(a, weapon, "blaster repair"),
            ]
        )
    if key == "exodus":
        gun = one.sheet.weapons[weapon]
        attack = exodus.Attack(
            a, b, weapon, range="short", guns=gun.guns, shots=gun.salvo, auto_fire=gun.auto_fire
        )
        return pick(
            [
                attack,
                attack,
                exodus_deeds.Lock(a, b, 0, "short"),
                exodus_deeds.Service(a, weapon, pick(["cycle", "restock", "clear"])),
            ]
        )
    if key == "aftermath":
        order = aftermath.Order(
            a,
            b,
            weapon,
            pick(["AL", "BA", "FA"]),
            pick([1, 2, 3]),
            random.randint(1, 9),
            friends=(third.id,),
        )
        return pick(
            [aftermath.Attack(order), aftermath_deeds.Service(a, weapon, pick(["reload", "clear"]))]
        )
    attack = equestria.Attack(a, b, weapon, defence=Defence(pick(get_args(Kind)), shield=third.id))
    return pick(
        [
            attack,
            attack._replace(reload_first=True),
            attack._replace(in_sats=True, queue=("torso", "reload", "head")),
            equestria_deeds.Reload(a, weapon, pick(["action", "fill", "SATS"])),
        ]
    )
