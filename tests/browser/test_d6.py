import re

import pytest
from playwright.sync_api import expect

from firefight.games.d6 import presets
from firefight.games.d6.game import GAME
from firefight.games.d6.settings import SPRAYING
from tests.browser.player import person, starts

TROOPERS = [person(f"Trooper {n}", presets.TROOPER, "Empire") for n in range(1, 10)]
GUNNER = person("Gunner", presets.GUNNER, "Empire")


def test_bad_input_is_named_beside_its_field_and_the_form_keeps_the_rest(player):
    player.open()
    player.fill("Damage", "7d + 1")
    for typed, message in (
        ("lots", "not a die code"),
        ("51D", "The most is 50"),
        ("50D", "pool of 51D"),
    ):
        player.fill("Skill", typed)
        expect(player.error_beside("Skill")).to_contain_text(message)
    player.roll()
    expect(player.result).to_contain_text("Tap Roll")
    player.fill("Skill", "")
    player.page.keyboard.type("4+2")
    player.keys("ArrowLeft", "ArrowLeft", "d", "6")
    expect(player.field("Skill")).to_have_value("4d6+2")
    expect(player.field("Damage")).to_have_value("7d + 1")
    expect(player.odds).to_contain_text("Damage 7D+1")


def test_faces_are_typed_on_the_pad_and_back_fixes_a_typo(player):
    player.open().own_dice()
    player.roll()
    expect(player.sheet).to_contain_text("Rebel: attack, 6D")
    expect(player.sheet).to_contain_text("Needs 16 or more")
    player.pick("Faces")
    player.page.keyboard.type("7")
    expect(player.sheet.get_by_role("alert")).to_contain_text("cannot show 7")
    player.tap("Delete the last digit")
    for face in "123456":
        player.tap(face)
    expect(player.sheet).to_contain_text("Wild Die again")
    player.type_dice(2)
    player.reload().tap("Back")
    player.tap("Delete the last digit")
    player.type_dice(4)
    player.finish()
    expect(player.result).to_contain_text("Attack: 25 against 15")


def test_one_roll_is_changed_afterwards_and_the_others_stand(player):
    player.open().own_dice()
    player.pick("Single shot")
    player.roll()
    player.type_dice(16, 20, 15)
    expect(player.outcome).to_have_text("1 hit. Trooper is wounded.")
    player.tap(starts("Change Trooper: resistance"))
    player.type_dice(4)
    expect(player.outcome).to_have_text("1 hit. Trooper is killed.")
    player.tap(starts("Undo"))
    expect(player.outcome).to_have_text("1 hit. Trooper is wounded.")


def test_unknown_target_already_hit_and_apply_damage(player):
    player.start(GAME, person("Ana", presets.REBEL, "Rebels"), *TROOPERS[:2])
    player.pick("Unknown")
    expect(player.odds).to_contain_text("no odds to hit")
    player.roll()
    expect(player.outcome).to_contain_text("Attack total")
    player.own_dice()
    player.pick("Already hit")
    player.roll()
    player.type_margins(5)
    player.pick("Apply damage")
    player.fill("Totals already rolled", "20")
    player.tap("All Empire")
    player.roll()
    player.type_dice(16, 11)
    expect(player.outcome).to_have_text("Trooper 1 is wounded twice. Trooper 2 is incapacitated.")
    player.go("Roster")
    expect(player.status_of("Ana")).to_contain_text("97/100")


def test_the_texts_overheating_e_web(player):
    player.start(GAME, GUNNER, person("Ana", presets.REBEL, "Rebels")).own_dice()
    player.fill("Rounds", 50)
    player.roll()
    player.type_dice(1)
    expect(player.outcome).to_contain_text("owes 1 round of cooling")
    player.tap(starts("Bypass with blaster repair"))
    player.type_dice(15)
    fates = [
        (-6, "owes"),
        (-2, "owes"),
        (4, "+1D to its"),
        (5, "+2D to its"),
        (9, "stopped until repaired"),
    ]
    for dice, (margin, fate) in enumerate(fates, 1):
        player.tap(re.compile("Next round"))
        player.roll()
        player.type_margins(-5)
        expect(player.sheet).to_contain_text(f"Damage to the gun, {dice}D")
        player.type_margins(margin)
        expect(player.outcome).to_contain_text(fate)
    player.roll()
    expect(player.sheet).to_contain_text("The E-Web has stopped")


def test_the_texts_mercenary_against_nine_troopers(player):
    player.start(
        GAME, person("Irdrid", presets.MERCENARY, "Mercs"), *TROOPERS, settings=SPRAYING
    ).own_dice()
    player.pick("Spray")
    player.fill("Actions this round", 2)
    player.pick("Short", "Range")
    player.unfold("More modifiers")
    player.fill("Range number", 7)
    player.switch("Targets dodge")
    player.fill("Their actions this round", 2)
    player.switch("One dodge roll for the group")
    expect(player.odds).to_contain_text("9 or more")
    expect(player.odds).to_contain_text("Trooper 9 (hit: 27%)")
    player.roll()
    expect(player.sheet).to_contain_text("dodge, 2D")
    player.type_dice(6)
    expect(player.sheet.get_by_text("Irdrid: attack, 3D")).to_have_count(9)
    expect(player.sheet).to_contain_text("Needs 13 or more")
    player.type_dice(14, 6, 12, 15, 9, 9, 15, 11, 5)
    player.pick("Margin")
    player.type_dice(9, 9, 9)
    expect(player.outcome).to_have_text(
        "3 hits. Trooper 1, Trooper 4 and Trooper 7 are incapacitated."
    )
    player.pick("Volley")
    player.tap("All Empire")
    player.switch("Target dodges")
    player.roll()
    expect(player.sheet).to_contain_text("Irdrid: dodge, 2D")
    player.type_dice(8)
    expect(player.sheet.get_by_text(": attack, 3D")).to_have_count(6)
    expect(player.sheet).to_contain_text("Needs 15 or more")
    player.type_dice(14, 13, 8, 4, 12, 7)
    expect(player.outcome).to_have_text("All 6 miss.")
    player.go("Roster")
    expect(player.status_of("Irdrid")).to_contain_text("95/100")


def test_a_whole_round_takes_at_most_45_taps(player):
    """Four players with their own dice all hit, all dodge, and are then all hit."""
    heroes = [
        person(name, presets.PEOPLE["Smuggler"][1], "Rebels", True)
        for name in ("Ana", "Bo", "Cy", "Di")
    ]
    player.start(GAME, *heroes, *TROOPERS, GUNNER)
    for hero, trooper in zip(heroes, TROOPERS, strict=False):
        before = player.taps
        player.pick(hero.name, "Who attacks")
        player.pick(trooper.name, "Who is attacked")
        player.roll()
        assert player.taps - before == 3
        player.type_dice(20, 1)
    player.pick("Volley")
    player.tap("All Empire")
    player.switch("Targets dodge")
    player.roll()
    player.type_dice(*[-99] * 4)
    while player.sheet.count():
        player.type_dice(99)
    expect(player.outcome).to_contain_text("hits")
    player.tap(re.compile("Next round"))
    print(player.taps, "taps")
    assert player.taps <= 45


@pytest.mark.parametrize("by", ["touch", "keyboard"])
def test_a_comparison_row_becomes_the_attack(player, by):
    player.open()
    for name in ("Compare ways to fire", "Full auto 20 shots"):
        control = player.odds.get_by_role("button", name=name)
        expect(control).not_to_contain_text("…")
        control.tap() if by == "touch" else control.press("Enter")
    expect(player.odds.get_by_role("button", pressed=True)).to_contain_text("Best")
    expect(player.page.get_by_role("radio", name="Full auto")).to_be_checked()
    expect(player.result).to_contain_text("Tap Roll")
