"""The D6 table settings."""

from ....games.d6.difficulty import RANGES
from ....games.d6.settings import MODES, PRESETS, Settings, with_preset
from ....games.d6.wild import WildOne
from ...form import Form
from .attack_form import MODE_NAMES

_WILD_ONES: dict[WildOne, str] = {
    "count": "Counts, with a complication",
    "drop": "Drops with the highest die",
    "off": "No Wild Die",
}


def edit(form: Form, now: Settings) -> Settings:
    with form.card("Preset"):
        matching = next(
            (name for name, one in PRESETS.items() if with_preset(now, one) == now), "Our own mix"
        )
        hint = "Each house-rule text has its own. It sets the six rulings below."
        name = form.choice(
            "preset", "House rules", dict.fromkeys([*PRESETS, matching]).keys(), matching, hint=hint
        )
        now = with_preset(now, PRESETS.get(name, now))
        now = now._replace(
            attacks=form.several(
                "attacks",
                "Attacks offered",
                MODE_NAMES,
                now.attacks,
                hint="Any attack works with either preset.",
                mark="text",
            )
            or MODES[:1],
            ties_hit=form.toggle(
                "ties",
                "An attack that ties hits",
                now.ties_hit,
                hint="On in the base game. The bursts text makes a tie a miss.",
                mark="text",
            ),
            cover_by_range=form.toggle(
                "cover",
                "Cover grows with range",
                now.cover_by_range,
                hint="On: 1D, 2D, 3D, doubled at medium and tripled at long. Off: 1D, 2D, 4D.",
                mark="base",
            ),
            wounded_mover_falls=form.toggle(
                "falls",
                "A wounded mover falls prone",
                now.wounded_mover_falls,
                hint="On, a wound ends a crossing. Off, they keep going, as in the bursts text.",
                mark="base",
            ),
            accuracy_damage=form.toggle(
                "accuracy",
                "Accuracy adds damage",
                now.accuracy_damage,
                hint="+2 per full 5 over the difficulty, up to +2 a damage die.",
                mark="text",
            ),
            stuns_in_pips=form.toggle(
                "pips",
                "Stuns count in pips",
                now.stuns_in_pips,
                hint="Each stun costs a pip, not a die.",
                mark="text",
            ),
        )
    with form.card("Rulings"):
        now = now._replace(
            wild_one=form.choice(
                "wild",
                "A 1 on the Wild Die",
                _WILD_ONES,
                now.wild_one,
                hint="Changes every skill, dodge, damage and resistance roll.",
                mark="base",
            ),
            dodge_replaces_range=form.toggle(
                "dodge",
                "A dodge replaces the range number",
                now.dodge_replaces_range,
                hint="As in the second edition. Off, it adds to it.",
                mark="base",
            ),
            levels=form.toggle(
                "levels",
                "Suppression in three dimensions",
                now.levels,
                hint="Zones have a level, and a mover meets only those on its own.",
                mark="text",
            ),
            full_auto_hit_dice=form.number(
                "hits",
                "Full auto hit dice",
                now.full_auto_hit_dice,
                1,
                10,
                hint="Rolled for the rounds that strike.",
                mark="ours",
            ),
        )
    with form.card("Range numbers"):
        a, b, c, d = (
            form.number(band, band.capitalize(), n)
            for band, n in zip(RANGES, now.range_numbers, strict=True)
        )
        form.say("The difficulty at each range, before cover and dodges.", "base")
    return now._replace(range_numbers=(a, b, c, d))
