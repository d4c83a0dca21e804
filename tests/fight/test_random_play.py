"""Over random play in every game: undo restores, saves round-trip, and no round is made or lost."""

import asyncio
from random import Random

import pytest

from firefight import games
from firefight.chance import Answer, Asked, Refused
from firefight.fight.action import Attempt
from firefight.fight.parcel import Parcel, read_link, read_parcel, write_backup, write_link
from firefight.fight.roster import NextRound
from firefight.fight.shelf import Shelf
from firefight.fight.store import Memory, Store
from firefight.fight.table import Table
from tests.random_play import AMMUNITION, random_action, sample_fight


def play_randomly(key, seed, actions=60):
    """Yields the table after each action."""
    random = Random(seed)
    table = Table(games.load(key), sample_fight(key), "sample")
    table.random = random
    while table.done < actions:
        action = (
            NextRound(table.game)
            if random.random() < 0.2
            else random_action(key, table.fight, random)
        )
        try:
            table.act(Attempt(action, overruled=random.random() < 0.3))
            while table.waiting:
                need = table.waiting.played.needs[0]
                table.answer(
                    {
                        need.key: Answer()
                        if isinstance(need, Asked)
                        else Answer(numbers=need.decision.default)
                    }
                )
        except Refused:
            table.cancel()
        else:
            yield table


EVERY = pytest.mark.parametrize(
    ("key", "seed"), [(key, seed) for key in games.TITLES for seed in range(3)]
)


@EVERY
def test_undo_and_redo_restore_every_state(key, seed):
    states = [sample_fight(key)]
    for table in play_randomly(key, seed):
        states.append(table.fight)
    for state in reversed(states[:-1]):
        table.undo()
        assert table.fight == state
    for state in states[1:]:
        table.redo()
        assert table.fight == state


@EVERY
def test_a_save_a_backup_and_a_link_round_trip(key, seed):
    async def check():
        device = Memory()
        store = Store(device)
        for table in play_randomly(key, seed, 25):
            store.put(table.take_writes())
            await store.flush()
            shelf = Shelf(Store(device), games.load)
            assert (await shelf.open(table.id)).fight == table.fight
        parcel = Parcel("backup", (await shelf.pack(table),))
        assert len(parcel.fights[0].log) == 25
        assert await read_parcel((await write_backup(parcel))[0].encode(), games.load) == parcel
        assert await read_link(write_link(parcel), games.load) == parcel

    asyncio.run(check())


def test_a_long_log_is_packed_whole_with_the_fight_as_it_stood():
    async def check():
        game, store = games.load("d6"), Store(Memory())
        table = Table(game, game.new_fight())
        for _ in range(1001):
            table.act(NextRound(game))
        store.put(table.take_writes())
        before, packing = table.fight, asyncio.create_task(Shelf(store, games.load).pack(table))
        await asyncio.sleep(0)
        table.act(NextRound(game))
        packed = await packing
        assert packed.fight == before
        assert [entry.round for entry in packed.log] == list(range(1, 1002))

    asyncio.run(check())


@pytest.mark.parametrize("key", AMMUNITION)
@pytest.mark.parametrize("seed", range(3))
def test_rounds_loaded_carried_and_fired_stay_constant(key, seed):
    def totals(fight):
        return [AMMUNITION[key](weapon) for one in fight.combatants for weapon in one.sheet.weapons]

    for table in play_randomly(key, seed, 120):
        assert totals(table.fight) == totals(sample_fight(key))
    assert any(weapon.fired for one in table.fight.combatants for weapon in one.sheet.weapons)
