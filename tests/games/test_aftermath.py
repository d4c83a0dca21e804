import pytest

from firefight.chance import Refused, odds
from firefight.fight import roster
from firefight.fight.lookup import Row
from firefight.games.aftermath import presets
from firefight.games.aftermath.attack import Attack
from firefight.games.aftermath.attack_odds import attack_odds
from firefight.games.aftermath.bullets import Body, strike
from firefight.games.aftermath.burst_odds import Wounding, capped_damage, mean_damage
from firefight.games.aftermath.characters import Character, Derived, action_phases
from firefight.games.aftermath.deeds import Service
from firefight.games.aftermath.game import GAME
from firefight.games.aftermath.orders import Order
from firefight.games.aftermath.settings import ONE_POINT, Settings
from tests.support import Script, act, sheet, table_of

PLAIN = Settings(special_effects=False)


def duel(gun=presets.SUBMACHINE_GUN, settings=PLAIN):
    return table_of(GAME, settings, a=Character(weapons=(gun,)), b=Character(), friend=Character())


def test_figures_are_derived_and_an_override_carries_on():
    character = Character(strength=15, deftness=14, speed=19, health=25, will=12)
    assert character.derived == Derived(3, 2, 4, 7, 5, 12, 9, 2, 4, 39, 14)
    assert action_phases(character) == [range(9, 5, -1), range(5, 1, -1)]
    assert character._replace(overrides=(("bap", 12),)).derived.pca == 6


def test_the_capped_sum_equals_every_way_that_a_burst_can_be_played():
    body = Body((Row(1, 70, "crown"), Row(71, 100, "face")), (7, 9), shock_factor=3, health_ast=12)
    effects = (Row(1, 50, "nothing"), Row(51, 100, ONE_POINT))

    def played(dice):
        return strike(dice, 5, 3, body, effects)

    wounds = odds(played)
    expected = wounds.map(lambda w: 8 if w.unconscious else min(8, w.damage))
    assert capped_damage((3,), Wounding(5, body, effects, 8)).weights == pytest.approx(
        expected.weights
    )
    assert mean_damage(3, 5, body, effects) == pytest.approx(wounds.map(lambda w: w.damage).mean())


def test_recoil_can_build_over_the_whole_action():
    attack = Attack(Order("a", "b", mode="BA"))
    for whole, recoils in ((False, [3, 3, 3]), (True, [3, 9, 15])):
        fight = duel(presets.ASSAULT_RIFLE, Settings(whole)).fight
        assert [pull.shot.recoil for pull in attack.pulls(fight)] == recoils


def test_a_held_action_goes_on_later_without_another_action():
    table, order = duel(), Order("a", "b")
    act(table, Attack(order), Script(to_hit=[19], decide=[(2,)]))
    assert (sheet(table, "a").held.shots, sheet(table, "a").weapons[0].loaded) == (1, 29)
    act(table, Attack(order, resumes=True), Script(to_hit=[19, 19]))
    after = sheet(table, "a")
    assert (after.held, after.actions_used, after.weapons[0].loaded) == (None, 1, 27)


def test_a_jam_ends_the_action_and_takes_two_to_clear():
    table = duel()
    act(table, Attack(Order("a", "b")), Script(to_hit=[20], critical_miss=[41]))
    with pytest.raises(Refused, match=r"jam\. Clear it: 2 actions"):
        table.act(Attack(Order("a", "b")))
    for _ in range(2):
        table.act(Service("a", 0, "clear"))
    assert sheet(table, "a").weapons[0] == presets.SUBMACHINE_GUN._replace(loaded=29, fired=1)


def test_a_hair_trigger_adds_rounds_before_recoil():
    table = duel(presets.SUBMACHINE_GUN._replace(hair_trigger=True))
    script = Script(deftness_ast_for_the_hair_trigger=[19], extra_rounds=[3], to_hit=[19])
    act(table, Attack(Order("a", "b", mode="FA", rounds=6)), script)
    assert (script.asked[-1].need, sheet(table, "a").weapons[0].fired) == ("9 or less", 9)


def test_shock_knock_back_and_a_critical_hit():
    table = duel(presets.SHOTGUN._replace(bdg=40))
    script = Script(
        to_hit=[1],
        decide=[(4,)],
        location=[5],
        damage=[10],
        health_ast=[19],
        metres_knocked_back=[4],
        deftness_ast_to_stay_up=[19],
    )
    entry = act(table, Attack(Order("a", "b", fire=1)), script)
    assert (
        entry.headline == "1 round hits. b takes 14 and has 15 DRT left, unconscious. "
        "Knocked back 4 m, off their feet."
    )
    assert entry.figure == (("face", 14),)


def test_a_barrier_can_stop_the_rounds():
    report = attack_odds(Attack(Order("a", "b", barrier="interior_door")), duel().fight)
    assert (str(report.down), dict(report.headline)["Damage"]) == ("0%", "0.0")


def test_the_full_auto_chart_is_the_odds_of_each_length():
    fight, order = duel(presets.ASSAULT_RIFLE).fight, Order("a", "b", mode="FA")
    bars = attack_odds(Attack(order), fight).charts[0].bars
    assert [bar.chance for bar in bars] == [
        attack_odds(Attack(order._replace(rounds=int(bar.label))), fight).down for bar in bars
    ]
    assert not bars[-1].chance.possible


@pytest.mark.parametrize(
    ("order", "cause"),
    [({"mode": "FA", "rounds": 8}, "no FA mode"), ({"mode": "BA"}, "no BA mode")],
)
def test_a_mode_that_the_gun_lacks_is_refused(order, cause):
    with pytest.raises(Refused, match=cause):
        duel(presets.PISTOL).act(Attack(Order("a", "b", **order)))


def test_the_turn_goes_by_phase_and_comes_back_for_a_held_shot():
    quick = Character(speed=24, weapons=(presets.PISTOL,))
    table = table_of(GAME, PLAIN, slow=Character(speed=22), quick=quick)
    assert roster.whose_turn(GAME, table.fight).id == "quick"
    act(table, Attack(Order("quick", "slow", fire=2)), Script(to_hit=[19], decide=[(2,)]))
    assert roster.whose_turn(GAME, table.fight).id == "slow"
    table.act(roster.next_turn(GAME, table.fight))
    assert roster.whose_turn(GAME, table.fight).id == "quick"


def test_a_retyped_row_can_spell_out_its_actions():
    table = duel(settings=Settings(critical_misses=(Row(1, 100, "Jam, two actions"),)))
    act(table, Attack(Order("a", "b")), Script(to_hit=[20], critical_miss=[1]))
    assert sheet(table, "a").weapons[0].to_clear == 2
