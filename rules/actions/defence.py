"""The roll that opposes an attack."""

from rules.dice.pool import Pool
from rules.effects.delivery import Opposition
from rules.games.game import Defender, Game, Roller
from rules.games.parts import remembered
from rules.games.stats import Stats
from rules.state.combatant import Combatant
from rules.state.ladder import steering
from rules.state.state import State

UNOPPOSED = Opposition()


@remembered
def _pool(
    game: Game,
    stats: Stats,
    who: int,
    slot: int | None,
    craft: Stats | None,
    defended: int,
    full: bool,
    melee: bool,
) -> Pool:
    return game.defence(Defender(Roller(stats, who, slot), craft, defended, full), melee)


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
    pool = _pool(game, who.stats, who.id, slot, craft, who.seat.defended, full_defence, melee)
    if game.offers_dodge:
        return Opposition(pool, offered=not full_defence) if full_defence or who.can_act else UNOPPOSED
    return Opposition(pool, counts=True)
