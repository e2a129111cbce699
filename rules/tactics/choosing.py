"""Choosing one combatant's next action."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter

from rules import legal
from rules.actions.action import Action
from rules.actions.approach import footing
from rules.actions.climb import Assist, Climb
from rules.actions.moving import Flee, TakeHelm, TakeOff
from rules.actions.summoning import Summon
from rules.dice.dice import Dice
from rules.library.library import Library
from rules.refusal import Refusal
from rules.scene.forecast import Figure, Measure
from rules.scene.scene import Scene
from rules.sheets.sheet import Sheet
from rules.state.combatant import Combatant
from rules.state.ladder import aboard, is_passenger, position, steering
from rules.state.order import SIMPLE_ACTIONS, actions_left
from rules.state.state import State
from rules.tactics import runes, worth
from rules.tactics.kits import kit_of
from rules.tactics.scoring import Scored, Scorer
from rules.tactics.weighing import drain_price

_NO_DICE = Dice("")
_KEPT = 20_000
_score = itemgetter(0)
_figures: dict[tuple[object, ...], dict[Measure, Figure]] = {}

Choice = tuple[float, Action | None]
_NOTHING: Choice = (0.0, None)


def choose(state: State, library: Library, who: Combatant, done: Sequence[Action] = ()) -> Action | None:
    """The best thing to do next, given what it has done this turn. None ends the turn."""
    if actions_left(state, who) <= 0 and not who.runes:
        return None
    scorer = Scorer(state, who, kit_of(state, library, who))
    if pressing := _pressing(scorer, library):
        return pressing
    if scorer.left <= 0:
        return None
    attack = scorer.best_attack()
    if who.sheet.runes and (key := runes.to_key(scorer, library, done)):
        return key
    best = scorer.best_help()
    if attack and (best is None or attack.score >= best.score):
        best = attack
    score, other = _NOTHING
    if scorer.left == SIMPLE_ACTIONS and (who.purchased or scorer.flyer.seat.position is not None):
        score, other = max((_climb(scorer, library), _summon(scorer, library)), key=_score)
    if best and best.score > max(score, scorer.mind.least):
        return _action(best, done)
    if score > scorer.mind.least:
        return other
    # A poor attack still beats standing by.
    return _action(attack, done) if attack else _last_resort(scorer, library, done)


def _action(scored: Scored, done: Sequence[Action]) -> Action | None:
    """Something that takes no action is done once a turn at most."""
    action = scored.move.action.at(scored.targets)
    return None if scored.move.thing and action in done else action


def _pressing(scorer: Scorer, library: Library) -> Action | None:
    """What comes before any weighing: a hot rune, an empty helm, and flight."""
    state, who, flyer, mind = scorer.state, scorer.who, scorer.flyer, scorer.mind
    if who.runes and (drop := runes.to_drop(mind, who)):
        return drop
    wanted: list[Action] = []
    if (
        flyer is not who
        and flyer.seat.position is not None
        and steering(state, flyer) is None
        and scorer.left > 0
    ):
        wanted.append(TakeHelm())
    if mind.flees_at and who.spent_share >= mind.flees_at and who.summoner is None and scorer.left > 0:
        wanted.append(Flee())
    if not wanted:
        return None
    return next((each for each in wanted if legal.is_legal(state, library, who, each)), None)


def _foreseen(scorer: Scorer, library: Library, action: Action, *depends_on: object) -> dict[Measure, Figure]:
    """An unaimed action's figures, or none if it is refused."""
    key = (library, action, scorer.who.stats, *depends_on)
    if key not in _figures:
        if len(_figures) >= _KEPT:
            _figures.clear()
        try:
            plan = action.plan(Scene(scorer.state, library, _NO_DICE), scorer.who)
            _figures[key] = {each.measure: each for each in plan.figures()}
        except Refusal:
            _figures[key] = {}
    return _figures[key]


_CLIMB, _ASSIST = Climb(), Assist()


def _climbing(scorer: Scorer, library: Library) -> tuple[float, float] | None:
    """The Position that a climb should gain, and its risk of a crash."""
    seat = scorer.flyer.seat
    if seat.position is None or steering(scorer.state, scorer.flyer) is not scorer.who:
        return None
    figures = _foreseen(scorer, library, _CLIMB, scorer.flyer.stats, seat.position, seat.assisted)
    if not figures:
        return None
    risk = figures[Measure.CRASH].value if Measure.CRASH in figures else 0.0
    return figures[Measure.CLIMB].value - seat.position, risk


def _climb(scorer: Scorer, library: Library) -> Choice:
    if odds := _climbing(scorer, library):
        gain, risk = odds
        mind, crew = scorer.mind, aboard(scorer.state, scorer.flyer)
        # Its passengers attack with the same Position.
        sharers = sum([each.can_act and each is not scorer.who for each in crew])
        score = gain * mind.climb * (scorer.best_blow or mind.turn) * (1 + mind.crew * sharers)
        return (score - risk * scorer.crash_price() if risk else score), _CLIMB
    return _NOTHING


@lru_cache(maxsize=256)
def _summonings(esper: str) -> tuple[Summon, Summon]:
    return Summon(esper), Summon(esper, spend=1)


def _summon(scorer: Scorer, library: Library) -> Choice:
    """One esper at a time is as much as a table wants to run."""
    state, who, mind, best = scorer.state, scorer.who, scorer.mind, _NOTHING
    if not who.purchased or any(each.summoner == who.id and each.is_up for each in state.present.values()):
        return best
    for esper, bought in who.purchased.items():
        for action in _summonings(esper) if bought and library.listing(Sheet, esper) else ():
            here = any(
                each.summoner == who.id and each.sheet.name == esper for each in state.present.values()
            )
            figures = {} if here else _foreseen(scorer, library, action)
            if figures and (drain := figures[Measure.DRAIN].harm):
                menace = worth.of_sheet(library.get(Sheet, esper), state.rules) / mind.threat
                gain = min(figures[Measure.SERVICES].value, mind.horizon) * mind.turn * menace
                best = max(
                    best,
                    (gain - action.spend * mind.service - drain_price(mind, who, [drain]), action),
                    key=_score,
                )
    return best if scorer.enemies else _NOTHING


def _last_resort(scorer: Scorer, library: Library, done: Sequence[Action]) -> Action | None:
    """With nothing worth doing: get within reach, help the helm, or make ready."""
    state, who, mind = scorer.state, scorer.who, scorer.mind
    enemies = scorer.enemies
    if scorer.left == SIMPLE_ACTIONS:
        if _climbing(scorer, library) and _must_climb(scorer, enemies):
            return _CLIMB
        flown_away = any(position(state, each) is not None for each in enemies)
        if flown_away and scorer.flyer.sheet.can_fly and legal.is_legal(state, library, who, TakeOff()):
            return TakeOff()
        if _can_assist(scorer, library):
            return _ASSIST
    if done or not enemies:
        return None
    best = scorer.best_help(last_resort=True)
    return _action(best, done) if best and best.score > mind.least else None


def _must_climb(scorer: Scorer, enemies: Iterable[Combatant]) -> bool:
    """Even a poor climb is the only way to an enemy above, or to an attack that it can afford."""
    stands = [footing(scorer.state, scorer.who, each) for each in enemies]
    below_the_top = (scorer.flyer.seat.position or 0) < scorer.state.rules.air.top
    return below_the_top and (scorer.best_blow > 0 or any(not each.in_reach for each in stands))


def _can_assist(scorer: Scorer, library: Library) -> bool:
    craft = scorer.flyer
    pilot = steering(scorer.state, craft)
    if pilot is None or craft.seat.position is None or not is_passenger(scorer.state, scorer.who):
        return False
    figures = _foreseen(scorer, library, _ASSIST, pilot.stats, craft.seat.assisted)
    return bool(figures) and figures[Measure.ASSISTANCE].value > 0
