"""Verbs for automatic play."""

from typing import Annotated

from app.language import words
from app.language.context import Context
from app.language.outcomes import Repeat
from app.language.verb import Topic, verb
from rules.dice.pool import RollName
from rules.refusal import Refusal
from rules.sheets.values import Side
from rules.state import order
from rules.state.state import State
from rules.tactics.auto import play_turn

_ALL = "all"
_ROLLS = (
    *(RollName.HITS, RollName.DEFEND, RollName.RESIST, RollName.DAMAGE, RollName.DRAIN),
    *(RollName.WILL, RollName.WARM, RollName.INITIATIVE),
)


def _go_on(state: State, side: str) -> Repeat:
    fight, last_round = state.world.fight, state.turn.round + state.rules.tactics.most_rounds - 1

    def goes_on(now: State) -> bool:
        theirs = side == _ALL or now.actor is None or now.actor.fights_for == side
        return (
            theirs and now.world.fight == fight and now.turn.round <= last_round and not order.is_decided(now)
        )

    if order.is_decided(state):
        raise Refusal("the fight is decided; end finishes it")
    if state.actor and not goes_on(state):
        raise Refusal(f"it is {state.actor.name}'s turn; auto alone plays it")
    return Repeat("auto", goes_on)


@verb("auto", Topic.TURNS, rolls=_ROLLS)
def auto(context: Context, side: Annotated[str | None, words.one_of(*Side, _ALL)] = None) -> Repeat | None:
    """Play the best move of the actor or its whole group, and end the turn unless that decides the fight.
    With a side, go on until another side's turn; with `all`, until the fight is decided. Each turn is one
    entry and one undo."""
    scene = context.scene
    scene.need_started()
    if context.named and not order.has_the_turn(scene.state, context.named):
        raise Refusal(f"it is not {context.named.name}'s turn")
    if side is None:
        play_turn(scene)
        return None
    if scene.dice.calls or scene.overruled:
        raise Refusal(f"auto {side} takes no typed dice and no !; auto alone does")
    return _go_on(scene.state, side)
