"""Putting a number on each aimed move, as the fight stands."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules import legal
from rules.actions import toll
from rules.actions.approach import footing
from rules.effects import tracks
from rules.effects.crashing import crash_risk, felling_risk
from rules.legal import Move
from rules.scene.forecast import Harm
from rules.sheets.items import Preference, Recipients
from rules.state.combatant import Combatant, Status
from rules.state.ladder import aboard, carrier, is_passenger
from rules.state.order import SIMPLE_ACTIONS, actions_left
from rules.state.state import State
from rules.tactics import worth
from rules.tactics.options import Kit, Option
from rules.tactics.worth import Mind

_LOW = 1
_MOST_TARGETS = 12  # In a larger fight, only the likeliest are weighed.


class Scored(NamedTuple):
    score: float
    move: Move
    targets: tuple[Combatant, ...]


def importance(mind: Mind, state: State, who: Combatant) -> float:
    """A craft without a crew of its own matters for those who would crash with it."""
    if who.sheet.is_craft and not who.sheet.crew:
        flying = 0 if who.seat.position is None else sum([each.is_up for each in aboard(state, who)])
        return mind.crash * flying + (mind.turn if who.sheet.arms else 0)
    return worth.menace(who.unhurt) / mind.threat


def _is_preferred(mind: Mind, target: Combatant, enemies: list[Combatant]) -> bool:
    match mind.prefers:
        case Preference.WOUNDED:
            return 0 < target.spent_share >= max(each.spent_share for each in enemies)
        case Preference.STRONGEST:
            return worth.menace(target.unhurt) >= max(worth.menace(each.unhurt) for each in enemies)
        case Preference.CASTERS:
            return bool(target.sheet.spells or target.purchased)
        case Preference.CRAFT:
            return target.sheet.is_craft
        case Preference.CREW:
            return target.seat.aboard is not None
    return False


def _appeal(mind: Mind, state: State, target: Combatant, enemies: list[Combatant]) -> float:
    appeal = importance(mind, state, target)
    if mind.prefers is Preference.BEST:
        return appeal
    if mind.prefers is not Preference.SPREAD and _is_preferred(mind, target, enemies):
        return max(1.0, appeal) * mind.preferred
    # A fair game master minds neither who is dangerous nor who is nearly down, but who has been spared.
    return (
        min(1.0, appeal * mind.preferred)
        * (1 - target.spent_share)
        / (1 + mind.spread * target.seat.attacked)
    )


class Scorer:
    """One decision of one combatant."""

    def __init__(self, state: State, who: Combatant, kit: Kit) -> None:
        self.state, self.who, self.kit, self.mind = state, who, kit, kit.mind
        self.flyer, self.left = carrier(state, who), actions_left(state, who)
        self.best_blow = 0.0  # Its best attack, before what that costs in Position.
        self.best_share = 0.0  # The most that one blow would take of what is left of an enemy.

    def crash_price(self) -> float:
        lives = 1 + len(aboard(self.state, self.flyer))
        return self.mind.crash * lives * (1 + self.flyer.spent_share) / self.mind.boldness

    def price_of(self, drains: Iterable[Harm]) -> float:
        room = self.who.room
        harm = sum([worth.share_of(each, room) + each.fills(room) for each in drains])
        return harm * self.mind.drain / self.mind.boldness

    def _price(self, option: Option) -> float:
        return option.price + self.price_of(option.drain) if option.drain else option.price

    def attacks(self) -> Iterator[Scored]:
        state, who, mind = self.state, self.who, self.mind
        enemies = legal.known_enemies(state, who)
        appeals = [(_appeal(mind, state, each, enemies), each) for each in enemies]
        if len(appeals) > _MOST_TARGETS:
            appeals.sort(key=lambda each: -each[0] / min(each[1].room))
        areas: dict[int, list[tuple[float, Option, Combatant]]] = {}
        weighed = 0
        for appeal, target in appeals:
            stands = footing(state, who, target)
            if not (stands.in_reach or stands.returns_fire) or weighed >= _MOST_TARGETS:
                continue
            weighed += 1
            for option in self.kit.against(state, who, target, stands):
                if option.takes > self.left:
                    continue
                gain = self._blow(option, target) * appeal
                if option.move.area:
                    areas.setdefault(id(option.move), []).append((gain, option, target))
                else:
                    yield Scored(self._net(gain, option, target), option.move, (target,))
        yield from map(self._area, areas.values())

    def _blow(self, option: Option, target: Combatant) -> float:
        harm, gain = option.harm, -option.effects
        if harm:
            dropped = harm.fills(target.room)
            share = worth.share_of(harm, target.room)
            self.best_share = max(self.best_share, share)
            gain += share + self.mind.drop * dropped
            # Only a low flyer is likely to be knocked out of the sky.
            if target.seat.position is not None and target.seat.position <= _LOW:
                gain += self.mind.crash * (felling_risk(self.state, target, harm) - dropped)
        return gain * option.keeps

    def _area(self, reached: list[tuple[float, Option, Combatant]]) -> Scored:
        thing = reached[0][1].move.thing
        most = len(reached) if thing and thing.on is Recipients.ENEMIES else int(self.mind.area)
        reached = sorted(reached, key=lambda each: -each[0])[: max(1, most)]
        paid_for = [each for each in reached if each[1].cost is not None] or reached
        _, option, highest = max(paid_for, key=lambda each: carrier(self.state, each[2]).seat.position or 0)
        gain = sum([each[0] for each in reached])
        return Scored(self._net(gain, option, highest), option.move, tuple([each[2] for each in reached]))

    def _net(self, gain: float, option: Option, target: Combatant) -> float:
        """What is left of a gain after its drain, its Position and the risk of a crash."""
        state, mind = self.state, self.mind
        gain -= self._price(option)
        height = carrier(state, target).seat.position or 0
        owed = None if option.cost is None else toll.toll(state, self.who, height, option.cost)
        # A craft pays once a pass, but a creature pays again for its second shot.
        if option.repeats > 1 and self.left > option.takes and (owed is None or self.flyer is not self.who):
            gain *= option.repeats
        self.best_blow = max(self.best_blow, gain)
        if owed is None:
            return gain
        if not toll.is_affordable(state, self.who, owed):
            return 0.0
        thrift = mind.position * (mind.passenger if is_passenger(state, self.who) else 1) / mind.boldness
        gain /= 1 + thrift * owed.due
        if owed.leaves < 0:
            gain -= crash_risk(state, self.flyer, owed.leaves) * self.crash_price()
        return gain

    def help(self, *, last_resort: bool = False) -> Iterator[Scored]:
        """Manoeuvres that only prepare are for when there is nothing else to do."""
        state, who = self.state, self.who
        areas: dict[int, list[tuple[float, Option, Combatant]]] = {}
        allies = [each for each in legal.allies(state, who) if last_resort or self._may_need_help(each)]
        for ally in sorted(allies, key=lambda each: -each.spent_share)[:_MOST_TARGETS]:
            beside = carrier(state, ally) is self.flyer or not footing(state, who, ally).is_apart
            for option in self.kit.helping(state, who, ally, beside=beside):
                if (option.takes or SIMPLE_ACTIONS) > self.left or not (last_resort or _is_urgent(option)):
                    continue
                gain = self._good(option, ally) * importance(self.mind, state, ally)
                if option.move.area:
                    areas.setdefault(id(option.move), []).append((gain, option, ally))
                else:
                    yield Scored(gain - self._price(option), option.move, (ally,))
        for reached in areas.values():
            helped = sorted((each for each in reached if each[0] > 0), key=lambda each: -each[0])[
                : int(self.mind.area)
            ]
            if helped:
                gain = sum([each[0] for each in helped]) - self._price(helped[0][1])
                yield Scored(gain, helped[0][1].move, tuple([each[2] for each in helped]))

    def _may_need_help(self, ally: Combatant) -> bool:
        if self.kit.has_boons:
            return True
        if ally.is_up:
            return ally.spent_share >= self.mind.hurt or (ally is self.who and bool(ally.effects))
        return ally.status is not Status.DEAD

    def _good(self, option: Option, ally: Combatant) -> float:
        mind, harm = self.mind, option.harm
        if not ally.is_up:
            rises = option.revival or (
                harm.fills(_to_rise(ally)) if harm and ally.status is not Status.DEAD else 0
            )
            return mind.rise * rises + (
                mind.stabilise * option.stabilising if tracks.is_bleeding(ally) else 0
            )
        good = option.effects if ally.can_act or option.move.cures else 0.0
        if harm and ally.spent_share >= mind.hurt:
            healed = harm.within(tracks.healing_room(ally))
            good += mind.heal * ally.spent_share * healed / (min(ally.room) + healed)
        if option.energy and ally.sheet.runes and ally.energy < option.energy:
            good += mind.energy * min(option.energy, ally.energy_spent) / ally.sheet.energy
        return good


def _is_urgent(option: Option) -> bool:
    return not option.move.is_maneuver or bool(option.harm or option.stabilising or option.move.cures)


def _to_rise(ally: Combatant) -> tuple[int, int]:
    """The healing on each track that would get them up. With both tracks full, none would."""
    (physical, stun), never = ally.room, 10**9
    if ally.unhurt.health.in_levels:
        return 1 - physical, 1 - stun
    return (1 - physical if physical <= 0 < stun else never), (1 - stun if stun <= 0 < physical else never)
