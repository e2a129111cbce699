"""Who is where on the ladder, and who flies what. These only read the state."""

from rules.dice.pool import Pool, RollName
from rules.games import parts
from rules.sheets.values import Attribute
from rules.state.combatant import Combatant
from rules.state.state import State


def craft_of(state: State, who: Combatant) -> Combatant | None:
    return state.here(who.seat.aboard)


def carrier(state: State, who: Combatant) -> Combatant:
    """Whatever holds the Position: their craft, or they themselves."""
    return craft_of(state, who) or who


def position(state: State, who: Combatant) -> int | None:
    return carrier(state, who).seat.position


def aboard(state: State, craft: Combatant) -> list[Combatant]:
    if not craft.sheet.is_craft:
        return []
    return [who for who in state.present.values() if who.seat.aboard == craft.id]


def helm(state: State, craft: Combatant) -> Combatant | None:
    """Its pilot; the craft itself if it has a built-in crew; or nobody. A surprised pilot still steers."""
    pilot = state.here(craft.seat.pilot)
    if pilot and pilot.is_up and pilot.seat.aboard == craft.id:
        return pilot
    return craft if craft.sheet.crew else None


def craft_flown_by(state: State, who: Combatant) -> Combatant | None:
    craft = carrier(state, who)
    if not (craft.sheet.is_craft and craft.is_up):
        return None
    steering = helm(state, craft)
    return craft if steering and steering.id == who.id else None


def in_the_air(state: State, attacker: Combatant, target: Combatant) -> bool:
    """Whether the attack is made from the ladder. Those on one deck need no Position."""
    flyer = carrier(state, attacker)
    return flyer.seat.position is not None and flyer.id != carrier(state, target).id


def piloting_dice(pilot: Combatant, craft: Combatant) -> parts.Parts:
    dice = parts.modifier("Maneuver", craft.sheet.maneuver)
    if pilot.id != craft.id:
        dice += parts.modifier(f"{craft.name} damaged", -craft.wound_penalty) + parts.condition_dice(craft)
    return dice


def flying_pool(state: State, flyer: Combatant, name: RollName, threshold: int) -> Pool:
    """The pool for climbing, and for pulling out of a crash."""
    pilot = helm(state, flyer) if flyer.sheet.is_craft else flyer
    if pilot is None:
        return Pool(name, flyer.id, (), threshold=threshold)
    dice = parts.attribute(pilot, Attribute.REACTION)
    if flyer.sheet.is_craft:
        dice += parts.skill(pilot, "pilot") + piloting_dice(pilot, flyer)
    else:
        dice += parts.skill(pilot, "flying")
    return Pool(name, pilot.id, dice + parts.hindrances(pilot), threshold=threshold)
