"""Guns: their modes, magazines and stoppages."""

from typing import Annotated, Literal, NamedTuple

from ...chance import Refused
from ...fight import Count, Size, top_up
from ...fight.model import Between

MOST_ROUNDS = 1000

Mode = Literal["AL", "BA", "FA"]
MODES: dict[Mode, str] = {"AL": "single rounds", "BA": "bursts", "FA": "full auto"}
Fire = Annotated[int, Between(1, 3)]


class Gun(NamedTuple):
    """`most_fire` caps Fire 1, 2 or 3 in AL: it is lower for a revolver or a manual action."""

    name: str = "Gun"
    modes: tuple[Mode, ...] = ("AL",)
    bdg: Size = 11
    burst: Size = 3
    most_fire: Fire = 3
    hair_trigger: bool = False
    magazine: Size = 7
    loaded: Count = 7
    carried: Count = 0
    fired: Count = 0
    stoppage: str = ""
    to_clear: Count = 0


def most_fire(gun: Gun, mode: Mode) -> int:
    return {"AL": gun.most_fire, "BA": 3, "FA": 1}[mode]


def spend(gun: Gun, rounds: int) -> Gun:
    rounds = min(rounds, gun.loaded)
    return gun._replace(loaded=gun.loaded - rounds, fired=gun.fired + rounds)


def reload(gun: Gun) -> Gun:
    rounds = top_up(gun.name, gun.loaded, gun.magazine, gun.carried)
    return gun._replace(loaded=gun.loaded + rounds, carried=gun.carried - rounds)


def work_on(gun: Gun) -> Gun:
    """One action toward clearing a dud or a jam."""
    if not gun.to_clear:
        raise Refused(f"The {gun.name} has nothing to clear.")
    return gun._replace(
        to_clear=gun.to_clear - 1, stoppage=gun.stoppage if gun.to_clear > 1 else ""
    )
