"""A character's sheet, and the cost of doing several things in a round."""

from typing import NamedTuple

from ...fight import Count, held, replaced
from .codes import NONE, Code, D, Modifier, Tally, within_limit
from .gas import Canister
from .settings import Settings
from .weapons import SCALES, Scale, Weapon
from .wounds import Blow, Harm, penalties

SPRAY_ACTIONS = 4


class Turn(NamedTuple):
    """This round's actions. A spray is declared and spent as one, and weighs as four."""

    declared: Count = 1
    spent: Count = 0
    sprayed: bool = False
    dodge: int | None = None


class Character(NamedTuple):
    """`stamina` is Strength unless it is given."""

    skill: Code = D(4)
    dodge: Code = D(3)
    strength: Code = D(3)
    energy_armour: Code = NONE
    physical_armour: Code = NONE
    dexterity: Code = D(3)
    running: Code = D(3)
    acrobatics: Code = D(3)
    stamina: Code | None = None
    command: Code = D(3)
    repair: Code = D(2)
    engineering: Code = NONE
    scale: Scale = "character"
    weapons: tuple[Weapon, ...] = ()
    canisters: tuple[Canister, ...] = ()
    adapter: bool = False
    harm: Harm = Harm()
    turn: Turn = Turn()

    def weapon(self, index: int) -> Weapon:
        return held(self.weapons, index)

    def with_weapon(self, index: int, weapon: Weapon) -> "Character":
        return self._replace(weapons=replaced(self.weapons, index, weapon))


class Damage(NamedTuple):
    """What a weapon deals, whoever it strikes."""

    code: Code
    physical: bool = False
    scale: Scale = "character"
    on_stun: bool = False


def damage_of(weapon: Weapon, on_stun: bool = False) -> Damage:
    return Damage(weapon.damage, weapon.slugs, weapon.scale, on_stun and not weapon.slugs)


def actions_with(turn: Turn, more: int, declared: int = 0) -> int:
    """The round's number of actions, if `more` are taken now."""
    return max(declared or turn.declared, turn.spent + more)


def act(character: Character, more: int = 1, declared: int = 0) -> Character:
    turn = character.turn
    turn = turn._replace(declared=actions_with(turn, more, declared), spent=turn.spent + more)
    return character._replace(turn=turn)


def action_penalty(turn: Turn) -> Modifier:
    if turn.sprayed:
        actions = turn.declared + SPRAY_ACTIONS - 1
        return Modifier(-D(actions - 1), f"for {actions} actions, 4 of them the spray", "text")
    return Modifier(-D(max(0, turn.declared - 1)), f"for {turn.declared} actions")


def skill_roll(character: Character, name: str, skill: Code, settings: Settings) -> Tally:
    """Any skill, less the round's other actions, wounds and stuns."""
    hurt = penalties(character.harm, settings.stuns_in_pips)
    return Tally(name, skill).plus([action_penalty(character.turn), *hurt])


def scale_gap(weapon: Scale, target: Scale) -> Code:
    """Positive when the target is the larger."""
    return SCALES[target].plus(-SCALES[weapon])


def resistance(target: Character, damage: Damage) -> Tally:
    armour = target.physical_armour if damage.physical else target.energy_armour
    gap = max(NONE, scale_gap(damage.scale, target.scale))
    return Tally("Strength", target.strength).plus(
        [Modifier(armour, "armour"), Modifier(gap, "scale")]
    )


def blow(damage: Damage, target: Character, settings: Settings, *, for_odds: bool = False) -> Blow:
    dealt = damage.code.plus(max(NONE, -scale_gap(damage.scale, target.scale)))
    return Blow(
        within_limit(dealt, "damage"),
        within_limit(resistance(target, damage).code, "strength"),
        target.strength,
        target.stamina or target.strength,
        settings.wild_one,
        settings.stuns_in_pips,
        damage.on_stun,
        for_odds=for_odds,
    )
