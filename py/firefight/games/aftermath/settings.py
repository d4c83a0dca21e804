"""Every table of figures, so that a group can replace ours with its book's."""

from typing import Literal, NamedTuple

from ...fight import Count
from ...fight.lookup import Row, Rows
from .body import LOCATION_TABLE

Range = Literal["point blank", "short", "effective", "long", "extreme", "maximum"]
RANGES: tuple[Range, ...] = ("point blank", "short", "effective", "long", "extreme", "maximum")

NOTHING = "nothing"
ONE_POINT = "one point instead of the damage"
NOT_FOUND = "see your book"


class RangeRow(NamedTuple):
    bcs: int
    bdg_added: int = 0
    bdg_percent: int = 0


class Modifiers(NamedTuple):
    stance: int = 1
    braced: int = 1
    sighted: int = 1
    new_target: int = -2
    surprised: int = -2
    over_cover: int = -5
    to_the_side: int = -2
    to_the_rear: int = -4
    combat_move: int = -1
    walking: int = -2
    running: int = -4
    distraction: int = -1


class Barriers(NamedTuple):
    window: Count = 2
    interior_door: Count = 5
    car_door: Count = 25
    brick: Count = 60


class KnockBack(NamedTuple):
    """Each applies when BDG over mass is more than this."""

    ast: Count = 4
    cst: Count = 8
    knocked_down: Count = 12


class Settings(NamedTuple):
    recoil_over_whole_action: bool = False
    special_effects: bool = True
    fumbled_autofire: bool = True
    friend_hit_on: Count = 5
    ranges: tuple[RangeRow, RangeRow, RangeRow, RangeRow, RangeRow, RangeRow] = (
        RangeRow(1, 10),
        RangeRow(1),
        RangeRow(0),
        RangeRow(-1, 0, -10),
        RangeRow(-2, 0, -25),
        RangeRow(-5, 0, -50),
    )
    modifiers: Modifiers = Modifiers()
    barriers: Barriers = Barriers()
    knock_back: KnockBack = KnockBack()
    locations: Rows = LOCATION_TABLE
    effects: Rows = (
        Row(1, 20, NOTHING),
        Row(21, 30, "flesh wound"),
        Row(31, 45, ONE_POINT),
        Row(46, 65, "stopping"),
        Row(66, 100, NOT_FOUND),
    )
    critical_misses: Rows = (
        Row(1, 10, NOTHING),
        Row(11, 40, "dud, 1 action to clear"),
        Row(41, 70, "jam, 2 actions to clear"),
        Row(71, 85, "cook-off"),
        Row(86, 100, "chamber explosion"),
    )

    def at(self, band: Range) -> RangeRow:
        return self.ranges[RANGES.index(band)]
