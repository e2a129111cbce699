"""Who is where on the ladder, and who flies what. These only read the state."""

from rules.dice.pool import Pool, RollName, modifier
from rules.games import parts
from rules.games.game import Roller
from rules.games.stats import Stats
from rules.sheets.values import Attribute
from rules.state.combatant import Combatant
from rules.state.state import State


def craft_of(state: State, who: Combatant) -> Combatant | None:
    return state.here(who.seat.aboard)


def carrier(state: State, who: Combatant) -> Combatant:
    """Whatever holds the Position: their craft, or they themselves."""
    aboard = who.seat.aboard
    return who if aboard is None else state.present.get(aboard, who)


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


def steering(state: State, flyer: Combatant) -> Combatant | None:
    """Whoever rolls for it: the one at its helm, or the creature itself."""
    return helm(state, flyer) if flyer.sheet.is_craft else flyer


def craft_flown_by(state: State, who: Combatant) -> Combatant | None:
    craft = carrier(state, who)
    if not (craft.sheet.is_craft and craft.is_up):
        return None
    pilot = helm(state, craft)
    return craft if pilot and pilot.id == who.id else None


def is_passenger(state: State, who: Combatant) -> bool:
    craft = craft_of(state, who)
    return craft is not None and craft.seat.pilot != who.id


def most_assistance(state: State, craft: Combatant) -> int:
    pilot = helm(state, craft)
    return pilot.skill("pilot") if pilot else 0


def flying_pool(
    state: State, flyer: Combatant, name: RollName, threshold: int, slot: int | None = None
) -> Pool:
    """The pool for climbing, and for pulling out of a crash."""
    pilot = steering(state, flyer)
    if pilot is None:
        return Pool(name, flyer.id, (), threshold=threshold)
    craft = flyer.stats if flyer.sheet.is_craft else None
    return _flying_pool(name, pilot.roller(slot), craft, flyer.seat.assisted, threshold)


@parts.remembered
def _flying_pool(name: RollName, pilot: Roller, craft: Stats | None, assisted: int, threshold: int) -> Pool:
    stats = pilot.stats
    dice = parts.attribute(stats, Attribute.REACTION)
    if craft:
        dice += stats.game.skill(stats, "pilot") + parts.piloting(craft, craft is stats)
        dice += modifier("assisted", min(assisted, stats.skill("pilot")))
    else:
        dice += stats.game.skill(stats, "flying")
    return stats.game.test(name, pilot, dice, threshold)
