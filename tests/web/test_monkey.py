"""Seeded random taps and typing through every screen."""

import asyncio
import os
from random import Random

import pytest

from firefight.fight import Combatant, roster
from firefight.games import TITLES
from firefight.web import solver
from tests.headless import User

TYPED = [
    "",
    "0",
    "1",
    "2",
    "3",
    "5",
    "12",
    "30",
    "-2",
    "4D+2",
    "9d",
    "99999",
    "x",
    "<b>",
    "3 4 6",
    "2d8",
    "\uff14",
]
SEEDS = range(int(os.environ.get("FIREFIGHT_SEEDS", "2")))


async def monkey(game, seed):
    random, user = Random(f"{game} {seed}"), await User().go(f"#{game}")
    app = user.app
    for name, (side, sheet) in app.screens.presets.items() if seed % 4 != 1 else ():
        app.act(roster.add(app.fight, Combatant("", name, sheet, side, random.random() < 0.3)))
    app.refresh()
    for _ in range(350):
        app.table.random = random
        controls, dice = user.sees(), random.random()
        assert len(set(controls.ids)) == len(controls.ids)
        buttons = [b for b in controls.buttons if not b[0].startswith("step:") or dice < 0.2]
        choices = [choice for choice in controls.choices if choice[0] != "set:game"]
        main = [b for b in buttons if b[0] == "Roll" or "App rolls" in b[0] or "Allow" in b[0]]
        if dice < 0.06 and controls.links:
            await user.go(random.choice([*controls.links, f"#{game}", f"#{game}"]))
        elif dice < 0.16 and controls.boxes:
            box = random.choice(controls.boxes)
            await user.do(box, random.choice(TYPED))
            if "error" in app.host.panels["form"] + app.host.panels["sheet"]:
                app.do(lambda box=box: app.draft.pop(box.removeprefix("set:"), None))
        elif dice < 0.4 and choices:
            await user.do(*random.choice(choices))
        elif dice < 0.55 and app.board:
            stroke = tuple(
                (random.randrange(app.board.width), random.randrange(app.board.height))
                for _ in range(random.randint(1, 2))
            )
            app.do(lambda stroke=stroke: app.board.stroke(stroke, True))
        else:
            await user.do(*random.choice(main if main and dice > 0.8 else buttons))
    await user.settle()
    again = await User(app.host.device).go(f"#{game}")
    assert not again.app.session.unreadable
    assert (again.app.fight, again.app.draft) == (app.fight, app.draft)
    assert bool(again.app.table.waiting) == bool(app.table.waiting)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", TITLES)
def test_no_error_and_no_lost_fight(game, seed, monkeypatch):
    async def give_up(host, question):
        raise solver.Unsolved("Too slow for a quick test.")

    monkeypatch.setattr("firefight.web.host.Host.solve", give_up)
    monkeypatch.setattr(solver, "_TIME_TO_PAINT", 0)
    asyncio.run(monkey(game, seed))
