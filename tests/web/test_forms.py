"""What a form keeps and forgets as the fight moves on."""

from firefight.fight import Edit
from firefight.games.d6.scene import Scene
from firefight.web.games.d6 import strokes
from tests.headless import User, runs
from tests.random_play import sample_fight

TROOPER, GUNNER, REBEL, SMUGGLER = "c0", "c1", "c2", "c3"


def in_a_fight(test):
    @runs
    async def run():
        user = await User().go("#d6")
        user.app.do(lambda: user.app.act(Edit("Set up", sample_fight("d6"))))
        await user.do("set:attack.attacker", REBEL)
        await test(user)

    return run


def picked(user):
    """The attacker and the target, by name."""
    words = user.sees("form").words
    return [words[words.index(card) + 1] for card in ("Attacker", "Target")]


@in_a_fight
async def test_a_roll_ends_its_modifiers_but_cover_stays_with_the_target(user):
    await user.do("set:attack.target", GUNNER)
    await user.do(f"set:attack.cover.{GUNNER}.cover", "half")
    for name, value in (("extra", "2D"), ("modifier", "99"), (f"target.{GUNNER}.strength", "5D")):
        await user.do(f"set:attack.{name}", value)
    await user.do("Roll")
    assert "Must beat 15 + 4D cover dice. Damage 5D against 3D" in user.reads("odds")
    assert "extra dice" not in user.reads("odds")
    await user.do("set:attack.target", TROOPER)
    assert "Must beat 15." in user.reads("odds")


@in_a_fight
async def test_the_target_gives_way_when_the_attacker_is_on_its_side(user):
    await user.do("set:attack.target", GUNNER)
    await user.do("set:attack.attacker", SMUGGLER)
    assert picked(user) == ["Smuggler", "E-Web gunner"]
    await user.do("set:attack.attacker", TROOPER)
    assert picked(user) == ["Trooper", "Rebel"]


@in_a_fight
async def test_the_form_follows_the_turn(user):
    await user.do("side.Next turn")
    assert picked(user)[0] == "E-Web gunner"


@in_a_fight
async def test_two_deletions_can_both_be_undone(user):
    app = user.app
    first = app.table.id
    app.do(lambda: app.session.begin(app.fight._replace(name="Second")))
    await user.go("#d6/table")
    for key in [key for key in app.handlers if ".Delete " in key]:
        await user.do(key)
    assert not await app.session.shelf.heads()
    for key in [key for key in app.handlers if "shelf/" in key]:
        await user.do(key)
    assert (await app.session.shelf.open(first)).fight == sample_fight("d6")
    assert len(await app.session.shelf.heads()) == 2


def test_a_new_wall_ends_a_path():
    scene = Scene(walls=((2, 0),))
    path = strokes.read("0,0 1,0 2,0 3,0", scene)
    assert strokes.up_to_a_wall(path, scene) == ((0, 0), (1, 0))


@in_a_fight
async def test_a_stroke_called_off_by_a_second_finger_changes_nothing(user):
    await user.go("#d6/suppress")
    user.app.do(lambda: user.app.board.stroke(((1, 1), (2, 1)), True))
    await user.do("Roll")
    before, board = dict(user.app.draft), user.app.board
    board.stroke(((5, 5),), False)
    board.stroke((), True)
    assert user.app.draft == before
