"""Imports, deletions and two tabs, on a device that can fail."""

import json

from firefight import games
from firefight.fight import Edit
from firefight.fight.log import Entry
from firefight.fight.parcel import Packed, Parcel, write_link
from firefight.fight.store import Memory, StoreFailed
from tests.headless import User, runs
from tests.random_play import sample_fight

PACKED = Packed("sent", games.load("d6"), sample_fight("d6"))
LINK = write_link(Parcel("fight", (PACKED,)))


class Flaky(Memory):
    unreadable, full = (), False

    async def read(self, low, high):
        if low.startswith(self.unreadable):
            raise StoreFailed("It would not read.")
        return await super().read(low, high)

    async def write(self, writes, expected):
        if self.full:
            raise StoreFailed("It is full.")
        await super().write(writes, expected)


async def take_in(user, link=LINK):
    await user.go(link)
    await user.do("sheet.Import")
    return user


async def play_to(user, round):
    user.app.do(lambda: user.app.act(Edit("Play", user.app.fight._replace(round=round))))
    await user.settle()


async def rounds(device):
    """The round of every fight that a fresh tab finds."""
    shelf = (await User(device).go("#d6")).app.session.shelf
    return sorted([(await shelf.open(id)).fight.round for id in await shelf.heads()])


async def tap(user, words):
    await user.do(next(key for key in user.app.handlers if words in key))


@runs
async def test_a_stale_preview_does_not_overwrite_play():
    device = Memory()
    slow = await User(device).go(LINK)
    await play_to(await take_in(User(device)), 6)
    await slow.do("sheet.Import")
    assert await rounds(device) == [1, 6]


@runs
async def test_a_link_can_be_imported_again_after_play_in_its_copy():
    user = User()
    for round in (5, 6, 1):
        await play_to(await take_in(user), round)
    assert await rounds(user.app.host.device) == [1, 5, 6]


@runs
async def test_a_longer_log_is_not_turned_away():
    user = await take_in(User())
    await take_in(user, write_link(Parcel("fight", (PACKED._replace(log=(Entry(1, "Shot"),)),))))
    assert user.app.table.done == 1


@runs
async def test_a_failed_read_stops_a_deletion_and_marks_a_backup():
    device = Flaky()
    user = await (await take_in(User(device))).go("#d6/table")
    before, files, device.unreadable = dict(device.records), [], ("part/", "draft/")
    await tap(user, "Delete First fight")
    assert (user.reads("toast"), device.records) == ("It would not read.", before)
    user.app.host.download = lambda name, text: files.append(json.loads(text))
    await tap(user, "Save a backup file")
    assert "only this fight" in user.reads("toast")
    assert len(files[0]["fights"][0]["parts"]["order"]) == len(PACKED.fight.combatants)


@runs
async def test_a_conflict_over_a_fight_that_is_not_open_is_settled():
    device = Flaky()
    first, device.full = await take_in(User(device)), True
    await play_to(first, 2)
    await first.go("#exodus")
    device.full = False
    await play_to(await User(device).go("#d6"), 3)
    await play_to(first, 4)
    await first.do("sheet.Keep mine as a copy")
    assert (first.reads("sheet"), await rounds(device)) == ("", [2, 3, 4])


@runs
async def test_undoing_a_deletion_does_not_replace_the_fight_imported_since():
    user = await (await take_in(User())).go("#d6/table")
    await tap(user, "Delete First fight")
    await play_to(await take_in(user), 6)
    await (await user.go("#d6/table")).do("table.shelf/00000002")
    assert await rounds(user.app.host.device) == [6]


@runs
async def test_damaged_forms_do_not_keep_a_fight_shut_and_a_shut_fight_takes_no_action():
    device = (await take_in(User())).app.host.device
    device.records["draft/sent"] = "{"
    assert (await User(device).go("#d6")).app.fight == PACKED.fight
    device.records["part/sent/clock"] = "{"
    user = await User(device).go("#d6")
    await user.do("next-round")
    assert "No fight is open" in user.reads("toast")


async def with_two_fights(device):
    """On the Table page, with the imported fight put aside for a new one."""
    user = await take_in(User(device))
    await (await user.go("#d6/table")).do("table.New fight")
    await user.do("sheet.Start the fight")
    return await user.go("#d6/table")


@runs
async def test_a_fight_deleted_in_another_tab_is_not_opened_empty():
    first = await with_two_fights(Memory())
    stale, told = [await User(first.app.host.device).go("#d6/table") for _ in range(2)]
    await tap(first, "Delete First fight")
    await tap(stale, "Open First fight")
    assert stale.reads("toast") == "That fight has been deleted in another tab."
    told.app.do(told.app.catch_up)
    await told.settle()
    for user in (stale, told):
        assert user.app.fight.name == "Next fight"
        assert not any("Open First fight" in key for key in user.app.handlers)


@runs
async def test_giving_way_to_a_deletion_opens_a_fight_that_is_left():
    first = await with_two_fights(Memory())
    second = await User(first.app.host.device).go("#d6")
    await tap(first, "Delete Next fight")
    assert first.reads("toast") == "Deleted “Next fight”. “First fight” is open now."
    await second.do("next-round")
    await second.do("sheet.Drop my change and load theirs")
    assert second.app.fight == PACKED.fight


@runs
async def test_a_backup_holds_no_fight_that_was_never_begun():
    user, files = await (await take_in(User())).go("#exodus/table"), []
    user.app.host.download = lambda name, text: files.append(json.loads(text))
    await tap(user, "Save a backup file")
    await tap(await user.go("#d6/table"), "Delete First fight")
    await tap(user, "Save a backup file")
    assert [[fight["id"] for fight in file["fights"]] for file in files] == [["sent"]]
    assert user.reads("toast") == "There is nothing to back up yet."


@runs
async def test_a_backup_of_another_game_opens_it_now_and_at_the_next_start():
    fights = (Packed("ships", games.load("exodus"), sample_fight("exodus")),)
    user = await take_in(User(), write_link(Parcel("backup", fights)))
    again = await User(user.app.host.device).go("")
    assert user.app.fight == again.app.fight == fights[0].fight
