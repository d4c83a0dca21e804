"""Every screen, at every size: no sideways scroll, no small or hidden control, no axe finding."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from firefight.games import TITLES, load
from tests.browser.player import script, starts
from tests.random_play import sample_fight

AXE = (Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js").read_text("utf-8")
SIZES = [
    (320, 568, 1),
    (390, 844, 1),
    (768, 1024, 1),
    (1280, 800, 1),
    (844, 390, 1),
    (390, 844, 2),
    (1280, 800, 2),
]
FINDINGS = """async () => (await axe.run()).violations.flatMap(
  (violation) => violation.nodes.map((node) => `${violation.id}: ${node.html}`))"""
FAULTS = script("layout_faults")
UNFOLD = script("unfold")


def screens(player, game):
    """Yields each screen's name while it is on show."""
    yield "attack"
    player.roll()
    yield "dice pad"
    player.pick("Faces")
    yield "faces"
    player.finish()
    yield "result"
    player.tap(starts("Change "))
    yield "change a roll"
    player.tap("Close")
    for kind in ["Volley"] * (game == "d6") + ["Already hit", "Apply damage"]:
        player.pick(kind)
        yield kind
    if game == "d6":
        player.go("Suppress")
        player.drag((3, 2), (4, 2))
        yield "grid"
        player.pick("Without the grid")
        yield "without the grid"
    player.go("Roster")
    yield "roster"
    player.tap("Add combatants")
    yield "add"
    player.tap("Close")
    player.page.locator("#form .who").first.click()
    yield "combatant"
    player.tap("Edit")
    yield "editor"
    player.tap("Close")
    player.go("Log")
    player.tap("Show the working")
    yield "log"
    for page in ("Table settings", "Rules and rulings"):
        player.go("Table")
        player.go(page)
        expect(player.page.locator("#form .card").first).not_to_contain_text("Loading")
        yield page
    player.go("Table")
    yield "table"
    for sheet in ("Share this fight", "New fight", "Paste a link") if game == "d6" else ():
        player.tap(sheet)
        yield sheet
        player.tap("Close")


@pytest.mark.parametrize("game", TITLES)
def test_every_screen(player, game):
    page, faults = player.start(load(game), fight=sample_fight(game)).page, {}
    page.evaluate(AXE)
    player.own_dice()
    for screen in screens(player, game):
        page.evaluate(UNFOLD)
        for width, height, text in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(
                "(size) => { document.documentElement.style.fontSize = size }", f"{text}00%"
            )
            faults[screen, width, text] = page.evaluate(FAULTS)
        page.evaluate("() => { document.documentElement.style.fontSize = ''; scrollTo(0, 0) }")
        for scheme, width in (("dark", 1280), ("light", 390)):
            page.set_viewport_size({"width": width, "height": 844})
            page.emulate_media(color_scheme=scheme)
            faults[screen, scheme] = page.evaluate(FINDINGS)
    assert not "\n".join(f"{where}: {found[:4]}" for where, found in faults.items() if found)
