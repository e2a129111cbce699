"""Verbs for turns and initiative."""

from typing import Annotated

from app.language import words
from app.language.context import Context
from app.language.verb import Topic, verb
from app.language.words import Flag, MaybeSide, One
from rules import limits
from rules.campaign import fights
from rules.dice.pool import RollName
from rules.time import flow, initiative

_ROLLS = (RollName.INITIATIVE,)


@verb("start", Topic.TURNS, rolls=_ROLLS)
def start(context: Context, *, air: Flag = False, ambush: MaybeSide = None) -> None:
    """Roll initiative and begin round 1. With `air`, flyers take their starting Positions."""
    fights.need_fight(context.scene)
    flow.start(context.scene, air=air, ambush=ambush)


@verb("next", Topic.TURNS, rolls=_ROLLS, aliases=("n",))
def next_(context: Context, whole: Annotated[str | None, words.one_of("round")] = None) -> None:
    """End this turn. `next round` skips the rest of the round."""
    (flow.next_round if whole else flow.next_turn)(context.scene)


@verb("delay", Topic.TURNS, rolls=_ROLLS)
def delay(context: Context) -> None:
    """Hold this turn, to step in with `act` at any time before the next one."""
    context.scene.need_started()
    flow.delay(context.scene, context.actor)


@verb("act", Topic.TURNS)
def act(context: Context, who: One) -> None:
    """Step in with a held turn. Whoever was acting carries on afterwards."""
    flow.step_in(context.scene, who)


@verb("init", Topic.TURNS)
def init(
    context: Context,
    who: words.Many,
    score: Annotated[int, words.number(-limits.RATING, limits.AMOUNT, "SCORE")],
    *,
    keep: Flag = False,
) -> None:
    """Set the initiative score, before wounds, for this round. `keep` pins it."""
    fights.need_fight(context.scene)
    for each in who:
        initiative.set_score(context.scene, context.scene.now(each), score, keep=keep)


@verb("move", Topic.TURNS)
def move(
    context: Context,
    who: One,
    where: Annotated[str, words.one_of("before", "after")],
    other: One,
    *,
    keep: Flag = False,
) -> None:
    """Change the order by hand. They take the other's score, and a tie between them always falls this way;
    `keep` pins both."""
    initiative.move(context.scene, who, other, after=where == "after", keep=keep)


@verb("end", Topic.TURNS)
def end(context: Context) -> None:
    """Finish the fight. The party remains, with its wounds."""
    fights.end(context.scene)
