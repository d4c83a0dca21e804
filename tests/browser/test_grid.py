import re

from playwright.sync_api import expect

from firefight.games.d6 import presets
from firefight.games.d6.game import GAME
from tests.browser.player import person

EXAMPLE = "Never hit 23% · Down 77%"


def spoken(player):
    return player.page.locator("#spoken")


def test_the_texts_runner_by_touch_and_then_again_offline(player):
    player.open("#d6/suppress").own_dice()
    for _ in ("online", "offline"):
        player.pick("Zone")
        player.drag((3, 2), (4, 2))
        player.fill("Rounds", 30)
        player.pick("Path")
        player.drag((2, 2), (5, 2))
        expect(player.odds).to_contain_text(EXAMPLE)
        player.roll()
        player.type_dice(14, 1)
        player.type_margins(5)
        expect(player.sheet).to_contain_text("running, 3D")
        player.type_dice(12, 4)
        player.type_margins(9, 4, 13)
        expect(player.outcome).to_have_text("5 hits. Rebel is killed. Stopped in E3.")
        player.page.get_by_role("application").press("ArrowLeft")
        expect(spoken(player)).to_contain_text(
            "E3, 15 rounds, 52% to be hit, step 2 of the path, struck by 4"
        )
        player.tap("Clear zone")
        player.tap("Clear path")
        player.wait_until_offline_ready()
        player.page.context.set_offline(True)
        player.reload()


def test_by_mouse_with_cover_and_leftovers(device):
    player = device(has_touch=False, viewport={"width": 1280, "height": 800}).open("#d6/suppress")
    mouse = player.page.mouse
    for tool, start, end in (
        ("Zone", (1, 1), (3, 1)),
        ("Cover", (1, 1), (1, 1)),
        ("Path", (0, 1), (4, 1)),
    ):
        player.pick(tool)
        mouse.move(*player.square(*start))
        mouse.down()
        mouse.move(*player.square(*end), steps=6)
        mouse.up()
    player.fill("Rounds", 20)
    player.select("Square for the 2 leftover rounds", "D2")
    player.page.get_by_role("application").focus()
    for words in ("D2, 8 rounds", "C2, 6 rounds, 0.4%", "B2, ½ cover, 6 rounds, 0%"):
        player.keys("ArrowLeft")
        expect(spoken(player)).to_contain_text(words)


def test_by_keyboard(player):
    player.open("#d6/suppress").page.get_by_role("application").focus()
    player.keys("ArrowRight", "Space")
    expect(player.page.get_by_role("alert")).to_contain_text("at least 2 squares")
    player.keys("Shift+ArrowRight")
    player.page.get_by_role("radio", name="Zone").press("ArrowRight")
    player.page.get_by_role("application").focus()
    player.keys("ArrowRight", "Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowLeft")
    expect(player.odds).to_contain_text(EXAMPLE)
    player.page.get_by_role("radio", name="Path").press("ArrowRight")
    player.page.get_by_role("application").focus()
    player.keys("Space", "ArrowRight", "ArrowRight", "ArrowRight", "Space")
    expect(player.odds).to_contain_text("Never hit 100%")


def test_a_pinch_zooms_and_paints_nothing(device):
    player = device(device_scale_factor=3).open("#d6/suppress")
    (x, y), corner = player.square(3.5, 2.5), player.square(0, 0)
    player.touch(*([(x - apart, y), (x + apart, y)] for apart in (30, 45, 60)))
    expect(player.odds).to_contain_text("Paint the squares")
    player.touch([corner])
    player.keys("ArrowRight", "ArrowLeft")
    expect(spoken(player)).to_have_text("C2, painted")
    assert player.page.evaluate("() => grid.width / grid.clientWidth") == 3


def test_a_tap_on_the_labels_of_a_zoomed_grid_paints_nothing(player):
    player.open("#d6/suppress").page.get_by_role("button", name="Zoom in").click()
    player.touch([player.square(-0.6, 3)])
    player.touch([player.square(3, -0.6)])
    clear = player.page.get_by_role("button", name="Clear zone")
    expect(clear).to_be_disabled()
    player.touch([player.square(3, 3)])
    expect(clear).to_be_enabled()


def test_without_the_grid_and_its_refusals(player):
    player.open("#d6/suppress").pick("Without the grid")
    expect(player.odds).to_contain_text(EXAMPLE)
    player.fill("Squares", 1)
    expect(player.error_beside("Squares")).to_contain_text("at least 2 squares")
    player.fill("Squares", 11)
    expect(player.error_beside("Rounds")).to_contain_text(
        "Fire 33 or more in all, or cover at most 10 squares"
    )
    expect(player.field("Rounds")).to_have_value("30")


def test_the_safest_route_follows_the_zone_and_says_what_prevents_it(player):
    player.open("#d6/suppress").pick("Wall")
    player.drag((3, 2), (3, 5))
    player.pick("Route")
    player.drag((1, 1))
    player.drag((6, 1))
    player.pick("Zone")
    player.drag((3, 1), (4, 1))
    expect(player.odds).to_contain_text("Never hit 100%")
    player.drag((3, 0), (4, 0))
    player.fill("Rounds", 60)
    expect(player.odds).to_contain_text(EXAMPLE)
    expect(player.odds).to_contain_text("will owe 1 round of cooling")
    expect(player.page.get_by_role("button", name="Acrobatics")).to_contain_text("too far")
    player.fill("Speed, m a round", 4)
    expect(player.error_beside("Speed, m a round")).to_contain_text("too far: 5 steps")
    player.pick("Wall")
    player.drag((2, 0), (2, 5))
    expect(player.odds).to_contain_text("Walls cut the goal off")


def test_a_zone_stays_and_one_tap_fires_it_again(player):
    player.start(
        GAME, person("Gunner", presets.GUNNER, "Empire"), person("Ana", presets.REBEL, "Rebels")
    )
    player.go("Suppress")
    player.drag((3, 2), (4, 2))
    player.roll()
    player.pick("Path")
    player.drag((2, 2), (5, 2))
    expect(player.odds).to_contain_text(EXAMPLE)
    player.tap(re.compile("Next round"))
    expect(player.page.locator("#form")).to_contain_text("Gunner: ended")
    player.tap("Fire again")
    expect(player.outcome).to_have_text("30 rounds cover 2 squares.")
    expect(player.odds).to_contain_text(EXAMPLE)
