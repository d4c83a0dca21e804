"""What a roll's Boons, Breakthroughs, Banes and Calamities can buy."""

from typing import NamedTuple

from ...chance import Allotment, Offer
from ...fight import counted
from .dice import Symbols
from .weapons import Fault

EXTRA_HIT = "One more hit"
CRITICAL = "Critical Hit"
BREAKTHROUGH_CRITICAL = "Critical Hit by Breakthrough"
CHOOSE = "Choose a Critical Hit's system"
READY = "Ready the weapon at once"
PASS = "Pass on a Boon Die"
EXTRA_HEAT = "1 extra Heat"
BANE_DIE = "A Bane Die on the next attack"
FAULTS: dict[str, Fault] = {
    "The weapon jams": "jammed",
    "The weapon overheats": "overheated",
    "The weapon runs dry": "run dry",
}

UNCAPPED = 99


class Qualities(NamedTuple):
    """What this attack can spend on. Ordnance that comes round again is not `from_weapon`."""

    extra_hits: int = 0
    crit: int = 0
    criticals_first: bool = False
    triggers: tuple[str, ...] = ()
    slow: bool = False
    from_weapon: bool = True


def usual_spend(boons: int, breakthrough: bool, can: Qualities, damaging: bool) -> tuple[int, int]:
    """The extra hits and the Critical Hits that Boons go to, unless the gunner says otherwise."""
    crit = can.crit if damaging else 0
    first = int(bool(can.criticals_first and crit and boons >= crit and not breakthrough))
    boons -= first * crit
    hits = min(can.extra_hits, boons // 2)
    return hits, first + ((boons - 2 * hits) // crit if crit else 0)


def spending(
    question: str, rolled: Symbols, can: Qualities, hit: bool, damaging: bool, disabled: bool
) -> Allotment:
    """Exactly what the roll affords, with a sensible spend as the default."""
    boons, banes, breakthroughs = max(0, rolled.boons), max(0, -rolled.boons), rolled.breakthroughs
    damaging = hit and damaging
    hits, criticals = usual_spend(boons, bool(breakthroughs), can, damaging) if hit else (0, 0)
    left = boons - 2 * hits - criticals * can.crit
    ready = int(can.slow and left >= 2)

    def offer(
        label: str, purse: str, cost: int, most: int, default: int = 0, needs: tuple[str, ...] = ()
    ) -> Offer:
        price = counted(cost, purse.removesuffix("s").replace("ie", "y"), purse)
        price += "; past one a hit, each adds 10 to the roll" * (label == CRITICAL)
        return Offer(
            label, min(most, purses[purse] // max(1, cost)), default, purse, cost, price, needs
        )

    purses = {
        "Boons": boons,
        "Breakthroughs": breakthroughs,
        "Banes": banes,
        "Calamities": rolled.calamities,
    }
    crit_by_boons = damaging and 0 < can.crit <= boons
    can_choose = (hit and disabled) or crit_by_boons or (damaging and breakthroughs > 1)
    faults = FAULTS if can.from_weapon else {}
    offers = [
        offer(EXTRA_HIT, "Boons", 2, can.extra_hits * hit, hits),
        offer(CRITICAL, "Boons", can.crit, UNCAPPED * crit_by_boons, criticals),
        *(offer(f"Trigger {quality}", "Boons", 2, hit) for quality in can.triggers),
        offer(READY, "Boons", 2, can.slow, ready),
        offer(PASS, "Boons", 1, UNCAPPED, left - 2 * ready),
        offer(BREAKTHROUGH_CRITICAL, "Breakthroughs", 1, UNCAPPED * damaging, breakthroughs),
        offer(
            CHOOSE,
            "Breakthroughs",
            1,
            UNCAPPED * can_choose,
            0,
            () if disabled else (CRITICAL, BREAKTHROUGH_CRITICAL),
        ),
        offer(EXTRA_HEAT, "Banes", 2, UNCAPPED * can.from_weapon),
        offer(BANE_DIE, "Banes", 2, UNCAPPED, banes // 2),
        *(offer(fault, "Calamities", 1, 1, int(not place)) for place, fault in enumerate(faults)),
    ]
    offered = tuple(offer for offer in offers if offer.most)
    used = {offer.purse for offer in offered}
    return Allotment(question, offered, tuple(item for item in purses.items() if item[0] in used))
