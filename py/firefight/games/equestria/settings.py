"""The rulings and figures that a table can change."""

from typing import Annotated, NamedTuple

from ...fight import Count, Size
from ...fight.model import Between


class ReloadPoints(NamedTuple):
    """The AP that each kind of reload costs in SATS."""

    dtm: Count = 10
    dtm_plus_5: Count = 15
    revolver: Count = 20
    internal: Count = 20
    breech: Count = 25


class Settings(NamedTuple):
    reload_points: ReloadPoints = ReloadPoints()
    revolver_rounds: Size = 2
    internal_percent: Size = 50
    breech_die: Annotated[int, Between(1, 100)] = 4
    breech_plus: Count = 1
    damage_per_wound: Size = 10
    objects_add_dt: bool = False
    literal_dodge: bool = False
