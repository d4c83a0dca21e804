"""One attack roll, and how many rounds of it strike."""

from typing import NamedTuple

from ...chance import Dice, Plain, Roll
from . import wording as say
from .codes import NONE, Code
from .difficulty import Difficulty
from .settings import Mode
from .wild import Throw, WildOne
from .wounds import accuracy_bonus

_BURST_HITS = {2: (1, 1, 1, 2, 2, 2), 3: (1, 1, 2, 2, 3, 3), 4: (1, 1, 2, 2, 3, 4)}


class Shot(NamedTuple):
    """`accurate_to` is the listed damage that caps the accuracy bonus; 0D for no bonus."""

    pool: Code
    difficulty: Difficulty
    mode: Mode = "single"
    rounds: int = 1
    wild_one: WildOne = "count"
    ties_hit: bool = False
    hit_dice: int = 1
    accurate_to: Code = NONE


class Strike(NamedTuple):
    hits: int = 0
    bonus: int = 0


def shoot(dice: Dice, shot: Shot) -> Strike:
    needed = 0 if shot.ties_hit else 1
    grazes = shot.mode == "burst" and shot.rounds == 4

    def read(margin: int) -> int:
        """Every margin that plays alike comes out as one."""
        if margin < needed:
            return margin if margin == 0 or (grazes and margin == -1) else -2
        return max(needed, accuracy_bonus(shot.accurate_to, margin) // 2 * 5)

    margin = dice.margin(
        "attack",
        Roll(Throw(shot.pool, shot.wild_one), "attack", "attacker"),
        shot.difficulty.rolls(shot.wild_one),
        read,
        number=shot.difficulty.number,
        succeeds_at=-1 if grazes else needed,
    )
    if margin < needed:
        if grazes and margin >= -1:
            dice.note(say.GRAZE)
            return Strike(1)
        if margin == 0:
            dice.note(say.TIE_MISSES)
        dice.note(say.MISS)
        return Strike()
    dice.note(say.HIT)
    if bonus := accuracy_bonus(shot.accurate_to, margin):
        dice.note(say.ACCURACY, margin=f"{margin} or more", bonus=bonus)
    return Strike(dice.step(rounds_that_strike, shot.mode, shot.rounds, shot.hit_dice), bonus)


def rounds_that_strike(dice: Dice, mode: Mode, rounds: int, hit_dice: int) -> int:
    label = "rounds that strike"
    if mode == "burst":
        hits = dice.roll(
            Plain(1, 6), label, lambda face: _BURST_HITS[rounds][face - 1], by="attacker"
        )
        dice.note(say.BURST_HITS, size=rounds, hits=hits)
    elif mode == "full auto":
        hits = dice.roll(Plain(hit_dice, 6), label, lambda n: max(1, min(n, rounds)), by="attacker")
        dice.note(say.FULL_AUTO_HITS, hits=hits)
    elif mode == "repeater burst":
        hits = dice.roll(Plain(1, 6), label, by="attacker")
        dice.note(say.REPEATER_HITS, hits=hits)
    else:
        hits = 1
    return hits
