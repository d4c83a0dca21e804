"""What every game does with the weapons that someone carries."""

from typing import TypeVar

from ..chance import Refused

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def held(weapons: tuple[T, ...], index: int) -> T:
    if not 0 <= index < len(weapons):
        raise Refused("They have no weapon. Add one in the roster.", "weapon")
    return weapons[index]


def top_up(name: str, loaded: int, capacity: int, carried: int) -> int:
    """How many rounds a reload moves into a weapon."""
    if loaded >= capacity:
        raise Refused(f"The {name} is already full.")
    if not carried:
        raise Refused(f"No spare ammunition is carried for the {name}. Edit it to add some.")
    return min(capacity - loaded, carried)
