"""The MFD ladder: each step's target, and what moved the attack along it."""

import htpy as h

from ....games.equestria import aim, mfd
from ....games.equestria.aim import Sighting
from ....games.equestria.defences import Guard
from ... import widgets


def draw(sighting: Sighting, guard: Guard) -> h.Node:
    moves, flat = aim.moves(sighting, guard.dodge), aim.flat_modifier(sighting, guard)
    passed = {move.step for move in moves}
    rungs = (
        h.li(class_={"passed": step in passed}, aria_current=step == moves[-1].step and "step")[
            h.small["crit" if step == mfd.CRITICAL_ONLY else name],
            " ",
            h.b[mfd.target(sighting.base, step, flat)],
        ]
        for step, name in enumerate(mfd.NAMES)
    )
    reasons: list[h.Node] = [
        h.li[f"{why}: ", h.b[mfd.needed(step)], " ", widgets.mark(mark)]
        for why, step, mark in moves
    ]
    if flat:
        reasons.append(
            h.li["Concealment and other modifiers: ", h.b[f"{flat:+}"], " on every target"]
        )
    return [
        h.ol(".ladder.wide", aria_label="MFD ladder, with the roll needed at each step")[rungs],
        h.ul(".moves.wide")[reasons],
    ]
