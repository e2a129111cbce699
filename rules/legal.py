"""Everything that a combatant could do now."""

from collections.abc import Iterator
from enum import auto
from typing import NamedTuple

from rules import play
from rules.actions import arms, casting, using
from rules.actions.action import Action, Aimed
from rules.actions.attack import Attack
from rules.actions.casting import Cast
from rules.actions.climb import Assist, Climb
from rules.actions.keying import Drop, Key
from rules.actions.moving import Flee, TakeHelm, TakeOff
from rules.actions.strike import Strike
from rules.actions.summoning import Summon
from rules.actions.using import Use
from rules.dice.dice import Dice
from rules.library.library import Library
from rules.record import Choice
from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.sheets.items import Ability, Effects, Recipients, Spell, Usable, Weapon
from rules.sheets.sheet import Sheet
from rules.sheets.values import Attribute
from rules.state.combatant import Combatant
from rules.state.ladder import position
from rules.state.state import State


class For(Choice):
    ENEMIES = auto()
    ALLIES = auto()
    SELF = auto()


class Move(NamedTuple):
    """An action that has no targets yet, and whom it is meant for."""

    action: Aimed
    meant_for: For
    area: bool = False
    source: Effects | None = None  # Its spell, item or ability.

    @property
    def thing(self) -> Usable | None:
        return self.source if isinstance(self.source, Usable) else None

    @property
    def is_maneuver(self) -> bool:
        return isinstance(self.source, Ability) and self.source.maneuver

    @property
    def only_prepares(self) -> bool:
        """Whether it is a manoeuvre that mends nothing."""
        thing = self.thing
        if thing is None or not self.is_maneuver:
            return False
        return not (thing.heal or thing.heal_stun or thing.repair or thing.stabilises or thing.cures)

    @property
    def is_boon(self) -> bool:
        """Whether it can do any good to someone unhurt."""
        source = self.source
        return bool(source and (source.condition or source.energy) and not self.is_maneuver)

    @property
    def cures(self) -> bool:
        return bool(self.source and self.source.cures)


def _ways_to_attack(state: State, who: Combatant, weapon: Weapon, *, flying: bool) -> Iterator[Attack]:
    """On the ground there is no map, so range is the game master's call and is left at its default."""
    rules, linked = state.rules, 1
    if weapon.in_melee:
        yield Attack(weapon=weapon.name, melee=Attack().throws(weapon))
    if weapon.in_melee and not weapon.can_be_thrown:
        return
    thrown = None if Attack().throws(weapon) or not weapon.in_melee else True
    if not weapon.can_be_thrown:
        linked = max(1, arms.unfired(state, who, weapon))
    bursts = [name for name, burst in rules.bursts.items() if weapon.bursts and (burst.cost or burst.damage)]
    for band in (None, *rules.ranges) if flying else (None,):
        for burst in (None, *bursts):
            yield Attack(weapon=weapon.name, thrown=thrown, range=band, burst=burst, linked=linked)


def _forces(who: Combatant, spell: Spell) -> list[int | None]:
    """A variable spell is listed at each half of the caster's Magic, up to the limit of overcasting."""
    if not spell.variable:
        return [None]
    magic, halves = who.attribute(Attribute.MAGIC), 2 * who.rules.magic.overcast_limit
    return list(dict.fromkeys(max(1, magic * each // 2) for each in range(1, halves + 1)))


def aimed_moves(state: State, library: Library, who: Combatant) -> Iterator[Move]:
    flying = position(state, who) is not None
    for weapon in {each.name: each for each in arms.at_hand(state, who)}.values():
        yield from (Move(each, For.ENEMIES) for each in _ways_to_attack(state, who, weapon, flying=flying))
    casts = [
        (spell, Cast((), spell.name, force)) for spell in who.sheet.spells for force in _forces(who, spell)
    ]
    casts += [
        (each.spell, Cast((), each.spell.name, each.force, True)) for each in casting.stones(library, who)
    ]
    for spell, cast in casts:
        yield Move(cast, For.ENEMIES if spell.kind.hostile else For.ALLIES, spell.area, spell)
    for known in who.sheet.runes:
        if known.rune.damage and who.rune(known.rune.name).running:
            yield Move(Strike(rune=known.rune.name), For.ENEMIES)
    for thing in using.ready(state, library, who):
        meant_for = For.ENEMIES if using.is_hostile(library, thing) else For.ALLIES
        meant_for = For.SELF if thing.on is Recipients.SELF else meant_for
        yield Move(Use(thing=thing.name), meant_for, thing.takes_several, thing)


def unaimed_actions(library: Library, who: Combatant) -> Iterator[Action]:
    yield from (Climb(), Assist(), TakeHelm(), TakeOff(), Flee())
    for known in who.sheet.runes:
        yield (Drop if who.rune(known.rune.name).on else Key)(known.rune.name)
    for esper, bought in who.purchased.items():
        if bought and library.listing(Sheet, esper):
            yield from (Summon(esper), Summon(esper, spend=1))


def known_enemies(state: State, who: Combatant) -> list[Combatant]:
    """A hidden enemy is unknown until it has attacked, cast or struck.

    Nobody turns on a charmed friend, and a charmed enemy is left for last.
    """
    side = who.fights_against
    known = [
        each
        for each in state.present.values()
        if each.side is side
        and each.is_up
        and (not each.hidden or each.seat.has_attacked)
        and each is not who
    ]
    return [each for each in known if each.fights_for is side] or known


def allies(state: State, who: Combatant) -> list[Combatant]:
    """Those who truly belong to the side it fights for, so that nobody nurses a charmed enemy."""
    return [each for each in state.present.values() if each.side is who.fights_for]


def is_legal(state: State, library: Library, who: Combatant, action: Action) -> bool:
    try:
        play.check(Scene(state, library, Dice("")), action, who)
    except Refusal:
        return False
    return True


def legal_actions(state: State, library: Library, who: Combatant) -> list[Action]:
    """Hostile actions are aimed at known enemies, and helpful ones at allies."""
    targets = {For.ENEMIES: known_enemies(state, who), For.ALLIES: allies(state, who), For.SELF: [who]}
    actions = list(unaimed_actions(library, who))
    found = [each for each in actions if is_legal(state, library, who, each)]
    for move in aimed_moves(state, library, who):
        reached = [
            each for each in targets[move.meant_for] if is_legal(state, library, who, move.action.at([each]))
        ]
        found += [move.action.at([each]) for each in reached]
        if move.area and len(reached) > 1 and is_legal(state, library, who, move.action.at(reached)):
            found.append(move.action.at(reached))
    return found
