"""The ground under suppressive fire: walls, cover and zones, in one-metre squares."""

from collections.abc import Collection
from typing import Annotated, NamedTuple

from ...fight import Count, Size
from ...fight.model import Between
from .characters import Damage
from .codes import NONE, Code
from .difficulty import Cover, Range

LARGEST_GRID = 60

Square = tuple[int, int]
"""Column and row from 0. A zone laid without the grid has a row of its own, below 0."""

Side = Annotated[int, Between(2, LARGEST_GRID)]


class Firer(NamedTuple):
    id: str
    rounds: Size
    weapon: Count = 0


class Barrage(NamedTuple):
    """An order to suppress. `leftover` is the place in `squares` that takes the odd rounds."""

    firers: tuple[Firer, ...]
    squares: tuple[Square, ...]
    leftover: Count = 0
    level: int = 0
    skip_roll: bool = True
    range: Range = "short"
    size_bonus: Code = NONE
    commander: str = ""
    command_difficulty: int = 10
    on_stun: bool = False


class Zone(NamedTuple):
    """Each square's rounds, in the order of its barrage's squares."""

    rounds: tuple[Count, ...]
    damage: Damage
    firer: str
    firer_name: str = ""


class Laid(NamedTuple):
    """A barrage that was fired. It stays when it lapses, so that one tap can fire it again."""

    barrage: Barrage
    zones: tuple[Zone, ...]
    name: str
    round: Size
    live: bool = True


class Scene(NamedTuple):
    width: Side = 8
    height: Side = 6
    walls: tuple[Square, ...] = ()
    cover: tuple[tuple[Square, Cover], ...] = ()
    laid: tuple[Laid, ...] = ()


def lapse(scene: Scene, before_round: int, firers: Collection[str]) -> Scene:
    """End the zones that these firers laid in earlier rounds."""
    laid = tuple(
        one._replace(live=False)
        if one.round < before_round and any(firer.id in firers for firer in one.barrage.firers)
        else one
        for one in scene.laid
    )
    return scene._replace(laid=laid)


def square_name(square: Square) -> str:
    """As on a chessboard, from A1 at the top left."""
    column, row = square
    if row < 0:
        return f"square {column + 1}"
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    return f"{letters[column // 26 - 1] if column >= 26 else ''}{letters[column % 26]}{row + 1}"
