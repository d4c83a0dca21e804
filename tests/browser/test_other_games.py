import re

from playwright.sync_api import expect

from firefight.games.aftermath import presets as aftermath
from firefight.games.aftermath.game import GAME as AFTERMATH
from firefight.games.equestria import presets as equestria
from firefight.games.equestria.game import GAME as EQUESTRIA
from firefight.games.exodus import presets as exodus
from firefight.games.exodus.game import GAME as EXODUS
from tests.browser.player import person, starts


def net(player, *rolls):
    """Type each roll's net Successes and Boons."""
    for place, (successes, boons) in enumerate(rolls):
        player.sheet.get_by_label("Successes", exact=True).nth(place).fill(str(successes))
        player.sheet.get_by_label("Boons", exact=True).nth(place).fill(str(boons))
    player.tap("Done")


def test_the_exodus_railgun_example(player):
    player.open("#exodus").own_dice()
    expect(player.page.locator("#form")).to_contain_text("Long range is Hard")
    expect(player.odds).to_contain_text("stand-in")
    player.roll()
    net(player, (2, 3))
    expect(player.sheet.get_by_role("switch", name="Critical Hit")).to_be_checked()
    player.tap("Done")
    player.type_dice(40)
    expect(player.outcome).to_have_text("1 hit. Freighter takes 6 Hull Damage and 1 Critical Hit.")
    expect(player.result).to_contain_text("Armor 2 less Pierce 1 stops 1")


def test_exodus_faces_are_tapped_as_symbols(player):
    player.open("#exodus").own_dice()
    player.roll()
    player.pick("Faces")
    for face in ("Success and Success", "Success", "blank", "Failure", "blank", "blank"):
        player.tap(face)
    player.tap("Done")
    expect(player.outcome).to_have_text("1 hit. Freighter takes 6 Hull Damage.")


def test_a_two_round_exodus_battle(player):
    corvettes = [person(f"Corvette {n}", exodus.CORVETTE, "Patrol") for n in range(1, 5)]
    player.start(EXODUS, *corvettes, person("Capital", exodus.BATTLESHIP, "Convoy")).own_dice()
    pool = player.page.locator(".reasons")

    def fire(number, weapon, *rolls):
        player.pick(f"Corvette {number}", "Who attacks")
        player.pick(starts(weapon))
        if weapon != "Heavy cannon":
            expect(player.odds).to_contain_text("There is no lock")
            player.tap("Take a lock")
        expect(pool).to_contain_text(f"{number - 1} Boon") if number > 1 else expect(
            pool
        ).not_to_contain_text("Boon")
        player.roll()
        net(player, *rolls)

    fire(1, "Heavy cannon", (2, 0))
    expect(player.outcome).to_have_text("1 hit. Capital takes 3 Hull Damage.")
    fire(2, "Heavy cannon", (0, 0))
    fire(3, "Torpedo tube", (0, 0))
    expect(player.outcome).to_contain_text("Tracking brings 1 round again")
    fire(4, "Missile rack", (1, 0), (1, 0), (3, 0), (0, 0))
    expect(player.sheet).to_contain_text("3 missiles will hit")
    player.tap("Done")
    expect(player.outcome).to_have_text("2 shot down. 1 hit. Capital takes 4 Hull Damage.")
    player.tap(re.compile("Next round"))
    player.pick("Capital", "Who attacks")
    player.roll()
    net(player, (1, 2))
    player.tap("Done")
    expect(player.outcome).to_have_text("2 hits. Corvette 1 takes 28 Hull Damage, and is disabled.")
    player.tap(re.compile("Next round"))
    net(player, (1, 0))
    player.tap("Done")
    net(player, (0, 0))
    expect(player.outcome).to_contain_text(
        "comes round: 1 hit. Capital takes 8 Hull Damage. Round 3 begins."
    )
    player.pick("Capital", "Who attacks")
    player.roll()
    expect(player.sheet).to_contain_text("is cycling")


def test_aftermath_single_rounds_stopped_early(player):
    player.open("#aftermath").own_dice()
    player.pick("AL single rounds")
    expect(player.page.get_by_role("list", name="Timeline").locator(".shot")).to_have_count(3)
    player.roll()
    player.type_dice(19)
    player.tap(starts("Stop firing"))
    expect(player.outcome).to_have_text("Miss. Stops after shot 1.")


def test_aftermath_burst_is_drawn_on_the_body(player):
    player.open("#aftermath").own_dice()
    player.pick("Fire 1")
    player.roll()
    player.type_dice(10, 50, 5, 2, 12, 4, 5, 6)
    expect(player.outcome).to_have_text("3 rounds hit. Raider takes 10 and has 13 DRT left.")
    expect(player.result.locator(".body")).to_contain_text("Face: 2 rounds, for 3 and 4")
    expect(player.result.locator("rect.struck")).to_have_count(2)


def test_aftermath_full_auto_and_its_fumble(player):
    people = [
        person(name, aftermath.PEOPLE[name][1], aftermath.PEOPLE[name][0])
        for name in aftermath.PEOPLE
    ]
    player.start(AFTERMATH, *people).own_dice()
    player.pick("Survivor", "Who attacks")
    player.pick("FA full auto")
    expect(player.odds).to_contain_text("Down, by rounds fired: best at")
    player.fill("Rounds", 31)
    expect(player.error_beside("Rounds")).to_contain_text("has 30 loaded")
    player.fill("Rounds", 10)
    player.roll()
    player.type_dice(20, 19, 2)
    expect(player.sheet.get_by_role("switch", name="Soldier")).to_be_checked()
    player.tap("Done")
    player.type_dice(5, 6, 50, 5, 7)
    expect(player.outcome).to_contain_text("Fumble: 2 rounds wasted. Soldier takes 6")
    player.pick("Raider", "Who attacks")
    player.pick("FA full auto")
    expect(player.odds).to_contain_text("has no FA mode")
    player.go("Roster")
    expect(player.status_of("Survivor")).to_contain_text("18/30")
    expect(player.page.locator(".phases")).to_contain_text("Soldier acts, to phase 9")


def test_an_aftermath_table_with_a_gap_is_refused(player):
    player.open("#aftermath/settings").fill("Critical miss", "1-10 nothing\n12-100 jam")
    expect(player.error_beside("Critical miss")).to_contain_text(
        "gap between “1-10 nothing” and “12-100 jam”"
    )


def test_an_early_dodge_meets_a_second_attacker_and_is_lost_by_acting(player):
    raiders = [
        person(name, equestria.PEOPLE["Raider"][1], "Raiders") for name in ("First", "Second")
    ]
    player.start(
        EQUESTRIA, *raiders, person("Pip", equestria.PEOPLE["Wastelander"][1], "Wanderers")
    ).own_dice()
    rung = player.page.locator(".ladder [aria-current]")
    player.fill("Distance, ft", 10)
    player.tap(starts("Dodge Hit"))
    player.roll()
    player.type_dice(30)
    expect(player.sheet).to_contain_text("Needs 27 or less")
    player.type_dice(28)
    player.pick("Second", "Who attacks")
    expect(rung).to_have_text("½ 27")
    player.roll()
    player.type_dice(28)
    expect(player.outcome).to_have_text("Miss.")
    player.pick("Pip", "Who attacks")
    player.roll()
    player.type_dice(99)
    player.pick("Second", "Who attacks")
    expect(rung).to_have_text("1 55")
    player.tap(starts("Dodge Hit"))
    player.roll()
    expect(player.sheet).to_contain_text("Pip has no action left this round")


def test_sats_refuses_a_long_queue_and_reloading_while_firing(player):
    player.open("#equestria").switch("In SATS")
    for _ in range(3):
        player.tap("Add a shot at the torso")
    expect(player.odds).to_contain_text("costs 80 AP, and Wastelander has 70")
    player.unfold("Reloading")
    player.fill("Loaded", 0)
    expect(player.page.get_by_role("button", name="Reload in SATS")).to_contain_text(
        "Loads 24, for an action and 10 AP"
    )
    player.switch("Reload and fire in one action")
    expect(player.odds).to_contain_text("cannot be done in SATS")
