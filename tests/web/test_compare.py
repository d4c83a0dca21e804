"""A comparison row is the odds of the form that it opens, and looking changes nothing."""

import asyncio
import re
from random import Random

import pytest

from firefight.fight import Edit
from firefight.games import TITLES
from firefight.games.d6.settings import MODES
from tests.headless import Controls, User
from tests.random_play import sample_fight


async def compare(game, seed):
    random, user = Random(seed), await User().go(f"#{game}")
    app = user.app
    if seed:
        fight = sample_fight(game)
        fight = (
            fight._replace(settings=fight.settings._replace(attacks=MODES))
            if game == "d6"
            else fight
        )
        app.do(lambda: app.act(Edit("Set up", fight)))
        await user.do("set:attack.attacker", random.choice(fight.combatants).id)
    situational = [
        c
        for c in user.sees("form").choices
        if re.search("target$|range|cover|aim", c[0]) and c[1] not in ("unknown", "extreme", "long")
    ]
    await user.do(*random.choice(situational))
    before = app.fight, app.table.done
    await user.do("compare.open-ways")
    rows = re.findall(r'<button[^>]*data-do="way".*?</button>', app.host.panels["odds"])
    assert rows
    assert sum("Best" in row for row in rows) == sum("Most economical" in row for row in rows) == 1
    draft = dict(app.draft)
    for row in rows:
        app.draft.clear()
        app.draft.update(draft)
        app.draw()
        await user.do(*Controls(row).buttons[0])
        report = app.held["odds"]
        assert re.search(
            rf"Hit {re.escape(str(report.hit))} \D+ {re.escape(str(report.down))}$",
            "".join(Controls(row).words),
        )
    assert (app.fight, app.table.done) == before


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", TITLES)
def test_a_row_equals_the_form_it_opens(game, seed):
    asyncio.run(compare(game, seed))
