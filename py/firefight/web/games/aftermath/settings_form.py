"""The Aftermath! table settings."""

from ....games.aftermath.body import check_locations
from ....games.aftermath.settings import RANGES, KnockBack, RangeRow, Settings
from ...editing import edit_numbers, edit_rows
from ...form import Form
from .attack_form import WHOLE_ACTION, WHOLE_ACTION_HINT


def edit(form: Form, now: Settings) -> Settings:
    with form.card("Rulings"):
        now = now._replace(
            recoil_over_whole_action=form.toggle(
                "recoil",
                WHOLE_ACTION,
                now.recoil_over_whole_action,
                hint=WHOLE_ACTION_HINT,
                mark="ours",
            ),
            special_effects=form.toggle(
                "special",
                "Missile special effects",
                now.special_effects,
                hint="Rolled once a burst, for its first round.",
                mark="base",
            ),
            fumbled_autofire=form.toggle(
                "fumble",
                "A critical miss in FA is a fumbled burst",
                now.fumbled_autofire,
                hint="Off, it uses the critical miss table.",
                mark="text",
            ),
            friend_hit_on=form.number(
                "friend",
                "A wasted round hits a friend on",
                now.friend_hit_on,
                0,
                20,
                hint="This or less, on d20.",
                mark="ours",
                wide=True,
            ),
        )
    with form.card("Tables rolled on d100"):
        now = now._replace(
            critical_misses=edit_rows(
                form,
                "misses",
                "Critical miss",
                now.critical_misses,
                "A row that says “2 actions” stops the gun for that long. "
                "We found no figures for cook-offs or explosions.",
                "base",
            ),
            effects=edit_rows(
                form,
                "effects",
                "Special effects",
                now.effects,
                "Fill in what we could not find. "
                "The app applies the one-point row, and shows the others.",
                "base",
            ),
            locations=edit_rows(
                form,
                "locations",
                "Hit locations",
                now.locations,
                "We repaired these weights to total 100.",
                "ours",
                check=check_locations,
            ),
        )
    with form.card("Figures"):
        form.say("From the base game, as far as we could confirm it.", "base")
        with form.fold("Ranges", count=False):
            a, b, c, d, e, f = (
                _range(form, band, row) for band, row in zip(RANGES, now.ranges, strict=True)
            )
        with form.fold("BCS modifiers", count=False):
            modifiers = edit_numbers(form, "modifier", now.modifiers, -20, 20)
        with form.fold("Barriers, in BDG", count=False):
            barriers = edit_numbers(form, "barrier", now.barriers, 0, 999)
        with form.fold("Knock back, BDG over mass", count=False):
            labels = ("AST when over", "CST when over", "Knocked down when over")
            limits = KnockBack(
                *(
                    form.number(label, label, n)
                    for label, n in zip(labels, now.knock_back, strict=True)
                )
            )
    return now._replace(
        ranges=(a, b, c, d, e, f), modifiers=modifiers, barriers=barriers, knock_back=limits
    )


def _range(form: Form, band: str, row: RangeRow) -> RangeRow:
    name = band.capitalize()
    with form.under(band):
        return RangeRow(
            form.number("bcs", f"{name}: BCS", row.bcs, -20, 20, wide=True),
            form.number("added", f"{name}: BDG added", row.bdg_added, -99, 99),
            form.number("percent", f"{name}: BDG change, %", row.bdg_percent, -100, 100, by=5),
        )
