"""What one move would do to one target, read from its plan."""

from collections.abc import Iterable
from operator import ge
from typing import NamedTuple

from rules.actions import arms
from rules.actions.action import Plan
from rules.actions.attack import Attack
from rules.legal import For, Move
from rules.refusal import Refusal
from rules.scene.budget import SHARES
from rules.scene.forecast import Figure, Harm, Measure
from rules.scene.scene import Scene
from rules.sheets.items import BagItem, Condition, Ending, Use
from rules.state.combatant import Combatant
from rules.state.order import SIMPLE_ACTIONS
from rules.tactics import worth
from rules.tactics.worth import Mind


class Option(NamedTuple):
    """It holds nothing that a wound changes, short of a wound penalty."""

    move: Move
    takes: int  # Simple actions.
    cost: int | None  # In Position, at level height.
    harm: Harm | None = None  # Damage to an enemy, or healing for an ally.
    effects: float = 0.0  # The worth of its conditions and cures to the target.
    revival: float = 0.0
    stabilising: float = 0.0
    energy: float = 0.0
    drain: tuple[Harm, ...] = ()
    price: float = 0.0  # Of what it uses up, or must sustain.
    repeats: int = 1  # How often it could be done in one turn.
    only_stops_spells: bool = False
    is_fragile: bool = False  # All that it does is undone by the next blow.
    keeps: float = 1.0  # What is left of its worth once a thrown weapon is counted.

    @property
    def mean(self) -> float:
        return self.harm.mean * self.keeps if self.harm else 0.0


Weighed = list[tuple[float, float, Option]]  # What each option gains, and what it costs its user.


class Options:
    """The options against one kind of target, with how they weigh for each state of the two sides' tracks."""

    def __init__(self, options: list[Option]) -> None:
        self.options = options
        self.drains = any(each.drain for each in options)
        self.weighed: dict[tuple[object, ...], Weighed] = {}


def option_for(scene: Scene, mind: Mind, who: Combatant, target: Combatant, move: Move) -> Option | None:
    """None if it is refused, does nothing or is a long shot."""
    try:
        plan = move.action.at([target]).plan(scene, who)
        figures = list(plan.figures())
    except Refusal:
        return None
    chance = min((each.value for each in figures if each.measure is Measure.SUCCESS), default=1)
    worth_trying = move.meant_for is For.ENEMIES or chance >= mind.long_shot
    if not worth_trying or any(each.about not in (None, target.id) for each in figures):
        return None
    option = _read(mind, _bare(scene, mind, who, move, plan), figures, target)
    does_something = option.mean or option.effects or option.revival or option.stabilising or option.energy
    return option if does_something else None


def _bare(scene: Scene, mind: Mind, who: Combatant, move: Move, plan: Plan) -> Option:
    """An option with what it takes, before what it does."""
    takes, action = SHARES[plan.takes], move.action
    option = Option(move, takes, plan.approach.cost if plan.approach else None)
    if isinstance(action, Attack):
        weapon = arms.choose(scene, who, action.weapon)
        times = SIMPLE_ACTIONS // takes
        if action.throws(weapon) and not weapon.returning and weapon.use is not Use.VOLLEY:
            held = [each for each in who.held_weapons if each.in_melee]
            # Nobody gladly throws away their last weapon.
            keeps = mind.thrown if len(held) > 1 else mind.thrown**3
            return option._replace(repeats=min(times, who.held_weapons.count(weapon)), keeps=keeps)
        return option._replace(repeats=times)
    price = mind.item if isinstance(move.thing, BagItem) else 0.0
    if move.source and move.source.sustained:
        burden = scene.library.get(Condition, scene.rules.magic.sustaining_condition)
        price -= worth.of_condition(mind, burden, who.stats) / mind.horizon
    return option._replace(price=price)


def _read(mind: Mind, option: Option, figures: Iterable[Figure], target: Combatant) -> Option:
    borne = {each.key for each in target.effects}
    for measure, value, about, detail, harm, condition in figures:
        if harm and about is None:
            option = option._replace(drain=(*option.drain, harm))
        elif harm:
            option = option._replace(harm=harm)
        elif condition and measure is Measure.CURE:
            option = option._replace(
                effects=option.effects - value * worth.of_condition(mind, condition, target.unhurt)
            )
        elif condition and (condition.stacks or condition.key not in borne) and _tells(condition, target):
            gained = worth.of_condition(mind, condition, target.unhurt, condition.rounds)
            narrow = worth.only_stops_spells(mind, condition, target.unhurt)
            option = option._replace(effects=option.effects + value * gained, only_stops_spells=narrow)
            if condition.ends is Ending.DAMAGE and not option.harm:
                option = option._replace(is_fragile=True)
        elif measure is Measure.REVIVAL:
            option = option._replace(revival=value)
        elif measure is Measure.STABILISING:
            option = option._replace(stabilising=value)
        elif measure is Measure.REGAIN and detail == "energy":
            option = option._replace(energy=value)
    return option


def _tells(condition: Condition, target: Combatant) -> bool:
    """Only damage and healing make a difference to someone who has no turns."""
    return target.unhurt.has_turns or condition.recurring is not None


def _armed(options: list[Option]) -> list[Option]:
    """Nobody punches while a weapon in hand would do harm, even at an enemy with a fuller Stun track."""
    blows = [
        (each, action.weapon == arms.BARE_HANDS)
        for each in options
        if isinstance(action := each.move.action, Attack) and each.keeps == 1
    ]
    punch = next((each for each, bare in blows if bare), None)
    if punch and any(not bare and each.mean >= punch.mean / 2 for each, bare in blows):
        return [each for each in options if each is not punch]
    return options


def _merits(option: Option) -> tuple[float, ...]:
    drain = sum(each.mean for each in option.drain)
    return (
        option.mean,
        option.repeats,
        -option.effects,
        -(option.cost or 0),
        -option.takes,
        -drain,
        -option.price,
    )


def _kind(option: Option) -> tuple[bool, bool]:
    return option.move.area, bool(option.harm and sum(option.harm.stun) > sum(option.harm.physical))


def best_of(options: list[Option]) -> list[Option]:
    """Drop each that another of its kind matches or beats in every way."""
    kept: list[tuple[Option, tuple[bool, bool], tuple[float, ...]]] = []
    for option in sorted(_armed(options), key=_merits, reverse=True):
        kind, merits = _kind(option), _merits(option)
        if not any(kind == other and all(map(ge, better, merits)) for _, other, better in kept):
            kept.append((option, kind, merits))
    return [option for option, _, _ in kept]
