"""An action's phases, with each shot's recoil and chance, before anything is rolled."""

import htpy as h

from ....fight import counted
from ....games.aftermath.attack import Attack
from ....games.aftermath.attack_odds import chance_to_hit
from ....games.aftermath.characters import action_phases
from ....games.aftermath.injury import AftermathFight

_MOST_EMPTY = 7


def draw(attack: Attack, fight: AftermathFight) -> h.Node:
    sheet, fired = fight.get(attack.order.shooter).sheet, attack.held(fight).shots
    pca, shots = sheet.derived.pca, dict[int, list[h.Node]]()
    for number, pull in enumerate(attack.pulls(fight)):
        shot, bcs = pull.shot, pull.bcs - pull.shot.recoil
        chance = (
            "Fired"
            if number < fired
            else str(chance_to_hit(pull))
            if attack.order.target
            else f"BCS {bcs}"
        )
        about = (
            counted(shot.rounds, "round"),
            f"recoil {shot.recoil}",
            f"BCS {bcs}" if bcs > 0 else "cannot hit",
        )
        shots.setdefault(shot.phase, []).append(
            h.span(class_=["shot", {"fired": number < fired}])[
                h.b[chance], ([" ", h.small[words]] for words in about)
            ]
        )
    shown = range(1, pca + 1) if pca <= _MOST_EMPTY else sorted({1, *shots, pca})
    spans = action_phases(sheet)[sheet.actions_used - attack.resumes :]
    in_turn = dict(enumerate(spans[0], 1)) if spans else {}
    cells = (
        h.li[
            h.span[f"Phase {phase}"],
            " ",
            phase in in_turn and h.small[f"turn phase {in_turn[phase]}"],
            " ",
            shots.get(phase),
        ]
        for phase in shown
    )
    return h.ol(".timeline.wide", aria_label="Timeline")[cells]
