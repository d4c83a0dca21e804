"""What a tap or a drag over the grid does with each tool."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from ....games.d6.difficulty import Cover
from ....games.d6.route import steps_from
from ....games.d6.scene import Scene, Square

Squares = tuple[Square, ...]

LONGEST_PATH = 1000


def write(squares: Sequence[Square]) -> str:
    return " ".join(f"{x},{y}" for x, y in squares)


def read(text: str, scene: Scene) -> Squares:
    """Squares that a smaller grid or a new wall has taken are left out."""
    walls = set(scene.walls)
    squares = ((int(x), int(y)) for x, y in re.findall(r"(\d{1,2}),(\d{1,2})", text))
    return tuple(
        s for s in squares if s[0] < scene.width and s[1] < scene.height and s not in walls
    )


def _line(start: Square, end: Square) -> Iterator[Square]:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down))
    for step in range(1, steps + 1):
        yield x + round(across * step / steps), y + round(down * step / steps)


def joined(stroke: Squares) -> Squares:
    """With the squares that a quick finger skipped."""
    return stroke[:1] + tuple(square for pair in pairwise(stroke) for square in _line(*pair))


def paint(held: Squares, stroke: Squares) -> Squares:
    """Add the stroke; or take it away, if it began on a square that was already painted."""
    squares = dict.fromkeys(joined(stroke))
    if stroke[0] in held:
        return tuple(square for square in held if square not in squares)
    return tuple(dict.fromkeys(held) | squares)


def trace(path: Squares, stroke: Squares, scene: Scene) -> Squares:
    """A drag draws a new path, unless it starts at the end of the old. A tap extends it."""
    walls = frozenset(scene.walls)
    if stroke[0] in walls and not path:
        return path
    if len(stroke) == 1 and path[-1:] == stroke:
        return path[:-1]
    extends = len(stroke) == 1 or path[-1:] == stroke[:1] or stroke[0] in walls
    walked = list(path if path and extends else stroke[:1])
    for square in joined((walked[-1], *stroke))[1:]:
        if walked[-2:-1] == [square]:
            walked.pop()
        elif square in steps_from(walked[-1], scene, walls):
            walked.append(square)
    return tuple(walked[:LONGEST_PATH])


def up_to_a_wall(path: Squares, scene: Scene) -> Squares:
    """As much of a path as can still be walked."""
    walls = frozenset(scene.walls)
    steps = takewhile(lambda step: step[1] in steps_from(step[0], scene, walls), pairwise(path))
    return (*path[:1], *(square for _, square in steps))


def mark_ends(ends: Squares, stroke: Squares) -> Squares:
    """Tap a start and then a goal, or drag from one to the other."""
    if len(stroke) > 1:
        return stroke[0], stroke[-1]
    return (*ends, *stroke) if len(ends) == 1 else stroke


def build_walls(scene: Scene, stroke: Squares) -> Scene:
    walls = paint(scene.walls, stroke)
    return scene._replace(walls=walls, cover=tuple(c for c in scene.cover if c[0] not in walls))


def give_cover(scene: Scene, stroke: Squares, cover: Cover) -> Scene:
    alike = tuple(square for square, held in scene.cover if held == cover)
    others = {square: held for square, held in scene.cover if held != cover}
    painted = others | {
        square: cover for square in paint(alike, stroke) if square not in scene.walls
    }
    return scene._replace(cover=tuple(painted.items()))


def resize(scene: Scene, width: int, height: int) -> Scene:
    def inside(square: Square) -> bool:
        return square[0] < width and square[1] < height

    cover = tuple(held for held in scene.cover if inside(held[0]))
    return scene._replace(
        width=width, height=height, walls=tuple(filter(inside, scene.walls)), cover=cover
    )
