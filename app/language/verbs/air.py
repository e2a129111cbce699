"""Verbs for the ladder and craft."""

from typing import Annotated

from app.language import tokens, words
from app.language.context import Context
from app.language.verb import Topic, Word, verb
from app.language.words import Count, Flag, Many, MaybeCount
from rules.actions.climb import Assist, Climb
from rules.dice.pool import RollName
from rules.roster import flight
from rules.state.combatant import Combatant


def _craft(context: Context) -> list[str]:
    return [tokens.typed(who.name) for who in context.state.present.values() if who.sheet.is_craft]


@verb("climb", Topic.AIR, each=True, rolls=(RollName.HITS,))
def climb(_: Context) -> Climb:
    """Roll to improve Position."""
    return Climb()


@verb("assist", Topic.AIR, each=True, rolls=(RollName.HITS,))
def assist(_: Context) -> Assist:
    """As a passenger, help the helm. Each hit adds a die to the craft's next climb or crash test."""
    return Assist()


@verb("position", Topic.AIR)
def position(context: Context, who: Many, height: Count) -> None:
    """Set Position by hand."""
    for each in who:
        flight.set_position(context.scene, each, height)


@verb("board", Topic.AIR)
def board(
    context: Context,
    who: Many,
    craft: Annotated[Combatant, Word("CRAFT", words.one_here, _craft)],
    *,
    pilot: Flag = False,
) -> None:
    """Go aboard a craft. With `pilot`, the first one named takes the helm."""
    flight.board(context.scene, who, craft, pilot=pilot)


@verb("unboard", Topic.AIR, rolls=(RollName.LANDING,))
def unboard(context: Context, who: Many) -> None:
    """Leave a craft. In the air, anyone who cannot fly falls."""
    for each in [each for each in who if each.seat.aboard is not None] or who:
        flight.unboard(context.scene, each)


@verb("takeoff", Topic.AIR)
def takeoff(context: Context, who: Many, *, position: MaybeCount = None) -> None:
    """Join the ladder."""
    flight.take_off(context.scene, who, position)


@verb("land", Topic.AIR)
def land(context: Context, who: Many) -> None:
    """Leave the ladder, safely."""
    flight.land(context.scene, who)
