"""Putting a number on each aimed move, as the fight stands."""

from functools import lru_cache
from math import exp, factorial
from operator import itemgetter
from typing import NamedTuple

from rules import legal
from rules.actions import toll
from rules.actions.approach import Footing, footing
from rules.effects.crashing import crash_risk
from rules.legal import Move
from rules.sheets.items import Preference
from rules.state.combatant import Combatant
from rules.state.ladder import aboard, carrier, is_passenger, position
from rules.state.order import actions_left
from rules.state.state import State
from rules.tactics import weighing, worth
from rules.tactics.kits import Kit
from rules.tactics.options import Option
from rules.tactics.worth import Mind

_MOST_TARGETS = 12  # In a larger fight, only the likeliest are weighed.
_LOW = 2  # Above this, the risk of being knocked out of the sky is too slight to weigh.
_gain = itemgetter(0)


class Scored(NamedTuple):
    score: float
    move: Move
    targets: tuple[Combatant, ...]


@lru_cache(maxsize=256)
def _more_than(mean: float, count: int) -> float:
    """The upper tail of a Poisson distribution."""
    return 1 - exp(-mean) * sum(mean**each / factorial(each) for each in range(count + 1))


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
            return target.sheet.is_craft and target.seat.position is not None
        case Preference.CREW:
            return target.seat.aboard is not None
    return False


def _appeal(mind: Mind, state: State, target: Combatant, enemies: list[Combatant]) -> float:
    appeal = importance(mind, state, target)
    if not target.unhurt.has_turns:
        return min(1.0, appeal) * mind.helpless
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


Candidate = tuple[float, float, Option, Combatant]  # A gain, its price, the option and its target.
Covered = dict[int, list[Candidate]]  # For each move with an area, whom it could cover.


class Scorer:
    """One decision of one combatant."""

    def __init__(self, state: State, who: Combatant, kit: Kit) -> None:
        self.state, self.who, self.kit, self.mind = state, who, kit, kit.mind
        self.flyer, self.left = carrier(state, who), actions_left(state, who)
        self.enemies = legal.known_enemies(state, who)
        weakest = min([each.unhurt.boxes for each in self.enemies], default=0)
        self.toughness = max(1.0, weakest / who.unhurt.boxes)  # Against a long track, a box is still a box.
        self.best_blow = 0.0  # Its best attack, before what that costs in Position.
        self.best_share = 0.0  # The most that one blow would take of what is left of an enemy.
        self._perils: dict[int, float] = {}

    def crash_price(self) -> float:
        lives = 1 + len(aboard(self.state, self.flyer))
        return self.mind.crash * lives * (1 + self.flyer.spent_share) / self.mind.boldness

    def _within_reach(self) -> list[tuple[float, Combatant, Footing]]:
        state, mind, enemies = self.state, self.mind, self.enemies
        found = [
            (_appeal(mind, state, each, enemies), each, stands)
            for each in enemies
            if (stands := footing(state, self.who, each)).in_reach or stands.returns_fire
        ]
        if len(found) > _MOST_TARGETS:
            found.sort(key=lambda each: -each[0] / min(each[1].room))
        found = found[:_MOST_TARGETS]
        # However harmless the enemies are, beating them is the point: the best target counts for at least 1.
        scale = self.toughness / min(1.0, max([each[0] for each in found], default=0) or 1.0)
        return found if scale == 1 else [(appeal * scale, target, stands) for appeal, target, stands in found]

    def best_attack(self) -> Scored | None:
        state, who, best, chosen, areas = self.state, self.who, 0.0, None, Covered()
        for appeal, target, stands in self._within_reach():
            found = self.kit.against(state, who, target, stands)
            for gain, price, option in weighing.blows(state, self.mind, who, target, found, self.left):
                # Its allies would only wake the last enemy again.
                if option.is_fragile and len(self.enemies) == 1:
                    continue
                if gain > self.best_share:
                    self.best_share = gain
                if option.move.area:
                    areas.setdefault(id(option.move), []).append((gain * appeal, price, option, target))
                # Paying for an attack never adds to it, so one that is no better as it is can be passed over.
                elif (gain * appeal - price) * option.repeats > best:
                    score = self._net(gain * appeal - price, option, target)
                    if score > best:
                        best, chosen = score, Scored(score, option.move, (target,))
        for covered in areas.values():
            score, move, targets = self._area(covered)
            if score > best:
                best, chosen = score, Scored(score, move, targets)
        return chosen

    def _in_area(self, covered: list[Candidate]) -> list[Candidate]:
        """The best few, unless it reaches a whole side."""
        thing = covered[0][2].move.thing
        if thing and thing.reaches_a_side:
            return covered
        return sorted(covered, key=_gain, reverse=True)[: max(1, int(self.mind.area))]

    def _area(self, covered: list[Candidate]) -> Scored:
        covered = self._in_area(covered)
        paid_for = [each for each in covered if each[2].cost is not None]
        _, price, option, highest = max(paid_for, key=self._height_of) if paid_for else covered[0]
        score = self._net(sum(map(_gain, covered)) - price, option, highest)
        return Scored(score, option.move, tuple([each[3] for each in covered]))

    def _height_of(self, covered: Candidate) -> int:
        return position(self.state, covered[3]) or 0

    def _net(self, gain: float, option: Option, target: Combatant) -> float:
        """What is left of a gain after its Position and the risk of a crash."""
        # A craft pays once a pass, but a creature pays again for its second shot.
        if self.left > option.takes and (option.cost is None or self.flyer is not self.who):
            gain *= option.repeats
        if gain > self.best_blow:
            self.best_blow = gain
        if option.cost is None:
            return gain
        state, mind = self.state, self.mind
        owed = toll.toll(state, self.who, position(state, target) or 0, option.cost)
        if owed is None or not owed.due:
            return gain
        if not toll.is_affordable(state, self.who, owed):
            return 0.0
        if is_passenger(state, self.who):
            gain -= mind.passenger * owed.due / mind.boldness
        else:
            gain /= 1 + mind.position * owed.due / mind.boldness
        return gain - self._peril(owed.leaves) if owed.leaves <= _LOW else gain

    def _peril(self, leaves: int) -> float:
        """The price of diving this low: a crash at once, or on being knocked below 0 before it can climb."""
        if leaves not in self._perils:
            state, flyer, knocks = self.state, self.flyer, self.mind.low * len(self.enemies)
            added = _more_than(knocks, max(0, leaves)) - _more_than(knocks, flyer.seat.position or 0)
            risk = crash_risk(state, flyer, leaves) + added * crash_risk(state, flyer, -1)
            self._perils[leaves] = risk * self.crash_price()
        return self._perils[leaves]

    def _needy(self, *, last_resort: bool) -> list[Combatant]:
        allies = legal.allies(self.state, self.who)
        if not (last_resort or self.kit.has_boons):
            hurt = self.mind.hurt
            allies = [
                each
                for each in allies
                if (each.spent_share >= hurt and not each.dead) or (each.conditions and each.is_up)
            ]
        return (
            sorted(allies, key=lambda each: -each.spent_share)[:_MOST_TARGETS]
            if len(allies) > _MOST_TARGETS
            else allies
        )

    def best_help(self, *, last_resort: bool = False) -> Scored | None:
        state, who, mind, best, chosen, areas = self.state, self.who, self.mind, 0.0, None, Covered()
        for ally in self._needy(last_resort=last_resort):
            beside = not footing(state, who, ally).is_apart
            found = self.kit.helping(state, who, ally, beside=beside, last_resort=last_resort)
            if not found.options:
                continue
            for good, price, option in weighing.help_for(mind, who, ally, found, self.left):
                if option.only_stops_spells and not any(each.sheet.spells for each in self.enemies):
                    continue
                gain = good * min(mind.preferred, importance(mind, state, ally))
                if option.move.area:
                    areas.setdefault(id(option.move), []).append((gain, price, option, ally))
                elif gain - price > best:
                    best, chosen = gain - price, Scored(gain - price, option.move, (ally,))
        for covered in areas.values():
            helped = self._in_area(covered)
            if (score := sum(map(_gain, helped)) - helped[0][1]) > best:
                best, chosen = score, Scored(score, helped[0][2].move, tuple([each[3] for each in helped]))
        return chosen
