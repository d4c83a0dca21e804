"""The MFD ladder. A step is a place on it, from 0 (easiest) to `CRITICAL_ONLY`."""

from typing import Annotated

from ...chance import Dice, Plain
from ...fight.model import Between

NAMES = ("2", "1½", "1", "¾", "½", "¼", "1/10", "critical only")
_TWENTIETHS = (40, 30, 20, 15, 10, 5, 2)

NORMAL, THREE_QUARTERS, HALF = 2, 3, 4
CRITICAL_ONLY = 7
FAILED = -1

Step = Annotated[int, Between(0, CRITICAL_ONLY)]

D100 = Plain(1, 100)
_CRITICAL, _ALWAYS_FAILS = 5, 96


def on_ladder(step: int) -> int:
    return max(0, min(CRITICAL_ONLY, step))


def target(base: int, step: int, flat: int = 0) -> int:
    """The highest roll that succeeds."""
    if (step := on_ladder(step)) == CRITICAL_ONLY:
        return _CRITICAL
    return max(_CRITICAL, min(_ALWAYS_FAILS - 1, base * _TWENTIETHS[step] // 20 + flat))


def is_critical(roll: int) -> bool:
    return roll <= _CRITICAL


def reached(roll: int, base: int, flat: int = 0) -> int:
    """The hardest step whose target the roll meets."""
    return next(
        (step for step in range(CRITICAL_ONLY, -1, -1) if roll <= target(base, step, flat)), FAILED
    )


def check(dice: Dice, label: str, by: str, base: int, step: int, flat: int = 0) -> bool:
    needed = target(base, step, flat)
    need = f"{needed} or less (MFD {NAMES[on_ladder(step)]})"
    return dice.roll(D100, label, lambda roll: roll <= needed, by=by, need=need)


def climb(dice: Dice, label: str, by: str, base: int, flat: int = 0, need: str = "") -> int:
    """Roll to reach as hard a step as possible."""
    need = need or "a low roll: " + ", ".join(
        f"{target(base, step, flat)} for {NAMES[step]}" for step in range(CRITICAL_ONLY)
    )
    return dice.roll(D100, label, lambda roll: reached(roll, base, flat), by=by, need=need)


def needed(step: int) -> str:
    return "only a critical" if step >= CRITICAL_ONLY else f"MFD {NAMES[step]}"


def name(step: int) -> str:
    return (
        "nothing"
        if step == FAILED
        else "a critical"
        if step >= CRITICAL_ONLY
        else f"MFD {NAMES[step]}"
    )
