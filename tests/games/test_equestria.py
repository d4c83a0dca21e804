import pytest

from firefight.chance import Refused, odds
from firefight.fight.roster import NextRound
from firefight.games.equestria import presets
from firefight.games.equestria.attack import Attack
from firefight.games.equestria.attack_odds import attack_odds, exposure
from firefight.games.equestria.characters import Character
from firefight.games.equestria.deeds import Defend, Reload, StandUp
from firefight.games.equestria.defences import NAMES, Defence
from firefight.games.equestria.game import GAME
from firefight.games.equestria.settings import Settings
from firefight.games.equestria.weapons import DamageDice
from tests.support import Script, act, sheet, table_of

SHOT = Attack("a", "b")


def duel(weapon=presets.PISTOL, perks=(), settings=None):
    target = Character(perks=("teleport", "shadowflash"))
    return table_of(
        GAME,
        settings,
        a=Character(perks=perks, weapons=(weapon,)),
        b=target,
        c=Character(weapons=(presets.PISTOL,)),
    )


def gun(table):
    weapon = sheet(table, "a").weapons[0]
    return weapon.loaded, weapon.spares, weapon.loose


def test_a_swapped_magazine_keeps_its_rounds():
    table = duel(presets.PISTOL._replace(loaded=3, spares=(5, 12)))
    table.act(Reload("a", 0))
    assert gun(table) == (12, (5, 3), 24)


def test_filling_the_only_magazine_and_inserting_it_are_two_actions():
    table = duel(presets.PISTOL._replace(loaded=1, spares=()))
    act(table, Reload("a", 0, "fill"), Script(rounds_loaded=[4]))
    assert gun(table) == (0, (5,), 20)
    table.act(Reload("a", 0))
    assert (gun(table), sheet(table, "a").actions_spent) == ((5, (), 20), 2)


@pytest.mark.parametrize(
    ("changes", "perks", "way", "preview"),
    [
        ({"spares": (12,)}, (), "SATS", "Loads 12, for an action and 10 AP"),
        (
            {"spares": (5,), "reload": "DTM+5"},
            ("Rapid Reload",),
            "SATS",
            "Loads 12, for an action and 10 AP",
        ),
        ({"spares": ()}, (), "SATS", "Loads 12, for an action and 35 AP"),
        ({"spares": (0,)}, (), "fill", "Fills 2 to 5, for an action"),
        ({"spares": (0,)}, ("telekinesis",), "fill", "Fills 12, for an action"),
        ({"autoloader": True}, (), "action", "Puts in a magazine of 12, for free"),
        (
            {"reload": "internal", "skill": "energy_weapons"},
            (),
            "action",
            "Loads 12, for an action",
        ),
    ],
)
def test_each_way_of_reloading_shows_its_cost(changes, perks, way, preview):
    assert (
        Reload("a", 0, way).preview(duel(presets.PISTOL._replace(loaded=0, **changes), perks).fight)
        == preview
    )


@pytest.mark.parametrize(
    ("changes", "perks", "hits"),
    [({}, (), "52%"), ({}, ("Rapid Reload",), "70%"), ({"autoloader": True}, (), "70%")],
)
def test_reloading_and_firing_is_a_step_harder(changes, perks, hits):
    fight = duel(presets.PISTOL._replace(loaded=0, **changes), perks).fight
    assert str(attack_odds(SHOT._replace(reload_first=True), fight).hit) == hits


def test_a_sats_queue_spends_points_and_five_return():
    table = duel(presets.ASSAULT_RIFLE._replace(loaded=2))
    script = Script(attack=[50, 99], damage=[9])
    act(table, SHOT._replace(in_sats=True, queue=("torso", "reload", "head")), script)
    assert (script.pools("damage"), sheet(table, "a").points, gun(table)[0]) == (["4d8+4"], 20, 21)
    with pytest.raises(Refused, match="no dodging"):
        table.act(Defend("a", Defence("dodge")))
    act(table, NextRound(GAME))
    assert sheet(table, "a").points == 25


def test_a_teleport_bars_that_attacker_alone_and_not_a_blast():
    table = duel()
    act(table, SHOT._replace(defence=Defence("teleport")), Script(teleport=[10]))
    with pytest.raises(Refused, match="cannot target them again"):
        table.act(SHOT)
    assert not any(Attack("c", "b").objections(table.fight))
    assert not any(
        SHOT.objections(table.fight.with_sheet("a", Character(weapons=(presets.GRENADE_RIFLE,))))
    )


@pytest.mark.parametrize(("rolls", "victim"), [([20, 30], "c"), ([26, 30], "b"), ([96, 99], "b")])
def test_blocking_with_a_character_needs_a_harder_step(rolls, victim):
    table = duel()
    act(
        table,
        SHOT._replace(defence=Defence("character", shield="c")),
        Script(strength=rolls, attack=[50], damage=[20]),
    )
    assert [one.id for one in table.fight.combatants if any(one.sheet.wounds)] == [victim]


def test_multipliers_add_their_excess():
    table = duel(presets.REVOLVER)
    assert (
        "takes 50 damage"
        in act(table, SHOT._replace(queue=("head",)), Script(attack=[5], damage=[20])).headline
    )


def test_going_prone_blunts_a_blast_and_getting_up_can_be_free():
    table = duel(presets.GRENADE_RIFLE)
    act(
        table,
        SHOT._replace(defence=Defence("prone"), sheltered=("head",)),
        Script(attack=[20], damage=[35]),
    )
    assert sheet(table, "b").wounds == (0, 2, 2, 2, 2, 2, 0, 0, 0)
    act(table, StandUp("b", "agility"), Script(agility=[46]))
    with pytest.raises(Refused, match="has failed that roll"):
        table.act(StandUp("b", "agility"))
    act(table, NextRound(GAME))
    act(table, StandUp("b", "agility"), Script(agility=[45]))
    assert (sheet(table, "b").prone, sheet(table, "b").actions_spent) == (False, 0)


@pytest.mark.parametrize(("literal", "needed"), [(False, "35 or less"), (True, "95 or less")])
def test_a_poor_dodge_helps_the_attacker_only_if_read_literally(literal, needed):
    script = Script(dodge_by_agility=[80], attack=[99])
    act(
        duel(settings=Settings(literal_dodge=literal)),
        SHOT._replace(distance=60, defence=Defence("dodge")),
        script,
    )
    assert script.asked[-1].need == needed


@pytest.mark.parametrize("kind", NAMES)
def test_the_odds_of_each_defence_equal_playing_every_branch(kind):
    fight = duel(
        presets.PISTOL._replace(damage=DamageDice(1, 2, 46)), settings=Settings(damage_per_wound=1)
    ).fight
    attack = SHOT._replace(defence=Defence(kind, shield="c"))
    damage = odds(attack.run, fight).map(lambda done: sum(done.fight.get("b").sheet.wounds))
    hit, mean = exposure(attack, fight)
    assert (hit.value, mean) == pytest.approx((damage.at_least(1).value, damage.mean()))


def test_an_unknown_target_gets_the_real_number_and_every_multiplier():
    script = Script(attack=[5], damage=[20])
    entry = act(duel(presets.REVOLVER), Attack("a", "", queue=("head",)), script)
    assert (script.asked[0].need, entry.headline) == (
        "35 or less",
        "A critical hit: 50 damage before DT.",
    )


def test_an_empty_autoloader_just_fires():
    table = duel(presets.PISTOL._replace(loaded=0, autoloader=True))
    act(table, SHOT, Script(attack=[99]))
    assert (gun(table)[0], sheet(table, "a").actions_spent) == (11, 1)
