"""The roster, the library, fights, backups and links."""

import json

from playwright.sync_api import expect

from firefight.fight.log import Entry
from firefight.fight.parcel import Packed, Parcel, write_parcel
from firefight.games.d6 import presets
from firefight.games.d6.game import GAME
from tests.browser.player import person, starts

HOSTILE = "<img src=x onerror=alert(1)> {0} $x"
PEOPLE = (person("Ana", presets.REBEL, "Rebels"), person("Trooper", presets.TROOPER, "Empire"))


def rows(player):
    return player.page.locator("#form .roster li b")


def restore(player, contents):
    with player.page.expect_file_chooser() as chooser:
        player.tap("Restore a backup file")
    chooser.value.set_files(
        {"name": "backup.json", "mimeType": "application/json", "buffer": contents}
    )


def link(player, button):
    player.tap(button)
    shared = player.field("Link").input_value()
    expect(player.sheet.get_by_role("img", name="QR code")).to_be_visible()
    player.tap("Close")
    return shared


def test_the_roster_is_built_edited_ordered_and_undone_over_a_reload(player):
    player.open("#d6/roster").add("Trooper", 9)
    player.tap("Move Trooper 2 up")
    player.tap(starts("Trooper 9"))
    player.tap("Edit")
    player.fill("Name", HOSTILE)
    player.fill("Strength", "4d+")
    expect(player.reload().field("Strength")).to_have_value("4d+")
    player.fill("Strength", "4d+1")
    player.tap("Save")
    player.tap(starts(HOSTILE))
    player.tap("Keep in my library")
    player.tap("Remove")
    player.reload().tap(f"Undo Remove {HOSTILE}")
    expect(rows(player)).to_have_text(
        ["Trooper 2", "Trooper 1", *(f"Trooper {n}" for n in range(3, 9)), HOSTILE]
    )
    player.go("Table")
    player.tap("New fight")
    player.pick("Trooper 2", role="checkbox")
    player.tap("Start the fight")
    player.add(HOSTILE)
    expect(rows(player)).to_have_text(["Trooper 2", HOSTILE])
    player.go("Attack")
    player.pick(HOSTILE, "Who is attacked")
    expect(player.field("Strength")).to_have_value("4D+1")
    player.roll()
    player.go("Log")
    player.tap("Copy the whole log")
    assert f"Trooper 2 shoots {HOSTILE}" in player.field("Text").input_value()
    expect(player.page.locator("img")).to_have_count(0)


def test_a_setting_reaches_the_odds_and_belongs_to_the_fight(player):
    player.open("#d6/settings").switch("An attack that ties hits")
    player.reload().go("Attack")
    expect(player.odds).to_contain_text("Must reach 15")
    player.tap("Undo Change the table settings")
    expect(player.odds).to_contain_text("Must beat 15")


def test_a_resaved_backup_is_previewed_restored_once_and_undone(device):
    first = device().start(GAME, *PEOPLE)
    first.roll()
    first.go("Table")
    with first.page.expect_download() as download:
        first.tap("Save a backup file")
    expect(first.page.locator("#form")).to_contain_text("Last backup: 2")
    resaved = (
        json.dumps(json.loads(download.value.path().read_bytes()), indent=2)
        .replace("\n", "\r\n")
        .encode("utf-8-sig")
    )
    second = device().open("#d6/table")
    restore(second, resaved[:-40])
    expect(second.sheet).to_contain_text("cut short")
    second.tap("Close")
    restore(second, resaved)
    expect(second.sheet).to_contain_text("Ana and Trooper, 1 log entry")
    assert not any(key.startswith("head/") for key in second.stored())
    second.tap("Import")
    expect(second.status_of("Ana")).to_contain_text("97/100")
    second.go("Table")
    restore(second, resaved)
    expect(second.sheet).to_contain_text("nothing to import")
    second.tap("Close")
    second.tap("Undo importing First fight")
    expect(second.page.get_by_role("button", name="Redo importing First fight")).to_be_visible()
    assert not any(key.startswith("head/") for key in second.stored())


def test_a_backup_too_large_to_take_at_once_is_restored_whole_or_refused(player):
    log = tuple(Entry(1, f"Action {number}", "Hit. " * 400) for number in range(1200))
    packed = Packed("long", GAME, GAME.new_fight("Long night").put(*PEOPLE), log)
    file = write_parcel(Parcel("backup", (packed,))).encode()
    player.open("#d6/table")
    restore(player, file[:-40])
    expect(player.sheet).to_contain_text("cut short", timeout=60_000)
    player.tap("Close")
    restore(player, file)
    expect(player.sheet).to_contain_text("log entries", timeout=60_000)
    player.tap("Import")
    expect(rows(player)).to_have_text(["Ana", "Trooper"])
    player.reload().go("Table")
    with player.page.expect_download() as download:
        player.tap("Save a backup file")
    (saved,) = json.loads(download.value.path().read_bytes())["fights"]
    assert saved["log"] == json.loads(file)["fights"][0]["log"]


def test_an_attack_a_combatant_and_the_settings_travel_as_links(device):
    sender = device().start(GAME, *PEOPLE, person("Secret", presets.GUNNER, "Empire"))
    sender.fill("Skill", "3D+1")
    sender.pick("½", "Cover")
    odds, attack = (
        sender.odds.locator(".headline").text_content(),
        link(sender, "Share this attack"),
    )
    sender.go("Roster")
    sender.tap(starts("Secret"))
    combatant = link(sender, "Share")
    sender.page.goto(sender.address + "#d6/settings")
    sender.pick("Spraying")
    settings = link(sender, "Share the settings")

    receiver = device().open(attack.removeprefix(sender.address))
    receiver.tap("Import")
    expect(receiver.odds.locator(".headline")).to_have_text(odds)
    expect(receiver.page.locator("body")).not_to_contain_text("Secret")
    receiver.go("Table")
    for shared in (combatant, settings):
        for preview in ("Undo takes it back", "nothing to import"):
            receiver.tap("Paste a link")
            receiver.fill("Link", f"Try this: {shared} and tell me")
            receiver.tap("Preview")
            expect(receiver.sheet).to_contain_text(preview)
            receiver.tap("Import" if "Undo" in preview else "Close")
    receiver.tap("Undo Import table settings")
    receiver.go("Roster")
    expect(rows(receiver)).to_have_text(["Ana", "Trooper", "Secret"])
