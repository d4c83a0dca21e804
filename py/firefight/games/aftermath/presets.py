"""Sample guns and people."""

from .body import LOCATIONS, REGIONS
from .characters import Character
from .guns import Gun, Mode

UNCONFIRMED_BDG = {5: "9 mm", 11: ".45 ACP", 20: "5.56 mm", 27: "7.62 NATO"}
"""Figures that we could not confirm, with the cartridge that each is our ruling for."""


def _gun(name: str, bdg: int, magazine: int, *modes: Mode, most_fire: int = 3) -> Gun:
    return Gun(
        name,
        modes,
        bdg,
        most_fire=most_fire,
        magazine=magazine,
        loaded=magazine,
        carried=3 * magazine,
    )


SUBMACHINE_GUN = _gun("9 mm SMG", 5, 30, "AL", "BA", "FA")
ASSAULT_RIFLE = _gun("5.56 mm rifle", 20, 30, "AL", "BA", "FA")
PISTOL = _gun(".45 ACP pistol", 11, 7, "AL")
SHOTGUN = _gun("12 gauge buckshot", 32, 5, "AL", most_fire=2)

GUNS = (
    _gun(".22 LR rifle", 4, 10, "AL"),
    SUBMACHINE_GUN,
    PISTOL,
    _gun(".30 Carbine", 12, 30, "AL", "FA"),
    ASSAULT_RIFLE,
    _gun(".243 rifle", 21, 5, "AL", most_fire=1),
    _gun(".30-06 rifle", 26, 8, "AL"),
    _gun("7.62 NATO rifle", 27, 20, "AL", "FA"),
    SHOTGUN,
    _gun("12 gauge slug", 24, 5, "AL", most_fire=2),
)


def _armour(torso: int, head: int, elsewhere: int) -> tuple[int, ...]:
    return tuple(
        torso if n in REGIONS["Torso"] else head if n == 0 else elsewhere
        for n in range(len(LOCATIONS))
    )


PEOPLE = {
    "Survivor": ("Survivors", Character(70, armour=_armour(2, 0, 1), weapons=(SUBMACHINE_GUN,))),
    "Soldier": (
        "Survivors",
        Character(
            80, 22, 20, 24, 20, 16, 2, armour=_armour(8, 9, 1), weapons=(ASSAULT_RIFLE, PISTOL)
        ),
    ),
    "Raider": (
        "Raiders",
        Character(55, 14, 12, 12, 12, 8, extra=True, armour=_armour(3, 0, 1), weapons=(SHOTGUN,)),
    ),
}
