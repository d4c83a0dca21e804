"""Building an attack's pool, with the reason for every die."""

from typing import NamedTuple

from ...chance import Mark
from ...fight import Count
from .dice import Counts
from .vehicles import NO_DEFENSE, Vehicle
from .weapons import Range, Weapon

DIFFICULTY: dict[Range, int] = {"engaged": 1, "short": 2, "medium": 2, "long": 3, "extreme": 4}
DIFFICULTY_NAMES = {1: "Easy", 2: "Average", 3: "Hard", 4: "Severe"}
MOST_MASSED_FIRE = 3


class Adjustments(NamedTuple):
    """What the game master adds by hand."""

    boon: Count = 0
    bane: Count = 0
    upgrade_ability: Count = 0
    upgrade_difficulty: Count = 0
    downgrade_ability: Count = 0
    downgrade_difficulty: Count = 0
    remove_bane: Count = 0


class Reason(NamedTuple):
    """Dice added, or taken away where a count is negative."""

    change: Counts
    why: str
    mark: Mark = "text"


def total(reasons: list[Reason]) -> Counts:
    return Counts(*map(sum, zip(*(reason.change for reason in reasons), strict=True)))


def skill_dice(characteristic: int, skill: int) -> Counts:
    return Counts(proficiency=min(characteristic, skill), ability=abs(characteristic - skill))


def _shift(eights: int, twelves: int, upgrades: int, downgrades: int) -> tuple[int, int]:
    """The change in d8s and d12s. An upgrade with no d8 left adds one."""
    small, large = eights, twelves
    for _ in range(upgrades):
        small, large = (small - 1, large + 1) if small else (1, large)
    back = min(large, downgrades)
    return small + back - eights, large - back - twelves


def build(
    skill: Reason,
    band: Range,
    attacker: Vehicle,
    weapon: Weapon,
    target: Vehicle | None,
    *,
    auto_fire: bool = False,
    earlier_attackers: int = 0,
    passed: int = 0,
    by_hand: Adjustments = Adjustments(),  # noqa: B008 - frozen
) -> list[Reason]:
    """In the order add, upgrade, downgrade, remove."""
    gap, difficulty = target.scale - attacker.scale if target else 0, DIFFICULTY[band]
    reasons = [
        skill,
        Reason(
            Counts(difficulty=difficulty),
            f"{band.capitalize()} range is {DIFFICULTY_NAMES[difficulty]}",
        ),
        Reason(Counts(difficulty=int(auto_fire)), "Auto-Fire", "ours"),
        Reason(
            Counts(boon=min(MOST_MASSED_FIRE, earlier_attackers) if gap > 0 else 0), "Massed Fire"
        ),
        Reason(Counts(boon=passed), "Passed on by an earlier attack, for one shot"),
        Reason(Counts(bane=attacker.owed_bane_dice), "Banes on the last attack, for one shot"),
        Reason(Counts(bane=-gap if gap <= -2 else 0), f"The target is {-gap} Scale smaller"),
        Reason(Counts(boon=by_hand.boon, bane=by_hand.bane), "Added by hand", ""),
    ]
    if target:
        screen = max((screen.bane_dice for screen in target.screens_against(weapon)), default=0)
        reasons.append(
            Reason(Counts(bane=0 if target.suffers(NO_DEFENSE) else target.defense), "Defense")
        )
        reasons.append(Reason(Counts(bane=screen), f"A screen against {weapon.type}"))
    pool = total(reasons)
    ability, proficiency = _shift(
        pool.ability, pool.proficiency, by_hand.upgrade_ability, by_hand.downgrade_ability
    )
    harder, challenge = _shift(
        pool.difficulty, pool.challenge, by_hand.upgrade_difficulty, by_hand.downgrade_difficulty
    )
    by_hand_removed = min(pool.bane, by_hand.remove_bane)
    removed = min(pool.bane - by_hand_removed, gap if gap >= 2 else 0)
    reasons += [
        Reason(
            Counts(proficiency, ability, 0, challenge, harder), "Upgrades and downgrades", "ours"
        ),
        Reason(Counts(bane=-by_hand_removed), "Removed by hand", ""),
        Reason(Counts(bane=-removed), f"The target is {gap} Scale larger"),
    ]
    return [reason for reason in reasons if any(reason.change) or reason is skill]
