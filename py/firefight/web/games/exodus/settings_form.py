"""The Exodus table settings."""

from functools import partial

from ....games.exodus.dice import KINDS, SIDES, Faces, read_faces
from ....games.exodus.settings import Settings
from ...editing import edit_rows
from ...form import Form


def edit(form: Form, now: Settings) -> Settings:
    with form.card("Rulings"):
        hint = "On, a screen that names its type reduces a weapon that deals only System Damage."
        screens = form.toggle(
            "screens",
            "Screens reduce System Damage",
            now.screens_reduce_system,
            hint=hint,
            mark="ours",
        )
    with form.card("Die faces"):
        form.say(
            "These stand in for Exodus's own. S is a Success, A a Boon, F a Failure, T a Bane, X a "
            "Breakthrough, D a Calamity, and - a blank.",
            "ours",
        )
        faces = Faces(
            *(
                form.parsed(
                    kind, f"{kind} d{SIDES[kind]}", shown, partial(read_faces, kind=kind), wide=True
                )
                for kind, shown in zip(KINDS, now.faces, strict=True)
            )
        )
    with form.card("Critical Hits"):
        hint = (
            "A stand-in. The app applies rows worded as these are, and notes any others on the "
            "vehicle."
        )
        table = edit_rows(
            form, "criticals", "Modified d100", now.critical_hits, hint, "ours", highest=None
        )
    return Settings(faces, screens, table)
