"""One fight in play: its pending action, its log, and undo."""

from collections.abc import Mapping
from random import Random
from time import time
from typing import Any, NamedTuple

from ..chance import Answer, Asked, Played, Refused, Rolled
from . import parts
from .action import Action, Attempt, Done
from .codec import VERSION, Unreadable, check_version, decode, encode, from_text, to_text
from .log import Entry, word
from .model import AnyFight, AnyGame, Count, new_id

UNDO_DEPTH = 200

Writes = dict[str, str | None]
"""Records to store by key; None deletes one."""


class Step(NamedTuple):
    """A log entry with what undoes it. An imported entry has no `changes`."""

    entry: Entry
    changes: dict[str, tuple[Any, Any]] | None = None
    attempt: parts.SavedAttempt | None = None
    rewind: dict[str, Any] | None = None
    """For a step that changed a roll: the parts as they were before the first try."""


class Head(NamedTuple):
    version: int
    game: str
    name: str
    revision: str = ""
    saved_at: Count = 0
    """In minutes since 1970."""
    done: Count = 0
    logged: Count = 0
    """Steps after `done`, up to this one, are undone and can be redone."""
    pending: parts.SavedAttempt | None = None
    amending: bool = False


class Waiting(NamedTuple):
    attempt: Attempt
    played: Played[Done]
    amending: bool
    title: str


def log_key(id: str, number: int) -> str:
    return f"log/{id}/{number:08}"


def read_head(text: str) -> Head:
    data = from_text(text)
    check_version(data)
    return decode(data, Head)


def read_step(text: str) -> Step:
    """A damaged entry says so, and cannot be undone."""
    try:
        return decode(from_text(text), Step)
    except Unreadable as error:
        return Step(Entry(0, "An entry that cannot be read", str(error)))


class Table:
    """Every change lands in `take_writes`, for whoever keeps the records."""

    def __init__(self, game: AnyGame, fight: AnyFight | None = None, id: str = "") -> None:
        self.game = game
        self.fight = fight or game.new_fight()
        self.id = id or new_id()
        self.random: Random | None = None
        self.waiting: Waiting | None = None
        self.done = self.logged = 0
        self.head: str | None = None
        """The stored head that it was loaded from."""
        self.stored = False
        """False until something has been done or typed in it."""
        self._steps: dict[int, Step | str] = {}
        self._writes: Writes = {}
        self._touched = False

    @classmethod
    def load(cls, game: AnyGame, id: str, head: Head, records: Mapping[str, str]) -> "Table":
        """`records` holds the fight's parts, and its log from `UNDO_DEPTH` steps back."""
        prefix = f"part/{id}/"
        encoded = {
            key.removeprefix(prefix): from_text(text)
            for key, text in records.items()
            if key.startswith(prefix)
        }
        table = cls(game, parts.assemble(game, encoded), id)
        table.stored, table.done, table.logged = True, head.done, head.logged
        for number in range(max(1, head.done - UNDO_DEPTH + 1), head.logged + 1):
            if log_key(id, number) not in records:
                raise Unreadable(f"It is damaged: log entry {number} is missing.")
            table._steps[number] = records[log_key(id, number)]
        if head.pending:
            table._advance(parts.load_attempt(game, head.pending), head.amending)
        table._touched = False
        return table

    def act(self, action: Action | Attempt) -> None:
        """Play an action. If it needs the table's dice or a decision, it is left `waiting`."""
        self._advance(action if isinstance(action, Attempt) else Attempt(action), amending=False)

    def answer(self, answers: Mapping[str, Answer]) -> None:
        attempt, _, amending, _ = self._waiting()
        sheets = (*attempt.sheets, tuple(answers))
        self._advance(
            attempt._replace(answers={**attempt.answers, **answers}, sheets=sheets), amending
        )

    def leave_to_app(self) -> None:
        """Roll all that is asked for, up to the next decision or the end."""
        while self.waiting and (
            keys := [n.key for n in self.waiting.played.needs if isinstance(n, Asked)]
        ):
            self.answer(dict.fromkeys(keys, Answer()))

    def back(self) -> dict[str, Answer]:
        """Take back the last sheet of answers, and return them for correcting."""
        attempt, _, amending, _ = self._waiting()
        kept = dict(attempt.answers)
        taken = {key: kept.pop(key) for key in attempt.sheets[-1] if key in kept}
        self._advance(attempt._replace(answers=kept, sheets=attempt.sheets[:-1]), amending)
        return taken

    def cancel(self) -> None:
        self.waiting, self._touched = None, True

    def last_rolls(self) -> dict[str, Rolled]:
        working = self._last_attempt().play(self._rewound()[0], self.random).working
        return {event.asked.key: event for event in working if isinstance(event, Rolled)}

    def change_roll(self, key: str, answer: Answer) -> None:
        """Play the last action again with one answer changed. Its other rolls stand."""
        attempt = self._last_attempt()
        self._advance(attempt._replace(answers=attempt.answers | {key: answer}, sheets=()), True)

    def step(self, number: int) -> Step | None:
        held = self._steps.get(number)
        if isinstance(held, str):
            held = self._steps[number] = read_step(held)
        return held

    @property
    def to_undo(self) -> Step | None:
        step = self.step(self.done)
        return step if step and step.changes is not None else None

    @property
    def to_redo(self) -> Step | None:
        step = self.step(self.done + 1)
        return step if step and step.changes is not None else None

    def undo(self) -> None:
        self._travel(self.to_undo, 0, "undo")
        self.done -= 1

    def redo(self) -> None:
        self._travel(self.to_redo, 1, "redo")
        self.done += 1

    def adopt(self) -> None:
        """Have the fight stored though nothing has been done yet."""
        self._touched |= not self.stored

    def record(self, entry: Entry) -> None:
        """Log what was done elsewhere, and so cannot be undone."""
        self._append(Step(entry))
        self._touched = True

    def take_writes(self) -> Writes:
        if not self._touched:
            return {}
        if not self.stored:
            self._write_parts(parts.encode_all(self.fight))
        pending = parts.save_attempt(self.waiting.attempt) if self.waiting else None
        amending = bool(self.waiting and self.waiting.amending)
        head = Head(VERSION, self.game.key, self.fight.name, new_id(), int(time() // 60))
        head = head._replace(done=self.done, logged=self.logged, pending=pending, amending=amending)
        writes = self._writes | {f"head/{self.id}": to_text(encode(head))}
        self._writes, self.stored, self._touched = {}, True, False
        return writes

    def _waiting(self) -> Waiting:
        if not self.waiting:
            raise Refused("No action is waiting for an answer.")
        return self.waiting

    def _last_attempt(self) -> Attempt:
        step = self.to_undo
        if not step or not step.attempt:
            raise Refused("Only the rolls of the last action can be changed.")
        return parts.load_attempt(self.game, step.attempt)

    def _rewound(self) -> tuple[AnyFight, dict[str, Any]]:
        """The fight before the last action's first try, and the parts that make it so."""
        step = self.to_undo
        assert step is not None and step.changes is not None
        rewind = step.rewind
        if rewind is None:
            rewind = {key: pair[0] for key, pair in step.changes.items()}
        return parts.assemble(self.game, rewind, self.fight), rewind

    def _advance(self, attempt: Attempt, amending: bool) -> None:
        before = self._rewound()[0] if amending else self.fight
        played = attempt.play(before, self.random)
        attempt = attempt._replace(answers=played.answers)
        title = attempt.title(before) + (", with a roll changed" if amending else "")
        if not played.result:
            self.waiting, self._touched = Waiting(attempt, played, amending, title), True
            return
        after, headline, figure = played.result
        entry = Entry(before.round, title, headline, tuple(map(word, played.working)), figure)
        changes = parts.changes(self.fight, after)
        rewind = (
            {k: old for k, (old, _) in parts.changes(before, after).items()} if amending else None
        )
        saved = parts.save_attempt(attempt) if attempt.answers else None
        self._append(Step(entry, changes, saved, rewind))
        self._write_parts({key: pair[1] for key, pair in changes.items()})
        self.fight, self.waiting = after, None

    def _append(self, step: Step) -> None:
        for number in range(self.done + 1, self.logged + 1):
            self._steps.pop(number, None)
            self._writes[log_key(self.id, number)] = None
        self.done = self.logged = self.done + 1
        self._steps[self.done] = self._writes[log_key(self.id, self.done)] = to_text(encode(step))
        self._steps.pop(self.done - UNDO_DEPTH, None)

    def _travel(self, step: Step | None, side: int, verb: str) -> None:
        if not step or step.changes is None:
            raise Refused(f"There is nothing to {verb}.")
        encoded = {key: pair[side] for key, pair in step.changes.items()}
        self.fight, self.waiting = parts.assemble(self.game, encoded, self.fight), None
        self._write_parts(encoded)

    def _write_parts(self, encoded: Mapping[str, Any]) -> None:
        self._touched = True
        for key, data in encoded.items():
            self._writes[f"part/{self.id}/{key}"] = None if data is None else to_text(data)
