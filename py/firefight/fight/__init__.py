"""A fight as a value, the one route that changes it, and how it is kept."""

from .action import Action, Done, Edit
from .equipment import held, replaced, top_up
from .model import Combatant, Count, Fight, Game, Size, new_id
from .report import Bar, Chart, Report
from .words import counted, listed, sentence, told_apart, whole_number

__all__ = [
    "Action",
    "Bar",
    "Chart",
    "Combatant",
    "Count",
    "Done",
    "Edit",
    "Fight",
    "Game",
    "Report",
    "Size",
    "counted",
    "held",
    "listed",
    "new_id",
    "replaced",
    "sentence",
    "told_apart",
    "top_up",
    "whole_number",
]
