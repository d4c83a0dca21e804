"""The games. Each is imported only when it is opened."""

from importlib import import_module

from ..fight.codec import Unreadable
from ..fight.model import AnyGame

TITLES = {
    "d6": "Star Wars D6",
    "exodus": "Exodus NDS",
    "aftermath": "Aftermath!",
    "equestria": "Fallout: Equestria",
}


def load(key: str) -> AnyGame:
    if key not in TITLES:
        raise Unreadable(f"It is for a game that this Firefight does not have: {key[:40]!r}.")
    game: AnyGame = import_module(f"{__name__}.{key}.game").GAME
    return game
