"""A fire action in AL, BA or FA, shot by shot."""

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from ...chance import Allotment, Dice, Offer, Option, Phrase, Refused
from ...fight import Combatant, Done, counted, told_apart
from . import guns
from . import wording as say
from .bullets import bdg_at
from .characters import Character, Held, act
from .guns import MOST_ROUNDS
from .injury import AftermathFight, Injury, check_bdg, injure, told
from .orders import Order, Term, bcs_terms
from .recoil import timeline
from .trigger import Fired, Pull, actions_to_clear, lengthened, pull_trigger, saves

_EXTRA = "Extra damage"
_GO_ON, _STOP, _HOLD = range(3)


def unable(one: Combatant[Character]) -> Iterator[Refused]:
    if one.sheet.down:
        yield Refused(f"{one.name} is down and cannot act.", "attacker")
    if one.sheet.actions_used >= (most := one.sheet.derived.mna):
        yield Refused(
            f"{one.name} has used all {counted(most, 'action')} of the turn. Tap Next round.",
            "attacker",
        )


def _extra_damage(dice: Dice, shot: int) -> int:
    offer = Offer(_EXTRA, 999, detail="From your book; it goes to the first round.")
    return dice.allot(Allotment(f"Shot {shot} is a critical hit.", (offer,)))[_EXTRA]


class Attack(NamedTuple):
    """`resumes` goes on with the shooter's held action. `can_hold` offers to hold this one."""

    order: Order
    resumes: bool = False
    can_hold: bool = True

    def title(self, fight: AftermathFight) -> str:
        order, target = self.order, fight.find(self.order.target)
        how = counted(order.rounds, "round") if order.mode == "FA" else f"Fire {order.fire}"
        verb = "fires on" if self.resumes else "fires"
        return (
            f"{fight.get(order.shooter).name} {verb} at "
            f"{target.name if target else 'an unknown target'} ({order.mode}, {how})"
        )

    def objections(self, fight: AftermathFight) -> Iterator[Refused]:
        order, one = self.order, fight.get(self.order.shooter)
        gun = one.sheet.weapon(order.weapon)
        if not self.resumes:
            yield from unable(one)
        if gun.to_clear:
            yield Refused(
                f"The {gun.name} has a {gun.stoppage or 'stoppage'}. Clear it: "
                f"{counted(gun.to_clear, 'action')}.",
                "weapon",
            )
        if order.mode not in gun.modes:
            yield Refused(
                f"The {gun.name} has no {order.mode} mode. "
                f"Use {' or '.join(gun.modes) or 'another gun'}.",
                "mode",
            )
        if order.fire > (most := guns.most_fire(gun, order.mode)) and order.mode != "FA":
            yield Refused(f"The {gun.name} manages Fire {most} at most.", "fire")

    def terms(self, fight: AftermathFight) -> list[Term]:
        target = fight.find(self.order.target)
        skill = fight.get(self.order.shooter).sheet.skill
        return bcs_terms(self.order, skill, target.sheet.cda if target else 0, fight.settings)

    def bdg(self, fight: AftermathFight) -> int:
        order, settings = self.order, fight.settings
        gun = fight.get(order.shooter).sheet.weapon(order.weapon)
        barrier = settings.barriers._asdict().get(order.barrier, 0)
        return check_bdg(bdg_at(gun.bdg, settings.at(order.range), barrier))

    def held(self, fight: AftermathFight) -> Held:
        """The action so far. A new one has no shots behind it."""
        sheet = fight.get(self.order.shooter).sheet
        return (
            sheet.held
            if self.resumes and sheet.held
            else Held(self.order, 0, sheet.weapon(self.order.weapon).loaded)
        )

    def pulls(self, fight: AftermathFight) -> tuple[Pull, ...]:
        """Every shot of the action, those already fired included."""
        order, settings, sheet = self.order, fight.settings, fight.get(self.order.shooter).sheet
        gun, figures, loaded = (
            sheet.weapon(order.weapon),
            sheet.derived,
            self.held(fight).loaded_at_first,
        )
        automatic = order.mode == "FA"
        rounds = order.rounds if automatic else gun.burst if order.mode == "BA" else 1
        if not gun.loaded:
            raise Refused(f"The {gun.name} is empty. Reload it.", "weapon")
        if automatic and rounds > loaded:
            raise Refused(
                f"The {gun.name} has {loaded} loaded. Fire that many or fewer, or reload.",
                "rounds",
            )
        if rounds > MOST_ROUNDS:
            raise Refused(f"An attack fires at most {MOST_ROUNDS:,} rounds.", "rounds")
        strength, fire = figures.strength_group, 1 if automatic else order.fire
        bcs = sum(term.amount for term in self.terms(fight))
        pulls = tuple(
            Pull(
                shot,
                bcs,
                gun.bdg,
                strength,
                spare=0,
                deftness_ast=figures.deftness_ast,
                hair_trigger=automatic and gun.hair_trigger,
                fumbles=automatic and settings.fumbled_autofire,
                critical_misses=settings.critical_misses,
            )
            for shot in timeline(
                fire,
                rounds,
                loaded,
                figures.pca,
                gun.bdg,
                strength,
                settings.recoil_over_whole_action,
            )
        )
        return (lengthened(pulls[0], rounds, loaded),) if automatic else pulls

    def run(self, dice: Dice, fight: AftermathFight) -> Done:
        order, pulls, held = self.order, self.pulls(fight), self.held(fight)
        shooter, target = fight.get(order.shooter), fight.find(order.target)
        dice = dice.cast(attacker=shooter.who, **({"target": target.who} if target else {}))
        (bcs, source, _), *modifiers = self.terms(fight)
        dice.note(say.BCS, bcs=bcs, name=source)
        for amount, name, mark in modifiers:
            dice.note(Phrase(mark, say.TERM), amount=amount, name=name)
        fight = fight.with_sheet(
            shooter.id, shooter.sheet._replace(held=None) if self.resumes else act(shooter.sheet)
        )
        injury, hits, news = Injury(), 0, []
        for number, pull in enumerate(pulls[held.shots :], held.shots + 1):
            shot = pull.shot
            dice.note(
                say.SHOT, number=number, phase=shot.phase, rounds=shot.rounds, recoil=shot.recoil
            )
            fired = dice.about(f"shot {number}" * bool(pulls[1:])).step(pull_trigger, pull)
            fight = self._spend(fight, fired)
            if fired.hit:
                extra = _extra_damage(dice, number) if fired.critical else 0
                fight, suffered = injure(
                    dice, fight, order.target, self.bdg(fight), fired.rounds, extra
                )
                injury, hits = injury.plus(suffered), hits + fired.rounds
            if fired.wasted is not None:
                fight, friends = self._endanger_friends(dice, fight, fired.wasted)
                news += [f"Fumble: {counted(fired.wasted, 'round')} wasted.", *friends]
            if fired.mishap:
                news.append(f"Critical miss: {fired.mishap}.")
                break
            choice = self._go_on(dice, fight, pulls[number - 1 : number + 1], fired)
            if choice != _GO_ON:
                news.append(f"{'Holds' if choice == _HOLD else 'Stops'} after shot {number}.")
                if choice == _HOLD:
                    held = held._replace(order=order, shots=number)
                    sheet = fight.get(shooter.id).sheet._replace(held=held)
                    fight = fight.with_sheet(shooter.id, sheet)
                break
        outcome = (
            [f"{counted(hits, 'round hits', 'rounds hit')}.", told(fight, order.target, injury)]
            if hits
            else ["Miss."] * (not fired.mishap)
        )
        return Done(fight, " ".join(outcome + news), injury.figure)

    def _spend(self, fight: AftermathFight, fired: Fired) -> AftermathFight:
        sheet = fight.get(self.order.shooter).sheet
        gun = guns.spend(sheet.weapon(self.order.weapon), fired.rounds + (fired.wasted or 0))
        if actions := actions_to_clear(fired.mishap):
            gun = gun._replace(stoppage=fired.mishap.partition(",")[0], to_clear=actions)
        return fight.with_sheet(self.order.shooter, sheet.with_weapon(self.order.weapon, gun))

    def _go_on(
        self, dice: Dice, fight: AftermathFight, pair: tuple[Pull, ...], fired: Fired
    ) -> int:
        if len(pair) < 2 or not self.order.ask:
            return _GO_ON
        (last, coming), target = pair, fight.find(self.order.target)
        shot, down = coming.shot, bool(target and target.sheet.down)
        options = [
            Option(
                "Fire the next shot",
                f"Phase {shot.phase} of the action: {counted(shot.rounds, 'round')} at BCS "
                f"{coming.bcs - shot.recoil}",
            ),
            Option("Stop firing", "The rest of the action is not fired."),
        ]
        if self.can_hold and shot.phase > last.shot.phase:
            options.append(
                Option(
                    "Hold for its phase",
                    "Others act first. Then pick this shooter again to fire on.",
                )
            )
        state = f"{target.name} is down" if target and down else "A hit" if fired.hit else "A miss"
        return dice.choose(f"{state}. Go on?", options, _STOP if down else _GO_ON, by="attacker")

    def _endanger_friends(
        self, dice: Dice, fight: AftermathFight, wasted: int
    ) -> tuple[AftermathFight, list[str]]:
        """The wasted rounds are shared out among the friends in turn."""
        injuries: dict[str, Injury] = {}
        near = told_apart({id: fight.get(id).name for id in self.order.friends if wasted})
        offers = tuple(Offer(name, 1, 1) for name in near)
        ticked = dice.allot(
            Allotment("Which friends are in danger, and were not taken as distractions?", offers)
        )
        friends = [id for name, id in near.items() if ticked[name]]
        at_risk = [id for id, _ in zip(cycle(friends), range(wasted), strict=False)]
        needed = fight.settings.friend_hit_on
        struck = dice.each(
            lambda id: saves(
                dice.about(f"at {fight.get(id).name}"), "wasted round", needed, "attacker"
            ),
            at_risk,
        )
        for id in (id for id, hit in zip(at_risk, struck, strict=True) if hit):
            dice.cast(target=fight.get(id).who).note(say.FRIEND_HIT)
            fight, suffered = injure(dice, fight, id, self.bdg(fight), 1)
            injuries[id] = injuries.get(id, Injury()).plus(suffered)
        return fight, [told(fight, id, injury) for id, injury in injuries.items()]
