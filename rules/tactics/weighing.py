"""What each option would do to one combatant as its tracks stand, and what it would cost its user."""

from collections.abc import Iterable

from rules.effects import tracks
from rules.effects.crashing import felling_risk
from rules.scene.forecast import Harm
from rules.state.combatant import Combatant, Status
from rules.state.order import SIMPLE_ACTIONS
from rules.state.state import State
from rules.tactics import worth
from rules.tactics.options import Option, Options, Weighed
from rules.tactics.worth import Mind

_LOW = 1  # Above this, a flyer is seldom knocked out of the sky.
_NEVER = 10**9


def drain_price(mind: Mind, who: Combatant, drains: Iterable[Harm]) -> float:
    harm = sum([worth.share_of(each, who.room) + each.fills(who.room) for each in drains])
    return harm * mind.drain * max(1.0, worth.menace(who.unhurt) / mind.threat) / mind.boldness


def _price(mind: Mind, who: Combatant, option: Option) -> float:
    return option.price + drain_price(mind, who, option.drain) if option.drain else option.price


def blows(state: State, mind: Mind, who: Combatant, target: Combatant, found: Options, left: int) -> Weighed:
    position = target.seat.position
    low = (position, target.seat.assisted) if position is not None and position <= _LOW else None
    key = (target.room, low, left, who.room if found.drains else None)
    weighed = found.weighed.get(key)
    if weighed is None:
        weighed = found.weighed[key] = _blows(state, mind, who, target, found, left)
    return weighed


def _blows(state: State, mind: Mind, who: Combatant, target: Combatant, found: Options, left: int) -> Weighed:
    position, weighed = target.seat.position, []
    for option in found.options:
        if option.takes > left:
            continue
        harm, gain = option.harm, -option.effects
        if harm:
            dropped = harm.fills(target.room)
            gain += worth.share_of(harm, target.room) + mind.drop * dropped
            if position is not None and position <= _LOW:
                gain += mind.crash * (felling_risk(state, target, harm) - dropped)
        if gain > 0:
            weighed.append((gain * option.keeps, _price(mind, who, option), option))
    return weighed


def help_for(mind: Mind, who: Combatant, ally: Combatant, found: Options, left: int) -> Weighed:
    # The tracks of the unhurt make no difference.
    wounds = (ally.tracks, ally.stable, ally.pain) if ally.spent_share >= mind.hurt else None
    key = (wounds, ally.energy_spent, left, who.room if found.drains else None)
    weighed = found.weighed.get(key)
    if weighed is None:
        fitting = (each for each in found.options if (each.takes or SIMPLE_ACTIONS) <= left)
        gains = ((_good(mind, each, ally), each) for each in fitting)
        weighed = [(gain, _price(mind, who, each), each) for gain, each in gains if gain > 0]
        # How much of a track is rune heat is not in the key.
        if not ally.pain:
            found.weighed[key] = weighed
    return weighed


def _good(mind: Mind, option: Option, ally: Combatant) -> float:
    harm = option.harm
    if not ally.is_up:
        rises = option.revival or (
            harm.fills(_to_rise(ally)) if harm and ally.status is not Status.DEAD else 0
        )
        return mind.rise * rises + (mind.stabilise * option.stabilising if tracks.is_bleeding(ally) else 0)
    good = option.effects if ally.can_act or option.move.cures else 0.0
    if harm and ally.spent_share >= mind.hurt:
        healed = harm.within(tracks.healing_room(ally))
        good += mind.heal * ally.spent_share * healed / (min(ally.room) + healed)
    if option.energy and ally.sheet.runes and ally.energy < option.energy:
        good += mind.energy * min(option.energy, ally.energy_spent) / (ally.sheet.energy or 1)
    return good


def _to_rise(ally: Combatant) -> tuple[int, int]:
    """The healing on each track that would get them up. With both tracks full, none would."""
    physical, stun = ally.room
    if ally.unhurt.health.in_levels:
        # Aggravated levels and rune heat are beyond ordinary healing.
        lethal, bashing = tracks.healing_room(ally)
        return (1 - physical if 1 - physical <= lethal else _NEVER), (
            1 - stun if 1 - stun <= bashing else _NEVER
        )
    return (1 - physical if physical <= 0 < stun else _NEVER), (1 - stun if stun <= 0 < physical else _NEVER)
