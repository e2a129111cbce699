"""The roll that opposes an attack."""

from rules.effects.delivery import Opposition
from rules.games.game import Defender, Game
from rules.state.combatant import Combatant
from rules.state.ladder import steering
from rules.state.state import State

UNOPPOSED = Opposition()


def opposition(
    state: State,
    game: Game,
    target: Combatant,
    *,
    melee: bool,
    slot: int | None = None,
    full_defence: bool = False,
) -> Opposition:
    """In the attacker's game. The down and the helpless make none, and a craft defends through its helm."""
    who = steering(state, target)
    if who is None or not (who.is_up and who.unhurt.defends and target.is_up and target.unhurt.defends):
        return UNOPPOSED
    full_defence = full_defence or who.unhurt.full_defence
    craft = target.stats if target.sheet.is_craft else None
    pool = game.defence(Defender(who.roller(slot), craft, who.seat.defended, full_defence), melee)
    if game.offers_dodge:
        return Opposition(pool, offered=not full_defence) if full_defence or who.can_act else UNOPPOSED
    return Opposition(pool, counts=True)
