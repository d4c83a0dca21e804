from firefight import chance
from firefight.games.aftermath import knock_back as knocks
from firefight.games.aftermath.attack import Attack
from firefight.games.aftermath.attack_odds import (
    chance_down,
    chance_to_hit,
    damage_to_expect,
    landed,
    wounding_of,
)
from firefight.games.aftermath.body import LOCATIONS
from firefight.games.aftermath.bullets import bdg_at, damage_dice
from firefight.games.aftermath.characters import Character
from firefight.games.aftermath.game import GAME
from firefight.games.aftermath.guns import MODES, Gun
from firefight.games.aftermath.orders import Order
from firefight.games.aftermath.settings import Settings
from tests.support import Script, act, sheet, table_of


def _table(given, gun, target, settings=None):
    # With a skill of 0, the case's BCS goes in whole as a free modifier.
    shooter = Character(
        0, given["strength"], overrides=(("pca", given.get("pca", 1)),), weapons=(gun,)
    )
    return table_of(GAME, settings, shooter=shooter, target=target._replace(cda=0))


def shots(given):
    rounds = given["rounds_per_shot"]
    gun = Gun(
        modes=tuple(MODES),
        bdg=given["bdg"],
        burst=rounds,
        magazine=given["loaded"],
        loaded=given["loaded"],
    )
    table = _table(given, gun, Character())
    attack = Attack(
        Order(
            "shooter",
            "target",
            0,
            given["mode"],
            given["fire"],
            rounds,
            other=given["bcs"],
            ask=False,
        )
    )
    pulls = attack.pulls(table.fight)
    act(table, Attack(attack.order._replace(other=-99)), Script(to_hit=[10, 10, 10]))
    return {
        "shots": [
            {
                "phase": p.shot.phase,
                "rounds": p.shot.rounds,
                "recoil": p.shot.recoil,
                "chance_hit": chance_to_hit(p).value,
            }
            for p in pulls
        ],
        "left": sheet(table, "shooter").weapons[0].loaded,
    }


def bullet(given):
    bdg = bdg_at(given["bdg"], Settings().at(given["range"]))
    return {"bdg": bdg, "d10s": damage_dice(bdg).number, "plus": damage_dice(bdg).plus}


def knock_back(given):
    return {
        "result": knocks.severity(given["bdg"], given["hits"], given["mass"], Settings().knock_back)
    }


def odds(given):
    gun = Gun(modes=("FA",), bdg=given["bdg"], magazine=given["rounds"], loaded=given["rounds"])
    # A Shock Factor that no round reaches leaves "down" meaning "past DRT".
    overrides = (("drt", given["drt"]), ("shock_factor", 9999))
    target = Character(overrides=overrides, armour=(given["armour"],) * len(LOCATIONS))
    fight = _table(given, gun, target, Settings(special_effects=False)).fight
    attack = Attack(
        Order("shooter", "target", 0, "FA", 1, given["rounds"], given["range"], other=given["bcs"])
    )
    hits, wounding = (
        chance.odds(landed, attack.pulls(fight)),
        wounding_of(attack.bdg(fight), target, fight.settings),
    )
    return {
        "chance_hit": hits.chance().value,
        "mean_damage": damage_to_expect(hits, wounding),
        "chance_past_drt": chance_down(hits, wounding).value,
    }
