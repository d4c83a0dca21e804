"""Run a rule once: replay the answers so far, then roll the next or say what is needed."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random, SystemRandom
from typing import Any, Generic, NamedTuple, TypeVar

from .decisions import Decision
from .dice import Dice, Phrase, Roll, Who
from .pools import Plain, Pool, check_faces
from .refusal import Refused

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
R = TypeVar("R", bound=Hashable)


class Answer(NamedTuple):
    """A roll or decision, raw. With neither faces nor numbers, it leaves the roll to the app."""

    faces: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()
    """A total, net symbols, a margin or a decision."""
    typed: bool = True
    extra_dice: int = 0


class Asked(NamedTuple):
    """A roll that the table is asked for. Answer it under `key`."""

    key: str
    pool: Pool
    label: str
    who: str = ""
    need: str = ""
    about: str = ""
    instead: "Asked | None" = None
    """The margin that can be typed in place of this roll and its opposite."""

    def __str__(self) -> str:
        words = f"{self.who}: {self.label}" if self.who else self.label[:1].upper() + self.label[1:]
        words += f", {self.pool}" if self.pool.dice(()) else ""
        return words + (f" ({self.about})" if self.about not in ("", self.who) else "")


class Undecided(NamedTuple):
    key: str
    decision: Decision
    who: str


class Rolled(NamedTuple):
    asked: Asked
    answer: Answer
    value: int


class Noted(NamedTuple):
    phrase: Phrase
    facts: dict[str, object]


class Played(NamedTuple, Generic[T]):
    """`result` is None while anything `needs` an answer."""

    result: T | None
    needs: tuple[Asked | Undecided, ...]
    answers: dict[str, Answer]
    working: tuple[Rolled | Noted, ...]


DECIDED = Phrase("", "{question} {answer}.")
MARGIN = Phrase("", "{name}: {total} against {opposed}, a margin of {margin}.")


def play(
    rule: Callable[..., T],
    *args: object,
    answers: Mapping[str, Answer] | None = None,
    type_all: bool = False,
    random: Random | None = None,
) -> Played[T]:
    """Run `rule(dice, *args)`. To go on from its needs, call again with more answers.

    A roll's key is its place in the rule and its pool, so changing one answer leaves the rest.
    """
    run = _Run(dict(answers or {}), type_all, random or SystemRandom())
    try:
        return Played(rule(_Play(run, {}), *args), (), run.answers, tuple(run.working))
    except _Waiting as waiting:
        return Played(None, tuple(waiting.needs), run.answers, tuple(run.working))


class _Waiting(Exception):
    def __init__(self, *needs: Asked | Undecided) -> None:
        self.needs = needs


class _Run:
    def __init__(self, answers: dict[str, Answer], type_all: bool, random: Random) -> None:
        self.answers, self.type_all, self.random = answers, type_all, random
        self.working: list[Rolled | Noted] = []
        self.said: dict[Phrase, dict[str, object]] = {}
        self._place = ""
        self._seen: dict[str, int] = {}

    def key(self, name: str) -> str:
        key = f"{self._place}/{name}"
        self._seen[key] = self._seen.get(key, 0) + 1
        return f"{key}.{self._seen[key]}"

    @contextmanager
    def within(self, name: str) -> Iterator[None]:
        outer, self._place = self._place, self.key(name)
        try:
            yield
        finally:
            self._place = outer


class _Play(Dice):
    def __init__(self, run: _Run, roles: dict[str, Who], subject: str = "") -> None:
        self._run, self._roles, self._subject = run, roles, subject

    def cast(self, **roles: Who) -> Dice:
        return _Play(self._run, self._roles | roles, self._subject)

    def about(self, subject: str) -> Dice:
        return _Play(self._run, self._roles, subject)

    def note(self, phrase: Phrase, **facts: object) -> None:
        if not phrase.repeats and self._run.said.get(phrase) == facts:
            return
        self._run.said[phrase] = facts
        names: dict[str, object] = {role: who.name for role, who in self._roles.items()}
        self._run.working.append(Noted(phrase, names | facts))

    def _roll(self, roll: Roll, read: Callable[[int], Any] | None, need: str) -> Any:
        value = self._throw(roll, need)
        return read(value) if read else value

    def _throw(self, roll: Roll, need: str = "", instead: Asked | None = None) -> int:
        run, pool = self._run, roll.pool
        if not pool.dice(()):
            return pool.value(())
        who = self._roles.get(roll.by, Who())
        key = f"{run.key(roll.label)} {pool}"
        asked = Asked(key, pool, roll.label, who.name, need, self._subject, instead)
        answer = run.answers.get(key)
        if answer is None and (who.own_dice or run.type_all):
            raise _Waiting(asked)
        answer = answer or Answer()
        if answer.numbers:
            if len(answer.numbers) != len(pool.totals):
                raise Refused(f"Give {', '.join(pool.totals).lower()} for {roll.label}.")
            value = pool.given(answer.numbers)
        else:
            if not answer.faces:
                answer = run.answers[key] = answer._replace(faces=self._faces(pool), typed=False)
            check_faces(pool, answer.faces)
            if len(answer.faces) < len(pool.dice(answer.faces)):
                raise _Waiting(asked)
            value = pool.value(answer.faces)
        run.working.append(Rolled(asked, answer, value))
        if extra := pool.extra:
            for _ in range(answer.extra_dice):
                value += self._throw(Roll(extra, f"extra die on {roll.label}", roll.by))
        return value

    def _faces(self, pool: Pool) -> tuple[int, ...]:
        faces: list[int] = []
        while unthrown := pool.dice(faces)[len(faces) :]:
            faces += [self._run.random.randint(1, die.sides) for die in unthrown]
        return tuple(faces)

    def margin(
        self,
        name: str,
        roll: Roll,
        against: Sequence[Roll],
        read: Callable[[int], R],
        *,
        number: int = 0,
        bonus: int = 0,
        succeeds_at: int | None = None,
    ) -> R:
        run = self._run
        whole = Asked(f"{run.key(name)} margin", Plain(0, 1), f"{name} margin", about=self._subject)
        if (answer := run.answers.get(whole.key)) and answer.numbers:
            run.working.append(Rolled(whole, answer, answer.numbers[0]))
            return read(answer.numbers[0])
        opposed: list[int] = []

        def throw(side: Roll) -> int:
            if side is not roll:
                opposed.append(self._throw(side, instead=whole))
                return 0
            need = ""
            if succeeds_at is not None and len(opposed) == len(against):
                need = f"{number + sum(opposed) + succeeds_at - bonus} or more"
            return self._throw(roll, need, whole)

        # A roll that must beat a number goes last, so that its roller can be told the number.
        sides = [roll, *against] if succeeds_at is None else [*against, roll]
        total = sum(self._together(name, throw, sides)) + bonus
        margin = total - number - sum(opposed)
        self.note(
            MARGIN,
            name=name.capitalize(),
            total=f"{total - bonus} + {bonus}" if 0 != bonus != total else total,
            opposed=total - margin,
            margin=margin,
        )
        return read(margin)

    def step(self, rule: Callable[..., H], *args: Hashable) -> H:
        with self._run.within(rule.__name__):
            return rule(self, *args)

    def fold(self, rule: Callable[[Dice, H, R], H], state: H, items: Iterable[R]) -> H:
        for item in items:
            state = self.step(rule, state, item)
        return state

    def total(
        self, rule: Callable[[Dice, H], int], items: Iterable[H], cap: int | None = None
    ) -> int:
        total = sum(self._together(rule.__name__, lambda item: rule(self, item), items))
        return total if cap is None else min(total, cap)

    def each(self, run: Callable[[T], H], items: Iterable[T]) -> tuple[H, ...]:
        return self._together("each", run, items)

    def _together(self, name: str, run: Callable[[T], H], items: Iterable[T]) -> tuple[H, ...]:
        results: list[H] = []
        needs: list[Asked | Undecided] = []
        with self._run.within(name):
            for item in items:
                try:
                    with self._run.within(""):
                        results.append(run(item))
                except _Waiting as waiting:
                    needs += waiting.needs
        if needs:
            raise _Waiting(*needs)
        return tuple(results)

    def decide(self, decision: Decision, *, by: str = "") -> tuple[int, ...]:
        key = self._run.key(decision.question)
        if answer := self._run.answers.get(key):
            try:
                taken = decision.describe(answer.numbers)
            except Refused:
                pass  # A changed roll can put an earlier decision out of reach: ask again.
            else:
                self.note(DECIDED, question=decision.question, answer=taken)
                return answer.numbers
        raise _Waiting(Undecided(key, decision, self._roles.get(by, Who()).name))
