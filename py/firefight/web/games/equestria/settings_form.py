"""The Fallout: Equestria table settings."""

from ....games.equestria.settings import ReloadPoints, Settings
from ...form import Form


def edit(form: Form, now: Settings) -> Settings:
    with form.card("Rulings"):
        now = now._replace(
            literal_dodge=form.toggle(
                "literal",
                "Read the dodge literally",
                now.literal_dodge,
                hint="On, the step reached is the MFD to hit, even if it is easier. "
                "Off, a poor dodge leaves MFD 1, and range and called shots add on top.",
                mark="ours",
            ),
            objects_add_dt=form.toggle(
                "objects",
                "Against gunfire, a blocking object adds its DT",
                now.objects_add_dt,
                hint="Off, it stops all the damage, as the text says.",
                mark="text",
            ),
            damage_per_wound=form.number(
                "wound",
                "Damage that makes a wound",
                now.damage_per_wound,
                1,
                100,
                mark="base",
                wide=True,
            ),
        )
    with form.card("What one action loads"):
        form.say("The text mentions this table and lacks it.", "base")
        now = now._replace(
            revolver_rounds=form.number("revolver", "Revolver, rounds", now.revolver_rounds, 1, 99),
            internal_percent=form.number(
                "internal", "Internal, % of capacity", now.internal_percent, 1, 100, by=5
            ),
            breech_die=form.number("die", "Breech: sides of its die", now.breech_die, 1, 100),
            breech_plus=form.number("plus", "Breech: added to the die", now.breech_plus, 0, 99),
        )
    with form.card("AP to reload in SATS"):
        form.say("We found only one source for these.", "base")
        labels = ("DTM", "DTM+5", "Revolver", "Internal", "Breech")
        points = (
            form.number(f"ap-{label}", label, n, by=5)
            for label, n in zip(labels, now.reload_points, strict=True)
        )
        return now._replace(reload_points=ReloadPoints(*points))
