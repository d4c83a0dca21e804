"""An attack: one shot, a reload and a shot, or a queue of both in SATS."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from ...chance import Dice, Refused, odds
from ...fight import Count, Done, counted, listed
from . import aim, defences, mfd, reloading, weapons
from . import wording as say
from .aim import Aim, Sighting
from .characters import LOCATIONS, Character, EquestriaFight, Location, act, state_of, unable
from .damage import Blow, Impact, before_dt, blow_of, impact_of, through_dt, wounds_from
from .defences import Defence, Guard
from .settings import Settings

Item = Literal[Aim, "reload"]
"""A shot at a location, or a reload."""

LONGEST_QUEUE = 20


class Shot(NamedTuple):
    sighting: Sighting
    blow: Blow


class Attack(NamedTuple):
    """No `target` is a target unknown. Outside SATS the `queue` is one shot."""

    attacker: str
    target: str
    weapon: Count = 0
    queue: tuple[Item, ...] = ("torso",)
    in_sats: bool = False
    reload_first: bool = False
    distance: Count = 0
    concealment: Count = 0
    other_steps: int = 0
    flat: int = 0
    sheltered: tuple[Location, ...] = ()
    defence: Defence = Defence()

    def title(self, fight: EquestriaFight) -> str:
        target = fight.find(self.target)
        verb = "reloads and attacks" if self.reload_first else "attacks"
        return (
            f"{fight.get(self.attacker).name} {verb} "
            f"{target.name if target else 'an unknown target'}" + " in SATS" * self.in_sats
        )

    def objections(self, fight: EquestriaFight) -> Iterator[Refused]:
        one, target = fight.get(self.attacker), fight.find(self.target)
        weapon = one.sheet.weapon(self.weapon)
        yield from unable(one, "attacker")
        if self.in_sats and (cost := sum(self.costs(fight))) > one.sheet.points:
            yield Refused(
                f"That queue costs {cost} AP, and {one.name} has {one.sheet.points}. "
                "Take something off it.",
                "queue",
            )
        if not target:
            return
        if one.id in target.sheet.barred and not weapon.area:
            yield Refused(
                f"{target.name} teleported away from {one.name}, who cannot target them again "
                "this round, except with a blast.",
                "target",
            )
        for item in self.queue:
            if item != "reload" and aim.location_struck(item) not in target.sheet.locations:
                yield Refused(f"{target.name} has no {item}.", "aim")
        yield from defences.objections(self.defence, target, weapon.area)

    def rounds(self, fight: EquestriaFight) -> int:
        """The most rounds that it can spend."""
        sheet = fight.get(self.attacker).sheet
        ends = odds(prepare, self, sheet, fight.settings).weights
        return (
            max(end.sheet.weapon(self.weapon).fired for end in ends)
            - sheet.weapon(self.weapon).fired
        )

    def costs(self, fight: EquestriaFight) -> tuple[int, ...]:
        """Each item's AP. A queue in SATS rolls no dice until it fires."""
        (prepared,) = odds(prepare, self, fight.get(self.attacker).sheet, fight.settings).weights
        return prepared.costs

    def run(self, dice: Dice, fight: EquestriaFight) -> Done:
        one, target = fight.get(self.attacker), fight.find(self.target)
        shield = fight.find(self.defence.shield)
        roles = {
            "attacker": one,
            "target": target,
            "shield": shield if self.defence.kind == "character" else None,
        }
        dice = dice.cast(**{role: who.who for role, who in roles.items() if who})
        sheet, shots, _ = dice.step(prepare, self, one.sheet, fight.settings)
        fight = fight.with_sheet(one.id, sheet)
        if not target:
            return Done(
                fight,
                " ".join(
                    dice.each(
                        lambda n: _fire_blind(_about(dice, shots, n), shots[n]), range(len(shots))
                    )
                )
                or "Reloaded.",
            )
        guard = dice.step(
            defences.defend,
            self.defence,
            target.sheet,
            shield.sheet if shield else None,
            fight.settings,
        )
        fight = fight.with_sheet(
            target.id, defences.after_defending(target.sheet, self.defence, guard, one.id)
        )
        if guard.vanished:
            return Done(fight, f"{target.name} is gone before it lands.")
        victim = fight.get(self.defence.shield if guard.block == "character" else target.id)

        def fire(number: int) -> tuple[bool, int, tuple[int, ...]]:
            own, shot = _about(dice, shots, number), shots[number]
            if shots[1:]:
                own.note(say.SHOT, number=number + 1, at=shot.sighting.aimed_at)
            aim.explain(own, shot.sighting, guard)
            impact = self.impact(shot, victim.sheet, guard, fight.settings)
            hit, critical = aim.to_hit(own, shot.sighting, guard)
            taken = through_dt(own, impact, critical) if hit else ()
            return hit, sum(taken), wounds_from(impact, taken)

        results = dice.each(fire, range(len(shots)))
        hurt = wounded(victim.sheet, *(wounds for _, _, wounds in results))
        hits, damage = sum(hit for hit, _, _ in results), sum(damage for _, damage, _ in results)
        told = (
            "Miss."
            if not hits
            else "Hit."
            if len(shots) == 1
            else f"{counted(hits, 'hit')} of {len(shots)}."
        )
        if hits:
            blocked = {
                "limb": f"the {self.defence.limb}",
                "object": "an object",
                "character": victim.name,
            }
            told = (
                f"The block puts {blocked[guard.block]} in the way."
                if guard.block in blocked
                else told
            )
            told += f" {harm_told(victim.name, victim.sheet, hurt, damage)}"
        return Done(fight.with_sheet(victim.id, hurt), told if shots else "Reloaded.")

    def impact(self, shot: Shot, victim: Character, guard: Guard, settings: Settings) -> Impact:
        at = aim.location_struck(shot.sighting.aimed_at)
        return impact_of(shot.blow, at, victim, settings, guard, self.defence, self.sheltered)

    def sighting(self, sheet: Character, aimed_at: Aim, settings: Settings) -> Sighting:
        weapon = sheet.weapon(self.weapon)
        return Sighting(
            sheet.base(weapon.skill),
            0 if weapon.melee else aim.range_steps(self.distance, weapon.increment),
            "torso" if weapon.area else aimed_at,
            weapon.area or weapon.skill == "explosives",
            self.reload_first and not weapon.autoloader and "Rapid Reload" not in sheet.perks,
            self.other_steps,
            self.flat,
            self.concealment,
            self.in_sats,
            settings.literal_dodge,
        )


class Prepared(NamedTuple):
    sheet: Character
    shots: tuple[Shot, ...]
    costs: tuple[int, ...]


def prepare(dice: Dice, attack: Attack, sheet: Character, settings: Settings) -> Prepared:
    """Spend the action, the AP and the ammunition, and give the shots that they buy."""
    weapon, shots, costs = sheet.weapon(attack.weapon), list[Shot](), []
    if attack.reload_first and attack.in_sats:
        raise Refused(
            "Reloading and firing in one action cannot be done in SATS. Queue a reload instead.",
            "reload-first",
        )
    if not attack.queue or len(attack.queue) > (LONGEST_QUEUE if attack.in_sats else 1):
        raise Refused(
            f"Queue from 1 to {LONGEST_QUEUE} shots and reloads in SATS; outside it, one shot.",
            "queue",
        )
    if attack.in_sats:
        dice.note(say.SATS, points=sheet.points)
    if attack.reload_first:
        weapon = reloading.in_an_action(dice, weapon, sheet.perks, settings)
    for item in attack.queue:
        if item == "reload":
            before, (weapon, points) = (
                weapon.loaded,
                reloading.in_sats(weapon, sheet.perks, settings),
            )
            dice.note(
                say.RELOADED,
                how=f"After shot {len(shots)}, a reload for {points} AP"
                if shots
                else f"A reload for {points} AP",
                weapon=weapon.name,
                before=before,
                after=weapon.loaded,
            )
        else:
            if weapon.autoloader and not weapon.loaded:
                weapon = reloading.in_an_action(dice, weapon, sheet.perks, settings)
            (weapon, lacking), points = weapons.spend(weapon), weapon.points
            if lacking:
                dice.note(say.LACKING, lacking=lacking)
            shots.append(
                Shot(attack.sighting(sheet, item, settings), blow_of(sheet, weapon, lacking))
            )
        costs.append(points)
    after = act(sheet).with_weapon(attack.weapon, weapon)
    if attack.in_sats:
        dice.note(say.SATS_SPENT, cost=sum(costs), left=max(0, sheet.points - sum(costs)))
        after = after._replace(
            in_sats=True, points_spent=min(sheet.point_pool, sheet.points_spent + sum(costs))
        )
    return Prepared(after, tuple(shots), tuple(costs))


def _about(dice: Dice, shots: tuple[Shot, ...], number: int) -> Dice:
    return dice.about(f"shot {number + 1}, {shots[number].sighting.aimed_at}" * bool(shots[1:]))


def _fire_blind(dice: Dice, shot: Shot) -> str:
    """With the target unknown: what the roll reaches, and raw damage if it can have hit."""
    sighting, guard = shot.sighting, Guard()
    aim.explain(dice, sighting, guard)
    need = f"{aim.roll_needed(sighting, guard)} or less"
    reached = mfd.climb(
        dice, "attack", "attacker", sighting.base, aim.flat_modifier(sighting, guard), need
    )
    if reached < aim.moves(sighting, None)[-1].step:
        return "Miss."
    impact = impact_of(
        shot.blow, aim.location_struck(sighting.aimed_at), Character(), Settings(), guard
    )
    rolled, critical = (
        dice.roll(shot.blow.pool, "damage", by="attacker"),
        reached == mfd.CRITICAL_ONLY,
    )
    damage = f"{before_dt(dice, rolled, impact, critical)} damage before DT"
    return (
        f"A critical hit: {damage}."
        if critical
        else f"Reaches {mfd.name(reached)}. Unless they defend, {damage}."
    )


def wounded(sheet: Character, *new: tuple[int, ...]) -> Character:
    wounds: Any = tuple(map(sum, zip(sheet.wounds, *new, strict=True)))
    return sheet._replace(wounds=wounds)


def harm_told(name: str, before: Character, after: Character, damage: int) -> str:
    if not damage:
        return f"{name} takes no damage."
    endurance, new = after.attributes.endurance, sum(after.wounds) - sum(before.wounds)
    told = f"{name} takes {damage} damage and {counted(new, 'wound') if new else 'no wound'}"
    if after.dead:
        return f"{told}, and is dead."
    changes = zip(LOCATIONS, before.wounds, after.wounds, strict=True)
    states = [
        f"{at} {state_of(now, endurance)}"
        for at, was, now in changes
        if state_of(was, endurance) != state_of(now, endurance)
    ]
    return f"{told}: {listed(states)}." if states else f"{told}."
