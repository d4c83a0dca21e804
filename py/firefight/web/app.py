"""The app: events come in, the fight or the draft changes, and the page is drawn again."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any

from .. import games
from ..chance import Refused
from ..fight import Action
from ..fight.action import Attempt
from ..fight.codec import from_text, to_text
from ..fight.model import AnyFight
from ..fight.table import Table
from . import screens, shell
from .form import Handler, forget
from .host import Host
from .screens import Screens
from .session import Session
from .solver import Solver


class App:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.session = Session(host)
        self.solver = Solver(host, self._start)
        self.page = ""
        self.handlers: dict[str, Handler] = {}
        self.board: Any = None
        """The suppression grid, when a form has one on show."""
        self.remedies: list[Any] = []
        self.toast = (0, "", False)
        """A serial number, the words, and whether they are a refusal."""
        self.fault = ""
        self.held: dict[str, Any] = {}
        """What a page or sheet has loaded for itself. It lasts until the next navigation."""
        self._opened = self._paused = False
        self._trouble: object = None
        self._opening = asyncio.Lock()

    @property
    def screens(self) -> Screens:
        return screens.load(self.table.game.key)

    @property
    def table(self) -> Table:
        return self.session.table

    @property
    def fight(self) -> AnyFight:
        return self.session.table.fight

    @property
    def draft(self) -> dict[str, str]:
        return self.session.draft

    # Events

    async def navigate(self, fragment: str) -> None:
        waits = self._opening.locked()
        async with self._opening:
            if waits:
                # What it waited for may have put up an address of its own.
                self.host.show_address(fragment)
            self.say("")
            key, _, page = fragment.lstrip("#").lower().partition("/")
            if key not in games.TITLES:
                key = await self.session.store.get("device/game") or ""
                key, page = key if key in games.TITLES else next(iter(games.TITLES)), ""
                self.host.show_address(f"#{key}")
            if not self._opened or key != self.screens.game.key:
                with self._pause():
                    await self.session.open_game(screens.load(key).game)
                if self._opened:
                    self.session.remember_game(key)
                self._opened, self.solver.patience = True, 0.5
            self.page, self.held = page, {}
        if fragment.startswith("#share="):
            from .sheets.importing import open_link

            await open_link(self, fragment)

    def handle(self, key: str, value: str = "") -> None:
        # A change of game waits its turn: arrow keys run through the menu faster than games load.
        if (handler := self.handlers.get(key)) and (key == "set:game" or self.admit()):
            self.say("")
            self.do(partial(handler.run, value))

    def admit(self) -> bool:
        """Whether a tap can be taken now. If not, the user is told."""
        if self._paused:
            self.do(partial(self.say, "One moment, then try that again.", refusal=True))
        return not self._paused

    def do(self, change: Callable[[], object]) -> None:
        """Run what the user asked for, save it, and redraw."""
        try:
            if asyncio.iscoroutine(later := change()):
                self._start(later)
        except Refused as refusal:
            self.say(str(refusal), refusal=True)
        except Exception as error:
            self.report(error)
        self.refresh()

    def _start(self, work: Coroutine[Any, Any, Any]) -> "asyncio.Task[Any]":
        task = self.host.start(work)
        task.add_done_callback(lambda _: None if task.cancelled() else self.do(task.result))
        return task

    def load(self, name: str, fetch: Callable[[], Coroutine[Any, Any, Any]]) -> Any:
        """What `fetch` gives, held under `name`; None until it has arrived."""
        held = self.held

        async def hold() -> None:
            held[name] = await fetch()

        if name not in held:
            held[name] = None
            held.setdefault("loads", {})[name] = hold
            self._start(hold())
        return held[name]

    def refresh(self) -> None:
        if not self._opened:
            return
        if self.session.stage():
            self.host.start(self._save())
        self.draw()

    def draw(self) -> None:
        self.handlers, self.board, self.remedies = {}, None, []
        self.host.paint(shell.draw(self), self.board)
        self.host.keep_awake(bool(self.draft.get("table.awake")))
        self.solver.carry_on()

    async def _save(self) -> None:
        try:
            await self.session.flush()
        except Exception as error:
            self.report(error)
        if self.fault or self.session.store.trouble is not self._trouble:
            self._trouble = self.session.store.trouble
            self.draw()

    async def catch_up(self) -> None:
        async with self._opening:
            if self._opened and await self.session.catch_up():
                self.held.clear()
                self.say("Another tab changed this fight. This one has caught up.")
                self.draw()
            for load_again in self.held.get("loads", {}).values():
                self._start(load_again())

    @contextmanager
    def _pause(self) -> Iterator[None]:
        self._paused = True
        try:
            yield
        finally:
            # The handlers were drawn for the fight that was open before.
            self._paused, self.handlers = False, {}

    # What screens call

    @asynccontextmanager
    async def changing_fights(self) -> AsyncIterator[None]:
        """Whatever replaces the open fight, its save or its library goes in here.

        That takes several trips to the device, and play in between would be lost.
        """
        async with self._opening:
            with self._pause():
                yield

    def say(self, words: str, *, refusal: bool = False) -> None:
        self.toast = (self.toast[0] + 1, words, refusal)

    def tell(self, outcome: str) -> None:
        """Say how slow work ended, without hiding that a tap was refused meanwhile."""
        if not self.toast[2]:
            self.say(outcome)

    def say_now(self, words: str) -> None:
        """For work that goes on after the tap's own redraw."""
        self.say(words)
        self.draw()

    def report(self, error: BaseException) -> None:
        import traceback

        self.fault = "".join(traceback.format_exception(error))

    def open(self, sheet: str, about: str = "") -> None:
        forget(self.draft, "sheet")
        self.draft["sheet"] = f"{sheet}:{about}"

    def close(self) -> None:
        forget(self.draft, "sheet")

    def go(self, page: str = "") -> None:
        self.page, self.held = page, {}
        self.host.show_address(f"#{self.screens.game.key}/{page}".rstrip("/"))

    def act(self, action: Action | Attempt, then: Mapping[str, str | None] | None = None) -> None:
        """Play an action. A rule's objections are put to the game master first."""
        if self.session.unreadable:
            raise Refused("No fight is open. Start a new one, or open another, first.")
        attempt = action if isinstance(action, Attempt) else Attempt(action)
        attempt = attempt._replace(type_all=bool(self.draft.get("type-all")))
        objections = tuple(map(str, attempt.action.objections(self.fight.put(*attempt.guests))))
        self.held.pop("objection", None)
        if objections and not attempt.overruled:
            self.held["objection"] = objections, attempt, then
        else:
            self.advance(partial(self.table.act, attempt), to_text(dict(then or {})))

    def move_on(self, action: Action) -> None:
        """To the next turn or round, where the attack form starts from whoever has it."""
        self.act(action, {"attack.attacker": None, "attack.target": None})

    def advance(self, step: Callable[[], None], then: str = "") -> None:
        """Move the table on, and show the outcome if that finishes an action."""
        step()
        forget(self.draft, "typed.")
        if then:
            self.draft["then"] = then
        if self.table.waiting or not (last := self.table.to_undo):
            return
        self.redraft(from_text(self.draft.pop("then", "{}")))
        target = self.fight.find(self.draft.get("attack.target", ""))
        if target and self.screens.game.is_down(target.sheet):
            del self.draft["attack.target"]
        if last.entry.lines and not self.draft.get("sheet") and shell.tab_of(self):
            self.host.reveal("#result")
        else:
            title, headline = last.entry.title, last.entry.headline
            self.say(f"{title}. {headline}" if headline else f"Done: {title}")

    def redraft(self, changes: Mapping[str, str | None]) -> None:
        for name, value in changes.items():
            if value is None:
                self.draft.pop(name, None)
            else:
                self.draft[name] = value

    async def copy(self, text: str, what: str) -> None:
        if await self.host.copy(text):
            self.say(f"Copied {what}.")
        else:
            self.held["text"] = f"Copy {what}", text
