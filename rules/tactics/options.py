"""Each move's odds against one target, read from its plan and remembered for every like case."""

from collections import Counter
from collections.abc import Iterable
from operator import ge
from typing import NamedTuple

from rules import legal
from rules.actions import arms, using
from rules.actions.action import Plan
from rules.actions.approach import Footing
from rules.actions.attack import Attack
from rules.actions.defence import opposition
from rules.dice.dice import Dice
from rules.games.parts import remembered
from rules.games.stats import Stats
from rules.legal import For, Move
from rules.library.library import Library
from rules.refusal import Refusal
from rules.scene.budget import SHARES
from rules.scene.forecast import Figure, Harm, Measure
from rules.scene.scene import Scene
from rules.sheets.items import BagItem, Condition, Ending, Use
from rules.state.combatant import Combatant
from rules.state.ladder import carrier, steering
from rules.state.order import SIMPLE_ACTIONS
from rules.state.state import State
from rules.tactics import worth
from rules.tactics.worth import Mind

_NO_DICE = Dice("")
_KEPT = 2000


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


Case = tuple[Stats, *tuple[object, ...]]  # All that the odds depend on, of a target and where it stands.


class Known(NamedTuple):
    """One move, and what it has been found to do in each case."""

    move: Move
    options: dict[object, Option | None]
    minds_conditions: bool  # Whether it matters which conditions the target bears, beyond their dice.


_known: dict[tuple[object, ...], Known] = {}
_likeness = remembered(Stats.likeness)


def _known_of(state: State, who: Combatant, move: Move, bearing: tuple[object, ...]) -> Known:
    """Kits that would roll the same dice for it share it, since weighing is most of the tactics' work."""
    action, source, thing, supply = move.action, move.source, move.thing, None
    if isinstance(action, Attack):
        source = weapon = next(each for each in arms.at_hand(state, who) if each.name == action.weapon)
        shots = arms.holder(state, who, weapon).items.get(weapon.ammo or "", 0)
        supply = arms.unfired(state, who, weapon), shots >= action.linked
    rolls_nothing = thing and not (thing.pool or thing.damage or thing.during)
    user = who.unhurt if rolls_nothing else who.stats
    minds = bool(source and (source.condition or source.cures)) or bool(
        thing and (thing.needs or thing.unless)
    )
    key = (bearing, _likeness(user), action, supply)
    return _known.setdefault(key, Known(move, {}, minds))


def _defences(state: State, who: Combatant, target: Combatant, stands: Footing) -> Case:
    """To a weapon, wounds and earlier defences matter only by the dice that they leave."""
    rolls = (opposition(state, who.unhurt.game, target, melee=melee) for melee in (True, False))
    dice = [(each.pool and each.pool.size, each.offered) for each in rolls]
    return target.unhurt, stands, target.stats.empty_boxes, len(target.held_weapons), tuple(dice)


class Kit:
    """The moves of anyone with these stats, weapons, runes and things."""

    def __init__(self, state: State, library: Library, who: Combatant, bearing: tuple[object, ...]) -> None:
        self.library, self.mind = library, worth.mind_of(library, who.unhurt)
        moves = [
            _known_of(state, who, each, bearing)
            for each in legal.aimed_moves(state, library, who)
            if not each.thing or each.thing.automatic
        ]
        hostile = [each for each in moves if each.move.meant_for is For.ENEMIES]
        self._weapons = [each for each in hostile if isinstance(each.move.action, Attack)]
        self._hostile = [each for each in hostile if not isinstance(each.move.action, Attack)]
        self._helpful = [each for each in moves if each.move.meant_for is not For.ENEMIES]
        self._urgent = [each for each in self._helpful if not each.move.only_prepares]
        self._options: dict[object, Options] = {}
        # Manoeuvres only patch up the hurt, so without more the unhurt need not be looked at.
        self.has_boons = any(each.move.is_boon for each in self._helpful)

    def against(self, state: State, who: Combatant, target: Combatant, stands: Footing) -> Options:
        if target.sheet.is_craft and (pilot := steering(state, target)):
            case: Case = (target.stats, stands, pilot.stats, pilot.seat.defended)
        else:
            case = (target.stats, stands, target.seat.defended)
        found = self._options.get(case)
        if found is None:
            blows = self._weigh(state, who, target, self._weapons, _defences(state, who, target, stands))
            options = _armed(blows + self._weigh(state, who, target, self._hostile, case))
            found = self._options[case] = Options(_undominated(options))
        return found

    def helping(
        self, state: State, who: Combatant, ally: Combatant, *, beside: bool, last_resort: bool
    ) -> Options:
        """Only spells reach an ally who is elsewhere in the sky. Preparing is a last resort."""
        case = (ally.unhurt, ally.status, ally.id == who.id, using.wants(ally))
        found = self._options.get((case, beside, last_resort))
        if found is None:
            moves = [
                each
                for each in (self._helpful if last_resort else self._urgent)
                if (ally.id == who.id or each.move.meant_for is For.ALLIES)
                and (beside or not each.move.thing)
            ]
            # Only a thing is refused when it would be wasted.
            spells = self._weigh(state, who, ally, [each for each in moves if not each.move.thing], case[:3])
            options = spells + self._weigh(
                state, who, ally, [each for each in moves if each.move.thing], case
            )
            found = self._options[case, beside, last_resort] = Options(options)
        return found

    def _weigh(
        self, state: State, who: Combatant, target: Combatant, moves: list[Known], case: Case
    ) -> list[Option]:
        scene, found = Scene(state, self.library, _NO_DICE), []
        alike = (_likeness(case[0]), *case[1:])
        for move, options, minds_conditions in moves:
            key = case if minds_conditions else alike
            if key not in options:
                options[key] = self._option(scene, who, target, move)
            if option := options[key]:
                found.append(option)
        return found

    def _option(self, scene: Scene, who: Combatant, target: Combatant, move: Move) -> Option | None:
        try:
            plan = move.action.at([target]).plan(scene, who)
            figures = list(plan.figures())
        except Refusal:
            return None
        chance = min((each.value for each in figures if each.measure is Measure.SUCCESS), default=1)
        worth_trying = move.meant_for is For.ENEMIES or chance >= self.mind.long_shot
        if not worth_trying or any(each.about not in (None, target.id) for each in figures):
            return None
        option = _read(self.mind, _bare(scene, self.mind, who, move, plan), figures, target)
        does_something = (
            option.mean or option.effects or option.revival or option.stabilising or option.energy
        )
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


def _undominated(options: list[Option]) -> list[Option]:
    """Drop each that another of its kind matches or beats in every way."""
    kept: list[tuple[Option, tuple[bool, bool], tuple[float, ...]]] = []
    for option in sorted(options, key=_merits, reverse=True):
        kind, merits = _kind(option), _merits(option)
        if not any(kind == other and all(map(ge, better, merits)) for _, other, better in kept):
            kept.append((option, kind, merits))
    return [option for option, _, _ in kept]


_kits: dict[tuple[object, ...], Kit] = {}


def forget() -> None:
    """The kits hold the sheets whose ids are in the other keys, so both go together."""
    _kits.clear()
    _known.clear()


def kit_of(state: State, library: Library, who: Combatant) -> Kit:
    flyer = carrier(state, who)
    # Its bearing and stats decide what each move does, and the rest of the key which moves it has.
    bearing: tuple[object, ...] = (library, flyer.seat.position is None)
    key: tuple[object, ...] = (who.stats, *_bag(who))
    if flyer is not who:
        bearing += (id(flyer.sheet), flyer.is_up)
        key += (flyer.stats, _bag(flyer))
    if who.runes:
        bearing += tuple(
            [(name, each.stalled, each.learned) for name, each in who.runes.items() if each.running]
        )
    if fired := state.turn.fired:
        key += (fired.get(who.id), fired.get(flyer.id))
    if who.seat.used:
        key += tuple([(name,) for name in using.waiting(state, library, who)])
    kit = _kits.get((bearing, key))
    if kit is None:
        if len(_kits) >= _KEPT:
            forget()
        kit = _kits[bearing, key] = Kit(state, library, who, bearing)
    return kit


def _bag(who: Combatant) -> tuple[object, ...]:
    """How many there are of a thing matters only for the ammunition of linked weapons."""
    if linked := _linked_ammunition(who.stats):
        return (*who.items, *[min(count, who.items.get(name, 0)) for name, count in linked])
    return tuple(who.items)


@remembered
def _linked_ammunition(stats: Stats) -> list[tuple[str, int]]:
    counts = Counter(each.ammo for each in stats.weapons if each.ammo)
    return [(name, count) for name, count in counts.items() if count > 1]
