"""Each combatant's moves, with their options remembered for every like case."""

from collections import Counter
from typing import NamedTuple

from rules import legal
from rules.actions import arms, using
from rules.actions.approach import Footing
from rules.actions.attack import Attack
from rules.actions.defence import opposition
from rules.dice.dice import Dice
from rules.games.parts import remembered
from rules.games.stats import Stats
from rules.legal import For, Move
from rules.library.library import Library
from rules.scene.scene import Scene
from rules.state.combatant import Combatant
from rules.state.ladder import carrier, steering
from rules.state.state import State
from rules.tactics import worth
from rules.tactics.options import Option, Options, best_of, option_for

_NO_DICE = Dice("")
_KEPT = 2000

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
            options = blows + self._weigh(state, who, target, self._hostile, case)
            found = self._options[case] = Options(best_of(options))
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
                options[key] = option_for(scene, self.mind, who, target, move)
            if option := options[key]:
                found.append(option)
        return found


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
