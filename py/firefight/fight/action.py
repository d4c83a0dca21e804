"""The one route for change: an action and its answers give a new fight."""

from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple, Protocol

from ..chance import Answer, Dice, Phrase, Played, Refused, play
from .model import AnyFight, Combatant

OVERRULED = Phrase("", "The game master allowed this, although: {objection}")


class Done(NamedTuple):
    fight: AnyFight
    headline: str = ""
    figure: tuple[tuple[str, int], ...] = ()
    """Where the hits fell, for a screen that draws them."""


class Action(Protocol):
    """A frozen value that names combatants by id."""

    def title(self, fight: AnyFight, /) -> str: ...

    def objections(self, fight: AnyFight, /) -> Iterable[Refused]:
        """What only a rule forbids, and the game master may allow."""

    def run(self, dice: Dice, fight: AnyFight, /) -> Done:
        """Raises `Refused` for what cannot be done at all."""


class Edit(NamedTuple):
    """The game master's word: the fight is now this."""

    name: str
    after: AnyFight
    headline: str = ""

    def title(self, fight: AnyFight) -> str:
        return self.name

    def objections(self, fight: AnyFight) -> Iterable[Refused]:
        return ()

    def run(self, dice: Dice, fight: AnyFight) -> Done:
        return Done(self.after, self.headline)


class Attempt(NamedTuple):
    """An action with all that is needed to play it again.

    `guests` are combatants as a form shows them. One with a new id exists for this action only.
    One with a roster id stands in for that combatant, who keeps only what the action changes.
    """

    action: Action
    guests: tuple[Combatant[Any], ...] = ()
    type_all: bool = False
    overruled: bool = False
    answers: dict[str, Answer] = {}  # noqa: RUF012 - never changed in place
    sheets: tuple[tuple[str, ...], ...] = ()
    """The keys answered on each sheet so far, for going back."""

    def title(self, fight: AnyFight) -> str:
        return self.action.title(fight.put(*self.guests))

    def play(self, fight: AnyFight, random: Random | None = None) -> Played[Done]:
        return play(self._run, fight, answers=self.answers, type_all=self.type_all, random=random)

    def _run(self, dice: Dice, fight: AnyFight) -> Done:
        staged = fight.put(*self.guests)
        for objection in self.action.objections(staged):
            if not self.overruled:
                raise objection
            dice.note(OVERRULED, objection=str(objection))
        done = self.action.run(dice, staged)
        after = done.fight
        for guest in self.guests:
            if own := fight.find(guest.id):
                after = after.put(_keep_changes(own, guest, after.get(guest.id)))
            else:
                after = after.without([guest.id])
        return done._replace(fight=after)


def _keep_changes(own: Any, before: Any, after: Any) -> Any:
    """`own`, with whatever differs between `before` and `after`."""
    if before == after:
        return own
    versions = (own, before, after)
    if all(isinstance(v, tuple) for v in versions) and len(own) == len(before) == len(after):
        return getattr(after, "_make", tuple)(map(_keep_changes, *versions))
    return after
