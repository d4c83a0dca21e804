"""Adding independent numbers."""

import struct
from math import ceil
from typing import NamedTuple

from .distribution import Distribution
from .effort import check_time, remembered

_ONE = 2.0**63
_SLOT_BYTES = 16


class _Row(NamedTuple):
    """Weights side by side in one integer, so that one multiplication adds two distributions.

    Each is rounded up to a whole 2**-63, which keeps every possible outcome possible, and has a
    slot wide enough for a product.
    """

    low: int
    high: int
    slots: int


def add(
    first: Distribution[int], second: Distribution[int], cap: int | None = None
) -> Distribution[int]:
    """The sum of two independent numbers, which stops at any `cap`."""
    a, b = first.weights, second.weights
    if min(len(a), len(b)) > 4 and (row := _row(first)) and (other := _row(second)):
        highest = row.high + other.high
        total = _add_rows(row, other, highest if cap is None else min(highest, cap - 1))
    else:
        highest, total = max(a) + max(b), _add_pairs(a, b)
        if cap is not None and highest >= cap:
            total = {n: weight for n, weight in total.items() if n < cap}
    if cap is not None and highest >= cap:
        total[cap] = max(0.0, 1 - sum(total.values()))
    return Distribution(total)


@remembered(64)
def _row(numbers: Distribution[int]) -> _Row | None:
    """None if the outcomes are too scattered."""
    weights = numbers.weights
    low, high = min(weights), max(weights)
    if high - low > 4 * len(weights):
        return None
    units = [ceil(weights[n] * _ONE) or 1 if n in weights else 0 for n in range(low, high + 1)]
    return _Row(low, high, int.from_bytes(struct.pack("<" + "Q8x" * len(units), *units), "little"))


def _add_rows(first: _Row, second: _Row, last: int) -> dict[int, float]:
    check_time()
    low, high = first.low + second.low, first.high + second.high
    product = (first.slots * second.slots).to_bytes(_SLOT_BYTES * (high - low + 1), "little")
    slots = zip(range(low, last + 1), struct.iter_unpack("<QQ", product), strict=False)
    return {
        n: upper * 2.0**-62 + lower * 2.0**-126 for n, (lower, upper) in slots if upper or lower
    }


def _add_pairs(a: dict[int, float], b: dict[int, float]) -> dict[int, float]:
    if len(a) > len(b):
        a, b = b, a
    total: dict[int, float] = {}
    held = total.get
    for x, p in a.items():
        check_time()
        for y, q in b.items():
            total[x + y] = held(x + y, 0.0) + p * q
    return total
