"""Drawing a decision that falls between rolls."""

from collections.abc import Callable
from contextlib import suppress

import htpy as h

from ...chance import Allotment, Choice, Refused
from ...chance.decisions import Decision
from ...fight import whole_number
from .. import widgets
from ..form import Form
from ..widgets import Badge, Pick, badges


def in_one_tap(form: Form, choice: Choice, take: Callable[[int], None]) -> None:
    form.add(h.p(".wide")[h.b[choice.question]])
    key = form.on("option", lambda place: take(int(place)), once=True)
    (usual,) = choice.default
    for place in dict.fromkeys([usual, *range(len(choice.options))]):
        form.add(widgets.option(key, str(place), *choice.options[place], primary=place == usual))


def decide(form: Form, decision: Decision) -> tuple[int, ...]:
    if isinstance(decision, Choice):
        options = {place: Pick(*option) for place, option in enumerate(decision.options)}
        return (form.choice("option", decision.question, options, decision.default[0]),)
    usual = decision.around(_settled(form, decision))
    form.add(
        h.h3(".wide")[decision.question], decision.purses and h.p(".wide")[_purses(decision, usual)]
    )
    taken = tuple(
        int(form.toggle(offer.label, offer.label, bool(n), hint=offer.detail))
        if offer.most == 1
        else form.number(offer.label, offer.label, n, 0, offer.most, hint=offer.detail, wide=True)
        for offer, n in zip(decision.offers, usual, strict=True)
    )
    form.slot("fault")
    try:
        decision.describe(taken)
    except Refused as refusal:
        form.errors[f"{form.prefix}fault"] = str(refusal)
    return taken


def _settled(form: Form, decision: Allotment) -> dict[int, int]:
    """The offers that the user has touched. The others give way to them."""
    settled = {}
    for place, offer in enumerate(decision.offers):
        if (typed := form.draft.get(form.prefix + offer.label)) is not None:
            with suppress(Refused):
                settled[place] = (
                    int(bool(typed)) if offer.most == 1 else whole_number(typed, 0, offer.most)
                )
    return settled


def _purses(decision: Allotment, taken: tuple[int, ...]) -> h.Node:
    left = decision.left(taken)
    return badges(
        tuple(
            Badge(f"{purse}: {held - left[purse]} of {held} spent", 3 if left[purse] < 0 else 1)
            for purse, held in decision.purses
        )
    )
