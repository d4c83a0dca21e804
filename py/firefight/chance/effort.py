"""What solving may cost: the caches that save work, and a limit on its time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import inf
from time import perf_counter
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_caches: list[Any] = []
_deadline = inf


class Overrun(Exception):
    """The odds took longer than `time_limit` allows. Finished sub-steps stay cached."""


def remembered(most: int) -> Callable[[F], F]:
    """Cache a pure function's last `most` results, until `forget`."""

    def decorate(function: F) -> F:
        _caches.append(lru_cache(most)(function))
        return cast(F, _caches[-1])

    return decorate


def forget() -> None:
    for cache in _caches:
        cache.cache_clear()


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    global _deadline
    _deadline = perf_counter() + seconds
    try:
        yield
    finally:
        _deadline = inf


def check_time() -> None:
    """Call this in any loop that can run long."""
    if perf_counter() > _deadline:
        raise Overrun
