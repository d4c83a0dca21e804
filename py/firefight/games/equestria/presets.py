"""The rulebook's sample guns, with our own samples of close weapons and characters."""

from .characters import Attributes, Character, Rank, Skills
from .weapons import DamageDice, ReloadType, Weapon


def _gun(
    name: str, dice: tuple[int, int], points: int, increment: int, capacity: int, reload: ReloadType
) -> Weapon:
    spares = (capacity,) * 2 if reload == "DTM" else ()
    gun = Weapon(name, damage=DamageDice(*dice), points=points, increment=increment, reload=reload)
    return gun._replace(
        capacity=capacity, loaded=capacity, loose=max(6, 2 * capacity), spares=spares
    )


PISTOL = _gun("10mm pistol", (4, 6), 15, 20, 12, "DTM")
REVOLVER = _gun(".357 revolver", (4, 8), 25, 30, 6, "revolver")._replace(critical_percent=200)
ASSAULT_RIFLE = _gun("Assault rifle", (5, 8), 20, 50, 24, "DTM")._replace(rounds=3)
REPEATER = _gun("Repeater", (5, 8), 30, 50, 7, "internal")
DOUBLE_BARREL = _gun("Double-barrel", (9, 12), 35, 10, 2, "breech")._replace(rounds=2)
GRENADE_RIFLE = _gun("Grenade rifle", (6, 20), 35, 50, 1, "breech")._replace(
    skill="explosives", area=True
)
BLADE = Weapon("Blade", "melee", DamageDice(3, 6), points=20)
HOOVES = Weapon("Hooves", "unarmed", DamageDice(1, 10), points=15)

WEAPONS = (PISTOL, REVOLVER, ASSAULT_RIFLE, REPEATER, DOUBLE_BARREL, GRENADE_RIFLE, BLADE, HOOVES)

_BARDING = (0, 6, 3, 3, 3, 3, 0, 0, 0)

PEOPLE = {
    "Wastelander": ("Wanderers", Character(dt=_BARDING, weapons=(ASSAULT_RIFLE, HOOVES))),
    "Unicorn": (
        "Wanderers",
        Character(
            Attributes(strength=4, intelligence=7),
            Skills(magic=Rank(40, "intelligence")),
            ("telekinesis", "teleport"),
            horn=True,
            dt=_BARDING,
            weapons=(REVOLVER,),
        ),
    ),
    "Pegasus": (
        "Wanderers",
        Character(
            Attributes(endurance=4, agility=8),
            Skills(flight=Rank(50, "agility")),
            ("flight",),
            wings=True,
            weapons=(PISTOL,),
        ),
    ),
    "Raider": (
        "Raiders",
        Character(
            Attributes(6, 4, 3, 3, 3, 5, 4),
            Skills(Rank(30, "agility")),
            dt=(0, 4, 2, 2, 2, 2, 0, 0, 0),
            weapons=(PISTOL, BLADE),
        ),
    ),
}
