"""Who is in the fight, and what a game must say to have one."""

import os
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from ..chance import Dice, Refused, Who

C = TypeVar("C")
S = TypeVar("S")
X = TypeVar("X")

MOST_COMBATANTS = 200
LONGEST_NAME = 60


class Between(NamedTuple):
    """Annotates an int with the range that a save may hold."""

    low: int
    high: int


Count = Annotated[int, Between(0, 10**9)]
Size = Annotated[int, Between(1, 10**9)]


def new_id() -> str:
    return os.urandom(6).hex()


class Combatant(NamedTuple, Generic[C]):
    id: str
    name: str
    sheet: C
    side: str = ""
    own_dice: bool = False

    @property
    def who(self) -> Who:
        return Who(self.name, self.own_dice)


class Fight(NamedTuple, Generic[C, S, X]):
    """`combatants` are in turn order. `scene` is the game's state that belongs to no one."""

    settings: S
    scene: X
    combatants: tuple[Combatant[C], ...] = ()
    name: str = "First fight"
    round: int = 1
    turn: str = ""

    def find(self, id: str) -> Combatant[C] | None:
        return next((one for one in self.combatants if one.id == id), None)

    def get(self, id: str) -> Combatant[C]:
        if found := self.find(id):
            return found
        raise Refused("That combatant is no longer in the fight. Pick another.")

    def put(self, *changed: Combatant[C]) -> "Fight[C, S, X]":
        """With these combatants in place of their old selves, and new ones at the end."""
        roster = {one.id: one for one in (*self.combatants, *changed)}
        return self._replace(combatants=tuple(roster.values()))

    def with_sheet(self, id: str, sheet: C) -> "Fight[C, S, X]":
        return self.put(self.get(id)._replace(sheet=sheet))

    def with_each(self, change: Callable[[C], C]) -> "Fight[C, S, X]":
        return self.put(*(one._replace(sheet=change(one.sheet)) for one in self.combatants))

    def without(self, ids: Iterable[str]) -> "Fight[C, S, X]":
        gone = set(ids)
        return self._replace(combatants=tuple(c for c in self.combatants if c.id not in gone))


AnyFight = Fight[Any, Any, Any]


class Game(NamedTuple, Generic[C, S, X]):
    """A game as the fight sees it. Every type is a NamedTuple of plain, saveable values."""

    key: str
    sheet: type[C]
    weapon: type
    settings: type[S]
    scene: type[X]
    actions: tuple[type, ...]
    """Every action that rolls or asks, so that one can be saved half done."""
    is_down: Callable[[C], bool]
    end_round: Callable[[Dice, Fight[C, S, X]], tuple[Fight[C, S, X], str]]
    """Runs before the round number goes up. It gives the fight, and any news in words."""
    carry_over: Callable[[C], C]
    """A sheet as it enters a new fight: wounds and ammunition stay, the round's state goes."""
    start_turn: Callable[[Fight[C, S, X]], Fight[C, S, X]] = lambda fight: fight
    initiative: Callable[[C], int] | None = None
    """Where the rules order turns: the highest goes next, and 0 has nothing left to do."""
    pass_turn: Callable[[C], tuple[C, str]] = lambda sheet: (sheet, "")
    """The sheet of someone who lets their turn go by, and what that costs them."""

    def new_fight(self, name: str = "First fight") -> Fight[C, S, X]:
        return Fight(self.settings(), self.scene(), name=name)


AnyGame = Game[Any, Any, Any]
