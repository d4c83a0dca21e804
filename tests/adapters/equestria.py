from firefight.chance import Answer, Plain
from firefight.games.equestria import mfd
from firefight.games.equestria.attack import Attack
from firefight.games.equestria.attack_odds import attack_odds
from firefight.games.equestria.characters import Attributes, Character, Rank, Skills
from firefight.games.equestria.damage import Blow, impact_of, through_dt
from firefight.games.equestria.deeds import Defend, Reload
from firefight.games.equestria.defences import Defence, Guard
from firefight.games.equestria.game import GAME
from firefight.games.equestria.settings import Settings
from firefight.games.equestria.weapons import Weapon
from tests.support import Script, act, sheet, table_of, typed

_AIMS = {"limb": "left foreleg", "wing": "left wing"}


def _dodger(given):
    perks = ("Contortionist",) if given.get("contortionist") else ()
    return Character(
        Attributes(agility=given.get("agility", 5)), perks=perks, wings=True, horn=True
    )


def _chance_hit(given, defence):
    # With a Luck of 0 behind it, the skill's rank is the case's base.
    skills = Skills(small_guns=Rank(given["base"], "luck"))
    attacker = Character(
        Attributes(luck=0), skills, weapons=(Weapon(increment=given["increment"]),)
    )
    attack = Attack(
        "attacker",
        "target",
        queue=(_AIMS.get(given["aimed_at"], given["aimed_at"]),),
        in_sats=given.get("in_sats", False),
        distance=given["distance"],
        concealment=given.get("concealment", 0),
        defence=defence,
    )
    fight = table_of(GAME, attacker=attacker, target=_dodger(given)).fight
    return {"chance_hit": attack_odds(attack, fight).hit.value}


def attack(given):
    return _chance_hit(given, Defence())


def dodge_odds(given):
    return _chance_hit(given, Defence("dodge"))


def dodge(given):
    table = table_of(GAME, target=_dodger(given))
    act(table, Defend("target", Defence("dodge")), Script(dodge_by_agility=[given["roll"]]))
    name = mfd.NAMES[sheet(table, "target").step_to_be_hit]
    return {"mfd_to_be_hit": {"¾": "3/4", "½": "1/2", "¼": "1/4"}.get(name, name)}


def reload(given):
    weapon = Weapon(
        reload=given["type"],
        capacity=given["capacity"],
        loaded=given["loaded"],
        loose=given["carried"],
        speed_loader=given["speed_loader"],
    )
    perks = ("Rapid Reload",) * given["rapid_reload"] + ("telekinesis",) * given["telekinesis"]
    table = table_of(GAME, pony=Character(perks=perks, weapons=(weapon,)))
    act(
        table,
        Reload("pony", 0, "SATS" if given["in_sats"] else "action"),
        Script(rounds_loaded=[Answer((given["d4"],))]),
    )
    pony = sheet(table, "pony")
    return {
        "loaded": pony.weapons[0].loaded,
        "carried": pony.weapons[0].loose,
        "ap": pony.points_spent,
    }


def block(given):
    blow = Blow(
        Plain(0, 6, given["rolled_damage"]),
        given["attack"] != "gunfire",
        unstoppable=given["unstoppable_force"],
    )
    target = Character(dt=(given["limb_dt"],) * 9)
    impact = impact_of(blow, "torso", target, Settings(), Guard(block=given["with"]))
    return {"damage": sum(typed(through_dt, impact, False, script=Script()))}
