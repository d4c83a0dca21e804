from firefight.chance import Answer, Refused, odds
from firefight.fight.roster import NextRound
from firefight.games.d6 import orders, presets
from firefight.games.d6.attack import Attack, Dodge
from firefight.games.d6.attack_odds import attack_odds, exposures_of, under_fire
from firefight.games.d6.burst import shoot
from firefight.games.d6.characters import Character, Damage, action_penalty
from firefight.games.d6.codes import code
from firefight.games.d6.crossing import Move
from firefight.games.d6.deeds import ApplyDamage
from firefight.games.d6.difficulty import COVERS
from firefight.games.d6.game import GAME
from firefight.games.d6.orders import Order
from firefight.games.d6.route import safest_route
from firefight.games.d6.scene import Barrage, Firer, Laid, Scene, Zone
from firefight.games.d6.settings import BURSTS, SPRAYING
from firefight.games.d6.suppress import Suppress, suppress_odds
from firefight.games.d6.suppression import share_out
from firefight.games.d6.weapons import Heat
from firefight.games.d6.wild import Throw
from firefight.games.d6.wounds import accuracy_bonus
from tests.support import Script, act, sheet, table_of, typed

NO_HARM = [-1] * 100


def _total(dice, throw):
    return dice.roll(throw, "roll")


def roll(given):
    script = Script(roll=[Answer((*given["others"], *given["wild"]))])
    return {"total": typed(_total, Throw(code(given["code"]), given["wild_one"]), script=script)}


def reach(given):
    totals = odds(_total, Throw(code(given["code"]), given["wild_one"]))
    return {"chance": totals.at_least(given["at_least"]).value}


def _condition(table, id):
    return {"level": sheet(table, id).harm.level, "down": sheet(table, id).harm.down}


def wounds(given):
    table = table_of(GAME, target=Character(strength=code(given["strength"])))
    action = ApplyDamage(("target",), Damage(code("5D")), len(given["margins"]))
    act(table, action, Script(damage_margin=given["margins"]))
    return _condition(table, "target")


def _duel(given, settings, weapon):
    weapon = weapon._replace(damage=code(given.get("damage", "5D")), burst=given.get("size", 3))
    target = Character(
        dodge=code(given.get("dodge", "0D")),
        strength=code(given.get("strength", "3D")),
        energy_armour=code(given.get("armour", "0D")),
    )
    shooter = Character(code(given["skill"]), weapons=(weapon,))
    return table_of(GAME, settings, shooter=shooter, target=target)


def burst(given):
    table = _duel(given, BURSTS, presets.AUTOMATIC_RIFLE)
    script = Script(
        attack=[given["attack_total"]], rounds_that_strike=[given["hit_die"]], damage_margin=NO_HARM
    )
    act(table, Attack((Order("shooter", ("target",), "burst", range=given["range"]),)), script)
    return {
        "pool": script.pools("attack")[0],
        "hits": len(script.pools("damage margin")),
        "spent": sheet(table, "shooter").weapons[0].fired,
    }


def burst_odds(given):
    fight = _duel(given, BURSTS._replace(wild_one=given["wild_one"]), presets.AUTOMATIC_RIFLE).fight
    order = Order(
        "shooter",
        ("target",),
        "burst",
        range=given["range"],
        cover=given["cover"],
        speed=given["speed"],
    )
    ((shot, _),) = exposures_of(Attack((order,)), fight)["target"].shots
    hits = odds(shoot, shot).map(lambda strike: strike.hits)
    return {
        "chance_of_hits": [hits.chance_of(n).value for n in range(given["size"] + 1)],
        "chance_down": attack_odds(Attack((order,)), fight).down.value,
    }


def zone(given):
    return {"rounds": list(share_out(given["rounds"], given["squares"], given["leftover_square"]))}


def _under_fire(mover, rounds_by_square, damage="8D", scene=Scene(60, 60)):  # noqa: B008
    table = table_of(GAME, mover=mover)
    barrage = Barrage((Firer("gun", 1),), tuple(rounds_by_square))
    laid = Laid(
        barrage, (Zone(tuple(rounds_by_square.values()), Damage(code(damage)), "gun"),), "Gun", 1
    )
    table.fight = table.fight._replace(scene=scene._replace(laid=(laid,)))
    return table


def _crossing(given):
    skill = code(given["skill"])
    mover = Character(
        strength=code(given["strength"]),
        energy_armour=code(given.get("armour", "0D")),
        running=skill,
        acrobatics=skill,
        dexterity=skill,
    )
    squares = {(x, 0): rounds for x, rounds in enumerate(given["squares"])}
    gait = "Dexterity" if given["skill_name"].lower() == "dexterity" else given["skill_name"]
    move = Move("mover", tuple(squares), gait, given["speed"], COVERS[given["cover_dice"]])
    return _under_fire(mover, squares, given.get("damage", "8D")), Suppress(move=move)


def crossing(given):
    table, action = _crossing(given)
    checks, margins = iter(given["typed"]), []
    gait, inner = action.move.gait, Script()

    def script(need):
        nonlocal inner, margins
        if need.label == gait:
            pools.append(str(need.pool))
            check = next(checks)
            margins = check.get("margins", [])
            inner = Script(
                **{gait: [check["total"]]}, rounds_that_strike=[len(margins)], damage_margin=margins
            )
        return inner(need)

    pools = []
    act(table, action, script)
    return {"pools": pools} | _condition(table, "mover")


def crossing_odds(given):
    table, action = _crossing(given)
    figures = dict(suppress_odds(action, table.fight).headline)
    return {"chance_never_hit": figures["Never hit"].value, "chance_down": figures["Down"].value}


def route(given):
    rows = [row.split() for row in given["grid"]]
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    places = {mark: square for square, mark in marks.items()}
    scene = Scene(
        len(rows[0]), len(rows), tuple(square for square in marks if marks[square] == "#")
    )
    rounds = {square: int(mark) for square, mark in marks.items() if mark.isdigit()}
    fight = _under_fire(Character(running=code(given["skill"])), rounds, scene=scene).fight
    found = safest_route(
        Suppress(), Move("mover", ()), places["S"], places["G"], fight, given["most_steps"]
    )
    return {"chance_never_hit": found.never_hit.value}


def heat(given):
    gun = presets.E_WEB._replace(heat=Heat(bypassed=given["bypassed"]))
    table, damage = table_of(GAME, gunner=Character(weapons=(gun,))), []
    script = Script(gun_damage_margin=given["margins"])
    for shots in given["shots"]:
        pools = []

        def noting(need, pools=pools):
            pools.append(str(need.pool))
            return script(need)

        try:
            if shots:
                act(table, Suppress(Barrage((Firer("gunner", shots),), ((0, 0), (1, 0)))), noting)
        except Refused:
            pools.append("refused")
        damage.append(pools[0] if pools else "none")
        act(table, NextRound(GAME))
    after = sheet(table, "gunner").weapons[0].heat
    return {"gun_damage": damage, "state": after.state, "wounds": after.wounds}


def spray(given):
    ids = tuple(f"target {n}" for n, _ in enumerate(given["attack_totals"]))
    gun = presets.LIGHT_REPEATER._replace(fire_control=code(given["fire_control"]))
    table = table_of(
        GAME,
        SPRAYING,
        shooter=Character(code(given["skill"]), weapons=(gun,)),
        **dict.fromkeys(ids, Character()),
    )
    order = Order(
        "shooter",
        ids,
        "spray",
        0,
        given["range"],
        given["range_number"],
        given["other_actions"] + 1,
        arc=given["arc"],
    )
    dodges, before = tuple(map(Dodge, ids)) if given["group_dodge"] else (), sheet(table, "shooter")
    script = Script(
        dodge=[given["group_dodge"]], attack=given["attack_totals"], damage_margin=[4] * len(ids)
    )
    act(table, Attack((order,), dodges, group_dodge=True), script)
    shooter = sheet(table, "shooter")
    return {
        "pool": script.pools("attack")[0],
        "difficulty": orders.aim(order, before, sheet(table, ids[0]), SPRAYING).difficulty.number,
        "hit": [sheet(table, id).harm.level == "wounded" for id in ids],
        "spent": shooter.weapons[0].fired,
        "penalty_on_other_rolls": str(-action_penalty(shooter.turn).amount),
    }


def accuracy(given):
    return {"bonus": accuracy_bonus(code(given["damage"]), given["margin"])}


def repeater_odds(given):
    fight = _duel(given, SPRAYING, presets.LIGHT_REPEATER).fight
    order = Order("shooter", ("target",), "repeater burst", range=given["range"])
    attack = Attack((order,), () if given["dodge"] == "0D" else (Dodge("target"),))
    fates = odds(under_fire, exposures_of(attack, fight)["target"])
    return {
        "chance_hit": fates.chance(lambda fate: fate.hit).value,
        "chance_killed": fates.chance(lambda fate: fate.harm.level == "killed").value,
    }
