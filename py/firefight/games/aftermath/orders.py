"""What a shooter declares for one fire action, and the BCS that comes of it."""

from typing import Literal, NamedTuple

from ...chance import Mark
from ...fight import Count, Size
from .guns import Fire, Mode
from .settings import Range, Settings

Aid = Literal["stance", "braced", "sighted", "new_target", "surprised", "over_cover"]
Facing = Literal["ahead", "to_the_side", "to_the_rear"]
Movement = Literal["still", "combat_move", "walking", "running"]
Pace = Literal["still", "walking", "running"]
Barrier = Literal["none", "window", "interior_door", "car_door", "brick"]

CDA_TIMES: dict[Pace, int] = {"still": 1, "walking": 2, "running": 3}


class Order(NamedTuple):
    """No `target` is a target unknown. `rounds` is for FA only.

    `friends` are those whom a fumbled burst might endanger.
    """

    shooter: str
    target: str
    weapon: Count = 0
    mode: Mode = "AL"
    fire: Fire = 3
    rounds: Size = 1
    range: Range = "effective"
    conditions: tuple[Aid, ...] = ()
    facing: Facing = "ahead"
    moving: Movement = "still"
    target_moving: Pace = "still"
    distractions: Count = 0
    other: int = 0
    barrier: Barrier = "none"
    friends: tuple[str, ...] = ()
    ask: bool = True
    """Whether to offer to stop after each shot."""


class Term(NamedTuple):
    amount: int
    name: str
    mark: Mark = "base"


def bcs_terms(order: Order, skill: int, target_cda: int, settings: Settings) -> list[Term]:
    """Everything but recoil."""
    worth = settings.modifiers._asdict()
    named = (name for name in (*order.conditions, order.facing, order.moving) if name in worth)
    terms = [
        Term(settings.at(order.range).bcs, f"{order.range} range"),
        *(Term(worth[name], name.replace("_", " ")) for name in named),
        Term(order.distractions * worth["distraction"], "distractions and restrictions"),
        Term(
            -target_cda * CDA_TIMES[order.target_moving], f"the target's CDA, {order.target_moving}"
        ),
        Term(order.other, "other modifiers", ""),
    ]
    return [Term(skill // 5, f"skill {skill}"), *(term for term in terms if term.amount)]
