"""Write a rule once; `play` it with rolled or typed dice, or ask for its exact `odds`."""

from .decisions import Allotment, Choice, Offer, Option
from .dice import Dice, Mark, Phrase, Roll, Who
from .distribution import Chance, Distribution
from .odds import odds
from .play import Answer, Asked, Noted, Played, Rolled, Undecided, play
from .pools import Die, Plain, Pool
from .refusal import Refused

__all__ = [
    "Allotment",
    "Answer",
    "Asked",
    "Chance",
    "Choice",
    "Dice",
    "Die",
    "Distribution",
    "Mark",
    "Noted",
    "Offer",
    "Option",
    "Phrase",
    "Plain",
    "Played",
    "Pool",
    "Refused",
    "Roll",
    "Rolled",
    "Undecided",
    "Who",
    "odds",
    "play",
]
