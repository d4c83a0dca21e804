"""The open fight and its draft, kept in step with the device."""

from .. import games
from ..fight import new_id
from ..fight.codec import Unreadable, to_text
from ..fight.model import LONGEST_NAME, AnyFight, AnyGame
from ..fight.parcel import Kept, Parcel
from ..fight.shelf import Shelf
from ..fight.store import Store
from ..fight.table import Head, Table
from .host import Host


class Session:
    table: Table

    def __init__(self, host: Host) -> None:
        self._host = host
        self.store = Store(host.device)
        self.shelf = Shelf(self.store, games.load)
        self.draft: dict[str, str] = {}
        self.library: tuple[Kept, ...] = ()
        self.unreadable: tuple[str, Unreadable] | None = None
        """The id of a save that would not open, and why. It is never written to."""
        self._saved_draft: dict[str, str] = {}
        self._is_current = False
        self._played: dict[str, Table] = {}

    async def open_game(self, game: AnyGame) -> None:
        id = await self.store.get(f"current/{game.key}")
        if not id or not await self.shelf.has(id):
            heads = (await self.shelf.heads()).items()
            ours = [
                (h.saved_at, id) for id, h in heads if isinstance(h, Head) and h.game == game.key
            ]
            id = max(ours)[1] if ours else ""
        await self._open_fight(game, id)

    async def _open_fight(self, game: AnyGame, id: str) -> None:
        unreadable, library = None, await self.shelf.library(game.key)
        try:
            table = await self.shelf.open(id) if id else None
            draft = await self.shelf.draft(id) if table else {}
        except Unreadable as error:
            table, draft, unreadable = None, {}, (id, error)
        self._use(table or Table(game), draft)
        self.unreadable, self.library = unreadable, library

    async def switch_to(self, game: AnyGame, id: str) -> None:
        """Open a fight, and have its game open it from now on."""
        await self._open_fight(game, id)
        if not self.unreadable:
            self._make_current()

    def remember_game(self, key: str) -> None:
        """For an address that names no game."""
        self.store.put({"device/game": key})

    async def read_library(self) -> None:
        self.library = await self.shelf.library(self.table.game.key)

    def begin(self, fight: AnyFight) -> None:
        self._use(Table(self.table.game, fight), {})
        self.table.adopt()

    def _use(self, table: Table, draft: dict[str, str]) -> None:
        self.table, self.draft, self._saved_draft = table, draft, dict(draft)
        self.unreadable, self._is_current = None, False

    def _make_current(self) -> None:
        if not self._is_current:
            self.store.put({f"current/{self.table.game.key}": self.table.id})
            self._is_current = True

    def stage(self) -> bool:
        """Hand the store all that has changed; true if anything now waits to be written."""
        if self.unreadable:
            return False
        if self.draft != self._saved_draft:
            self._saved_draft = dict(self.draft)
            self.table.adopt()
            self.store.put({f"draft/{self.table.id}": to_text(self.draft)})
        if writes := self.table.take_writes():
            self.store.put(writes)
            self._played[self.table.id] = self.table
            self._make_current()
        return bool(self.store.unsaved)

    async def flush(self) -> None:
        await self.store.flush()
        if not self.store.trouble:
            self._host.saved()

    async def catch_up(self) -> bool:
        """Take in what another tab has saved, unless this one has changes of its own."""
        key, table = f"head/{self.table.id}", self.table
        await self.read_library()
        if self.unreadable or self.store.is_as_expected(key, await self.store.get(key)):
            return False
        before = table.fight, table.done, table.waiting
        try:
            newer = await self.shelf.open(table.id, to_play=False)
        except Unreadable:
            return False
        untouched = self.table is table and before == (table.fight, table.done, table.waiting)
        if (
            not newer
            or not untouched
            or self.store.unsaved
            or self.store.is_as_expected(key, newer.head)
        ):
            return False
        self.store.expect(key, newer.head)
        self.table = newer
        self._played.pop(newer.id, None)
        return True

    async def settle_conflict(self, id: str, *, keep_mine: bool) -> None:
        """Give way to the other tab's save of a fight, keeping this tab's as a copy or not."""
        table, opened = self._played.get(id) if keep_mine else None, self.table.id
        mine = await self.shelf.pack(table) if table else None
        self.store.discard(id)
        if mine:
            fight = mine.fight._replace(name=f"{mine.fight.name[: LONGEST_NAME - 7]} (copy)")
            mine = mine._replace(id=new_id(), fight=fight)
            await self.shelf.take_in(Parcel("fight", (mine,)))
        if id != opened:
            return
        if mine or await self.shelf.has(id):
            await self.switch_to(self.table.game, mine.id if mine else id)
        else:
            await self.open_game(self.table.game)
