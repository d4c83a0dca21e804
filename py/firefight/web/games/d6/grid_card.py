"""The suppression grid with its tools."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import htpy as h

from ....fight import Edit
from ....games.d6.crossing import Move, hazards
from ....games.d6.difficulty import Cover
from ....games.d6.scene import LARGEST_GRID, Scene, Square, square_name
from ....games.d6.suppress import Suppress, risks_of
from ...board import Board, Fire
from ...form import Form, forget
from . import strokes
from .strokes import Squares

if TYPE_CHECKING:
    from ....games.d6.attack import D6Fight
    from ...app import App

_TOOLS = {
    "zone": (
        "Zone",
        "Tap or drag to paint the squares under fire. Start on a painted one to erase.",
    ),
    "path": (
        "Path",
        "Drag the mover's path, or tap its squares in turn. Tap its end to step back.",
    ),
    "route": ("Route", "Tap the start, then the goal. The safest way between them is drawn."),
    "wall": ("Wall", "Tap or drag to build walls. Start on a wall to erase."),
    "cover": ("Cover", "Tap or drag to give squares cover. Start on one to erase."),
}
_COVERS: dict[Cover, str] = {"quarter": "¼", "half": "½", "three-quarters": "¾"}
_KEYS = "Arrow keys move, Space uses the tool, Shift with an arrow drags, and + or - zooms."


class Marks(NamedTuple):
    """What has been drawn but not yet rolled."""

    zone: Squares
    path: Squares
    ends: Squares
    stroke: Callable[[Squares, bool], None]
    previews: bool
    beside: list[h.Node]
    """What belongs right under the grid, to be weighed while painting."""


def draw_card(app: "App", form: Form, firing: bool) -> Marks:
    scene: Scene = app.fight.scene
    zone, path, ends = (strokes.read(form.get(name), scene) for name in ("zone", "path", "ends"))
    zone, path, beside = zone if firing else (), strokes.up_to_a_wall(path, scene), list[h.Node]()
    tool = form.choice("tool", "Draw", {key: label for key, (label, _) in _TOOLS.items()}, "zone")
    cover = form.choice("ground", "How much cover", _COVERS, "half") if tool == "cover" else "half"
    prefix, draft = form.prefix, app.draft
    before = {
        prefix + name: draft.get(prefix + name) for name in ("zone", "path", "ends", "firing")
    }

    def stroke(squares: Squares, lifted: bool) -> None:
        app.redraft(before)
        changes: dict[str, Squares] = {}
        if not squares:
            return
        if tool == "zone":
            changes["zone"] = strokes.paint(zone, squares)
            draft[f"{prefix}firing"] = "yes"
        elif tool == "path":
            changes = {"path": strokes.trace(path, squares, scene), "ends": ()}
        elif tool == "route":
            changes = {"ends": strokes.mark_ends(ends, squares), "path": ()}
        elif lifted:
            after = (
                strokes.build_walls(scene, squares)
                if tool == "wall"
                else strokes.give_cover(scene, squares, cover)
            )
            app.act(
                Edit(
                    "Change the walls" if tool == "wall" else "Change the cover",
                    app.fight._replace(scene=after),
                )
            )
        draft.update({prefix + name: strokes.write(value) for name, value in changes.items()})

    canvas = h.canvas(
        "#grid",
        tabindex="0",
        role="application",
        aria_label="Suppression grid",
        aria_describedby="grid-keys",
    )
    shape = f"aspect-ratio:{scene.width + 0.4}/{scene.height + 0.4}"
    form.add(h.div(".board.wide", id="board", style=shape)[canvas], h.p("#grid-keys.unseen")[_KEYS])
    form.say(_TOOLS[tool][1])
    form.slot("squares")
    form.add(beside)
    with form.row():
        form.button("Clear zone", partial(form.setter("zone"), ""), "quiet", disabled=not zone)
        form.button(
            "Clear path",
            partial(forget, draft, f"{prefix}path", f"{prefix}ends"),
            "quiet",
            disabled=not path + ends,
        )
        for name, picture, factor in (("Zoom in", "closer", 1.5), ("Zoom out", "further", 1 / 1.5)):
            form.button(
                "", partial(app.host.zoom, factor), "quiet", picture=picture, name=name, once=False
            )
    _size(app, form, scene)
    return Marks(zone, path, ends, stroke, tool in ("wall", "cover"), beside)


def _size(app: "App", form: Form, scene: Scene) -> None:
    def change(title: str, after: Scene) -> None:
        if after != scene:
            app.act(Edit(title, app.fight._replace(scene=after)))
        forget(app.draft, size)

    with form.fold("Grid size", count=False), form.under("size"):
        size = form.prefix
        width = form.number("width", "Width, m", scene.width, 2, LARGEST_GRID)
        height = form.number("height", "Height, m", scene.height, 2, LARGEST_GRID)
        with form.row():
            form.button(
                "Resize",
                lambda: change("Resize the grid", strokes.resize(scene, width, height)),
                disabled=bool(form.errors),
            )
            form.button(
                "Remove walls and cover",
                partial(change, "Remove walls and cover", scene._replace(walls=(), cover=())),
                "quiet",
            )


def show(
    app: "App", marks: Marks, action: Suppress | None, move: Move | None, fight: "D6Fight"
) -> None:
    """Hand the canvas its picture. With no `action`, the painted squares have no rounds yet."""
    fire: dict[Square, Fire] = {}
    painted = set(marks.zone)
    if move:
        mover = fight.get(move.mover).sheet
        found = hazards(
            move, mover, (action or Suppress()).intended(fight), fight.scene, fight.settings
        )
        for square, risk in risks_of(mover.harm, found).items():
            rounds = "+".join([str(hazard.rounds) for hazard, _ in found[square]])
            fire[square] = Fire(rounds, str(risk), risk.value, square in painted)
    last, walked = app.table.to_undo, set(map(square_name, marks.path))
    app.board = Board(
        fight.scene.width,
        fight.scene.height,
        square_name,
        marks.stroke,
        frozenset(fight.scene.walls),
        {square: _COVERS.get(cover, "") for square, cover in fight.scene.cover},
        dict.fromkeys(painted, Fire("", "", 0, True)) | fire,
        marks.path,
        marks.ends,
        {name: hits for name, hits in (last.entry.figure if last else ()) if name in walked},
        marks.previews,
    )
