"""What the actor's usual attack would take against one target, for the ladder to show."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.actions import approach, arms, toll
from rules.actions.attack import Attack
from rules.effects.crashing import crash_risk
from rules.sheets.items import Mount
from rules.state.combatant import Combatant
from rules.state.ladder import carrier
from rules.state.state import State


class Reach(NamedTuple):
    can_attack: bool
    returns_fire: bool = False
    cost: int | None = None  # The Position that is due. None where nothing is paid.
    leaves: int | None = None  # Where that leaves the actor, which may be below 0.
    crash_risk: float = 0.0
    lost_dice: int = 0  # To height, from the ground.
    why_not: str = ""


def counts_from(state: State, actor: Combatant) -> int | None:
    """The height that its reach counts from, which is above its Position once its craft has paid."""
    flyer = carrier(state, actor)
    return None if flyer.seat.position is None else approach.reach_height(state, flyer)


def _usual_attacks(state: State, actor: Combatant) -> Iterator[tuple[int, bool, bool]]:
    """The cost of each, whether it is in melee, and whether it is mounted. The weapon in hand comes first."""
    rules = state.rules
    for weapon in arms.at_hand(state, actor):
        if weapon.mount is not Mount.MOUNTED or arms.unfired(state, actor, weapon) > 0:
            for attack in (Attack(), Attack(thrown=True)) if weapon.can_be_thrown else (Attack(),):
                yield attack.cost(rules, weapon), attack.is_melee(weapon), weapon.mount is Mount.MOUNTED
    if actor.sheet.magicite or any(spell.kind.hostile for spell in actor.sheet.spells):
        yield rules.air.spell_cost, False, False
    if any(known.rune.damage for known in actor.sheet.runes):
        yield rules.air.rune_cost, False, False


def reach(state: State, actor: Combatant, target: Combatant) -> Reach:
    stands = approach.footing(state, actor, target)
    if stands.pays and not (stands.in_reach or stands.returns_fire):
        return Reach(False, why_not="out of reach")
    why_not = "no attack"
    for cost, melee, mounted in _usual_attacks(state, actor):
        if melee and not stands.allows_melee(mounted):
            why_not = "ranged only" if why_not == "no attack" else why_not
            continue
        owed = toll.toll(state, actor, carrier(state, target).seat.position or 0, cost)
        if owed is None or stands.returns_fire or not stands.pays:
            return Reach(True, stands.returns_fire, lost_dice=0 if melee else -stands.dice)
        if toll.is_affordable(state, actor, owed):
            return Reach(True, False, owed.due, owed.leaves, crash_risk(state, owed.flyer, owed.leaves))
        why_not = "too low"
    return Reach(False, why_not=why_not)
