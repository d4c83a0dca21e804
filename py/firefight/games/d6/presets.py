"""Typical weapons and people."""

from .characters import Character
from .codes import D
from .gas import reservoir
from .weapons import Build, Weapon, usual_fire_rate


def _weapon(
    name: str,
    build: Build,
    dice: int,
    capacity: int,
    ranges: tuple[int, int, int],
    *,
    automatic: bool = False,
    slugs: bool = False,
) -> Weapon:
    automatic = automatic or "repeater" in build
    rate = usual_fire_rate(build, automatic, slugs)
    weapon = Weapon(name, build, D(dice), automatic, rate, ranges=ranges, slugs=slugs)
    weapon = weapon._replace(capacity=capacity, loaded=capacity, carried=2 * capacity)
    return weapon._replace(gas=reservoir(weapon))


PISTOL = _weapon("Blaster pistol", "pistol", 4, 100, (10, 30, 120))
HEAVY_PISTOL = _weapon("Heavy blaster pistol", "pistol", 5, 25, (7, 25, 50))
RIFLE = _weapon("Blaster rifle", "rifle", 5, 100, (30, 100, 300))
AUTOMATIC_RIFLE = _weapon("Auto blaster", "rifle", 5, 100, (30, 100, 300), automatic=True)
LIGHT_REPEATER = _weapon("Light repeater", "light repeater", 6, 100, (50, 120, 300))
MEDIUM_REPEATER = _weapon("Medium repeater", "medium repeater", 7, 200, (60, 150, 400))
E_WEB = _weapon("E-Web", "heavy repeater", 8, 0, (75, 200, 500))
SUBMACHINE_GUN = _weapon(
    "Submachine gun", "rifle", 4, 45, (10, 30, 100), automatic=True, slugs=True
)

WEAPONS = (
    PISTOL,
    HEAVY_PISTOL,
    RIFLE,
    AUTOMATIC_RIFLE,
    LIGHT_REPEATER,
    MEDIUM_REPEATER,
    E_WEB,
    SUBMACHINE_GUN,
)

TROOPER = Character(D(4), D(3), D(2), energy_armour=D(1), physical_armour=D(2), weapons=(RIFLE,))
REBEL = Character(D(5), D(4), D(3), running=D(4), weapons=(AUTOMATIC_RIFLE,))
MERCENARY = Character(
    D(8), D(6), D(3), running=D(4), weapons=(LIGHT_REPEATER._replace(fire_control=D(1)),)
)
GUNNER = TROOPER._replace(repair=D(4), engineering=D(2), weapons=(E_WEB,))

PEOPLE = {
    "Trooper": ("Empire", TROOPER),
    "E-Web gunner": ("Empire", GUNNER),
    "Rebel": ("Rebels", REBEL),
    "Smuggler": (
        "Rebels",
        Character(D(5, 2), D(5), D(3), running=D(3, 2), weapons=(HEAVY_PISTOL,)),
    ),
    "Mercenary": ("Rebels", MERCENARY),
}
