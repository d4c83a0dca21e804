from random import Random

import pytest

from firefight.chance import Answer, Chance, Refused
from firefight.fight import roster
from firefight.games.d6 import gas, presets
from firefight.games.d6.attack import Attack, Dodge
from firefight.games.d6.attack_odds import attack_odds
from firefight.games.d6.characters import Character, Damage
from firefight.games.d6.codes import D
from firefight.games.d6.crossing import Move
from firefight.games.d6.deeds import ApplyDamage, Refill
from firefight.games.d6.game import GAME
from firefight.games.d6.orders import Order
from firefight.games.d6.route import safest_path, steps_from
from firefight.games.d6.scene import Barrage, Firer, Scene
from firefight.games.d6.settings import BURSTS, SPRAYING
from firefight.games.d6.suppress import Suppress
from tests.support import Script, act, sheet, table_of

SQUARES = ((0, 0), (1, 0))


def duel(settings=BURSTS, a=presets.REBEL, b=presets.TROOPER):
    return table_of(GAME, settings, a=a, b=b, c=presets.GUNNER)


def asked(table, order, *dodges):
    """The pool and the number needed."""
    script = Script(attack=[0], dodge=[7], cover_dice=[5], speed_dice=[4], scale_dice=[9])
    act(table, Attack((order,), dodges), script)
    need = next(need for need in script.asked if need.label == "attack")
    return str(need.pool), int(need.need.split()[0])


def test_difficulty_adds_up():
    order = Order("a", ("b",), cover="half", speed=25, modifier=2)
    assert asked(duel(), order, Dodge("b")) == ("5D", 10 + 7 + 5 + 4 + 2 + 1)


def test_a_dodge_can_replace_the_range_number_and_lasts_the_round():
    table = duel(BURSTS._replace(dodge_replaces_range=True))
    assert asked(table, Order("a", ("b",)), Dodge("b")) == ("5D", 8)
    assert asked(table, Order("a", ("b",))) == ("4D", 8)
    act(table, roster.NextRound(GAME))
    assert asked(table, Order("a", ("b",))) == ("5D", 11)


@pytest.mark.parametrize("mode", ["single", "burst", "full auto"])
def test_a_field_of_another_attack_changes_nothing(mode):
    fight, order = duel().fight, Order("a", ("b",), mode)
    other = order._replace(arc=180, rounds=90, metres=(1, 50), shots=1 if mode == "single" else 3)
    assert attack_odds(Attack((other,)), fight) == attack_odds(Attack((order,)), fight)


def test_scale_helps_the_small_to_hit_and_the_large_to_hurt():
    walker = Character(scale="walker", weapons=(presets.RIFLE._replace(scale="walker"),))
    up, down = (
        Script(attack=[99], damage=[0], resistance=[9], dodge=[3], scale_dice=[4]) for _ in "ab"
    )
    act(duel(b=walker), Attack((Order("a", ("b",)),)), up)
    act(duel(b=walker), Attack((Order("b", ("a",)),), (Dodge("a"),)), down)
    assert (up.pools("attack"), up.pools("resistance")) == (["9D"], ["7D"])
    assert (down.pools("scale dice"), down.pools("damage")) == (["4d6"], ["9D"])


def test_a_blaster_on_stun_knocks_out_without_a_wound():
    table = duel()
    act(table, Attack((Order("a", ("b",), on_stun=True),)), Script(attack=[20], damage_margin=[30]))
    assert sheet(table, "b").harm.condition == "unconscious"


@pytest.mark.parametrize(
    ("settings", "pools"), [(BURSTS, ["4D", "4D", "5D"]), (SPRAYING, ["4D+2", "4D+2", "5D"])]
)
def test_a_stun_costs_this_round_and_the_next(settings, pools):
    table, seen = duel(settings), []
    act(table, ApplyDamage(("a",), Damage(D(4))), Script(damage_margin=[2]))
    for _ in pools:
        seen.append(asked(table, Order("a", ("b",)))[0])
        act(table, roster.NextRound(GAME))
    assert (seen, sheet(table, "a").harm.stuns) == (pools, 1)


def test_stun_pips_knock_out_through_a_wounded_stamina():
    table = duel(SPRAYING, b=Character(strength=D(3), stamina=D(2)))
    act(table, ApplyDamage(("b",), Damage(D(4)), 3), Script(damage_margin=[5, 1, 1]))
    assert not sheet(table, "b").harm.down
    act(table, ApplyDamage(("b",), Damage(D(4))), Script(damage_margin=[1]))
    assert sheet(table, "b").harm.unconscious


def test_an_unknown_target_gives_raw_damage_and_spends_ammunition():
    table, attack = duel(), Attack((Order("a", (), "burst"),))
    assert attack_odds(attack, table.fight).hit is None
    entry = act(table, attack, Script(attack=[17], rounds_that_strike=[3], damage=[12, 20]))
    assert entry.headline == "Attack total 17. If it hits: 2 hits, damage 12 and 20."
    assert sheet(table, "a").weapons[0].loaded == 97


def test_a_round_stays_within_the_fire_rate():
    table = duel()
    asked(table, Order("a", ("b",), "full auto"))
    with pytest.raises(Refused, match="fires 20 shots a round"):
        table.act(Attack((Order("a", ("b",)),)))


@pytest.mark.parametrize(
    ("command", "attacks", "zones"),
    [
        (10, [11, 11], [((25, 25), "8D")]),
        (10, [11, 3], [((10, 10), "5D")]),
        (9, [11, 11], [((10, 10), "5D"), ((15, 15), "8D")]),
        (9, [3, 3], []),
    ],
)
def test_command_pools_the_rounds_of_those_who_hit(command, attacks, zones):
    table, barrage = duel(), Barrage((Firer("a", 20), Firer("c", 30)), SQUARES, skip_roll=False)
    act(table, Suppress(barrage), Script(command=[command], attack_on_the_area=attacks))
    assert [
        (zone.rounds, str(zone.damage.code)) for zone in table.fight.scene.laid[0].zones
    ] == zones
    assert sheet(table, "a").weapons[0].loaded == 80


def test_a_zone_lasts_until_its_firers_next_turn():
    table = duel()
    act(table, Suppress(Barrage((Firer("b", 6),), SQUARES)))
    assert sheet(table, "b").turn.spent == 6
    act(table, roster.NextRound(GAME))
    assert table.fight.scene.laid[0].live
    table.act(roster.next_turn(GAME, table.fight))
    assert not table.fight.scene.laid[0].live


@pytest.mark.parametrize(("levels", "checks"), [(False, 2), (True, 0)])
def test_levels_count_only_in_three_dimensions(levels, checks):
    script = Script(running=[20, 20])
    act(
        duel(BURSTS._replace(levels=levels)),
        Suppress(Barrage((Firer("c", 30),), SQUARES, level=1), Move("a", SQUARES)),
        script,
    )
    assert len(script.asked) == checks


def test_a_wounded_mover_can_fall_prone():
    script = Script(running=[3], rounds_that_strike=[Answer((1,))], damage_margin=[5])
    entry = act(
        duel(SPRAYING), Suppress(Barrage((Firer("c", 30),), SQUARES), Move("a", SQUARES)), script
    )
    assert entry.headline == "1 hit. a is wounded. Stopped in A1."


def test_gas_needs_the_right_valve_and_stops_at_capacity():
    canisters = (gas.full_canister("small disposable"), gas.full_canister("litre"))
    table = duel(a=Character(weapons=(presets.PISTOL._replace(gas=100),), canisters=canisters))
    for canister, cause in enumerate(["needs an adapter", "does not fit"]):
        with pytest.raises(Refused, match=cause):
            table.act(Refill("a", 0, canister))
    table.fight = table.fight.with_sheet("a", sheet(table, "a")._replace(adapter=True))
    table.act(Refill("a", 0, 0))
    assert (sheet(table, "a").weapons[0].gas, sheet(table, "a").canisters[0].shots) == (500, 600)


@pytest.mark.parametrize(
    ("metres", "other", "cause"), [((5, 16), None, "within 10 m"), ((5, 9), 3, "nearer target")]
)
def test_a_sweep_checks_its_distances(metres, other, cause):
    with pytest.raises(Refused, match=cause):
        duel(SPRAYING).act(
            Attack((Order("a", ("b", "c"), "sweep", metres=metres, nearest_other=other),))
        )


def test_a_group_dodge_changes_how_many_fall_but_not_each_ones_odds():
    fight, order = duel(SPRAYING, presets.MERCENARY).fight, Order("a", ("b", "c"), "spray")
    apart, together = (
        attack_odds(Attack((order,), (Dodge("b"), Dodge("c")), group), fight)
        for group in (False, True)
    )
    both = [report.charts[0].bars[1].chance.value for report in (apart, together)]
    assert apart.charts[1] == together.charts[1]
    assert both[0] == pytest.approx(apart.charts[1].bars[0].chance.value ** 2)
    assert both[1] > both[0]


def brute_force(scene, risks, path, goal, steps):
    """The best chance over every path, or None."""
    here = 1 - risks[path[-1]].value
    if path[-1] == goal:
        return here
    onward = [
        s for s in steps_from(path[-1], scene, frozenset(scene.walls)) if steps and s not in path
    ]
    found = [
        c
        for s in onward
        if (c := brute_force(scene, risks, (*path, s), goal, steps - 1)) is not None
    ]
    return here * max(found) if found else None


@pytest.mark.parametrize("seed", range(60))
def test_routes_match_brute_force(seed):
    random = Random(seed)
    squares = [(x, y) for x in range(4) for y in range(3)]
    start, goal, *rest = random.sample(squares, len(squares))
    scene, steps = Scene(4, 3, tuple(rest[: random.randint(0, 4)])), random.randint(1, 6)
    risks = {
        square: Chance(random.choice([0, 1, random.random(), random.random()]))
        for square in squares
    }
    if (best := brute_force(scene, risks, (start,), goal, steps)) is None:
        walled = brute_force(scene, risks, (start,), goal, 12) is None
        with pytest.raises(Refused, match="Walls" if walled else "too far"):
            safest_path(scene, risks, start, goal, steps)
    else:
        route = safest_path(scene, risks, start, goal, steps)
        assert route.never_hit.value == pytest.approx(best)
        assert len(route.path) - 1 <= steps


def test_a_flat_bonus_is_shown_on_the_damage():
    entry = act(
        duel(SPRAYING),
        Attack((Order("a", ("b",)),)),
        Script(attack=[21], damage=[15], resistance=[12]),
    )
    assert "Damage: 15 + 4 against 12, a margin of 7." in [line.text for line in entry.lines]


def test_a_commander_who_fires_pays_for_those_actions():
    script = Script(command=[10])
    act(duel(), Suppress(Barrage((Firer("b", 2), Firer("c", 30)), SQUARES)), script)
    assert script.pools("command") == ["2D"]
