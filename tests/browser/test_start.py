"""Starting, installing and working offline."""

import pytest
from playwright.sync_api import expect

from firefight.games import TITLES


@pytest.mark.parametrize("game", TITLES)
def test_each_address_opens_on_odds_and_rolls_offline(player, game):
    player.open(f"#{game}").wait_until_offline_ready()
    player.page.context.set_offline(True)
    player.reload()
    expect(player.odds).to_contain_text("%")
    player.roll()
    player.finish()
    expect(player.result.locator(".die").first).to_be_visible()
    player.page.get_by_role("button", name="Undo").click()
    expect(player.result).to_contain_text("Tap Roll")
    player.go("Table")
    player.go("Rules and rulings")
    expect(player.page.get_by_role("heading", name=TITLES[game])).to_be_visible()
    expect(player.page.locator(".prose .mark.ours").first).to_have_text("our ruling")


def test_the_first_screen_shows_and_keeps_taps_before_python_is_up(device):
    player, held = device(service_workers="block"), []
    player.page.route("**/*.wasm", lambda route: held.append(route))
    player.page.goto(player.address + "#d6")
    expect(player.odds).to_contain_text("91%")
    expect(player.page.get_by_role("progressbar")).to_be_visible()
    player.fill("Skill", "9D")
    player.roll()
    player.roll()
    held[0].continue_()
    player.ready()
    expect(player.result).to_contain_text("attack, 10D")
    player.go("Log")
    expect(player.page.locator(".entry")).to_have_count(1)


def test_with_no_webassembly_it_says_so(player):
    player.page.add_init_script("delete globalThis.WebAssembly")
    player.page.goto(player.address)
    expect(player.page.get_by_role("alert")).to_contain_text("has no WebAssembly")
    player.page.close()
    player.errors.clear()


def test_without_a_service_worker_it_says_that_it_is_not_offline(player):
    player.page.add_init_script(
        "delete Navigator.prototype.serviceWorker; "
        "Object.defineProperty(window, 'isSecureContext', {value: false})"
    )
    expect(player.open().page.get_by_role("alert")).to_contain_text("not HTTPS or localhost")


def test_it_can_be_installed_and_carries_its_licences(player):
    player.open().wait_until_offline_ready()
    session = player.page.context.new_cdp_session(player.page)
    faults = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    licences = player.page.evaluate("async () => (await fetch('licences.txt')).text()")
    assert all(
        name in licences
        for name in ("Pyodide", "CPython", "@pyscript/core", "htpy", "workbox", "segno")
    )


def test_heavy_odds_come_from_a_worker_and_roll_does_not_wait(player):
    player.open("#aftermath")
    player.pick("FA full auto")
    player.unfold("Strength, phases and magazine")
    for label, value in (
        ("Strength", 200),
        ("Loaded", 200),
        ("BDG", 2),
        ("DRT", 999),
        ("Rounds", 150),
    ):
        player.fill(label, value)
    expect(player.odds).to_contain_text("Working out")
    player.roll()
    player.finish()
    expect(player.result).to_contain_text("150 rounds")
    expect(player.odds).not_to_contain_text("Working out", timeout=90_000)
    expect(player.odds).to_contain_text("Hits 20%")
    assert player.page.workers
