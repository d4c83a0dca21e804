"""Answers for the screen: at once if they are quick, and otherwise without holding it up."""

import asyncio
from collections.abc import Callable, Coroutine
from time import perf_counter
from typing import Any

from ..chance import Refused
from ..chance.effort import Overrun, time_limit
from .host import Host, Question

_KEPT = 200
_AT_ONCE = 0.03
_TIME_TO_PAINT = 0.02
_AFTER_PAINTING = 0.1  # Cheaper than the second it takes to start a worker.


class Solver:
    def __init__(
        self, host: Host, run: Callable[[Coroutine[Any, Any, None]], "asyncio.Task[Any]"]
    ) -> None:
        self._host, self._run = host, run
        self.patience, self._spent = _AT_ONCE, 0.0
        self._answers: dict[Question, Any] = {}
        self._wanted: list[Question] = []
        self._working: tuple[Question, asyncio.Task[Any]] | None = None

    def ask(self, question: Question, *, now: bool = True) -> Any:
        """The answer, or None while it is being worked out. Raises the rule's refusal."""
        if question not in self._answers and now and not self._is_working_on(question):
            began = perf_counter()
            self._try(question, self.patience)
            self._spent += perf_counter() - began
        if question not in self._answers:
            self._wanted.insert(0 if now else len(self._wanted), question)
            return None
        answer = self._answers[question] = self._answers.pop(question)
        if isinstance(answer, Refused):
            raise answer.with_traceback(None)
        return answer

    @property
    def has_time(self) -> bool:
        """Whether this redraw can still afford to solve something that is not the main odds."""
        return self._spent < self.patience / 2

    def carry_on(self) -> None:
        """After a redraw: drop stale work and take up the first question still open."""
        wanted, self._wanted, self.patience, self._spent = self._wanted, [], _AT_ONCE, 0.0
        if self._working and not (wanted and self._is_working_on(wanted[0])):
            self._working[1].cancel()
            self._working = None
        if wanted and not self._working:
            self._working = wanted[0], self._run(self._work(wanted[0]))

    def _is_working_on(self, question: Question) -> bool:
        return self._working is not None and self._working[0] == question

    def _try(self, question: Question, seconds: float) -> None:
        try:
            with time_limit(seconds):
                self._keep(question, question[0](*question[1:]))
        except Refused as refusal:
            self._keep(question, refusal)
        except Overrun:
            pass

    async def _work(self, question: Question) -> None:
        await asyncio.sleep(_TIME_TO_PAINT)
        try:
            self._try(question, _AFTER_PAINTING)
            if question not in self._answers:
                self._keep(question, await self._host.solve(question))
        except Refused as refusal:
            self._keep(question, refusal)
        except Exception:
            self._keep(
                question, Unsolved("These odds could not be worked out. You can still roll.")
            )
            raise
        self._working = None

    def _keep(self, question: Question, answer: object) -> None:
        self._answers[question] = answer
        if len(self._answers) > _KEPT:
            del self._answers[next(iter(self._answers))]


class Unsolved(Refused):
    """The odds are out of reach, which is no reason not to roll."""
