"""Verbs for turns and initiative."""

from typing import Annotated, NamedTuple

from app.language import tokens, words
from app.language.context import Context
from app.language.verb import Topic, Word, verb
from app.language.words import Flag, Many, MaybeFlag, MaybeSide, One
from rules import limits
from rules.campaign import fights
from rules.dice.pool import RollName
from rules.time import flow, initiative, ties

_ROLLS = (RollName.INITIATIVE,)


class Score(NamedTuple):
    points: int
    signed: bool


def _score(_: Context, word: str) -> Score:
    return Score(words.whole_number(word, -limits.RATING, limits.AMOUNT), tokens.unquote(word)[0] in "+-−")


@verb("start", Topic.TURNS, rolls=_ROLLS)
def start(context: Context, *, air: MaybeFlag = None, ambush: MaybeSide = None) -> None:
    """Roll initiative and begin round 1. With `air`, flyers take their starting Positions.
    An encounter that belongs in the air starts there unless you write `air=no`."""
    fights.need_fight(context.scene)
    flow.start(context.scene, air=air, ambush=ambush)


@verb("next", Topic.TURNS, rolls=_ROLLS, aliases=("n",))
def next_(context: Context, whole: Annotated[str | None, words.one_of("round")] = None) -> None:
    """End this turn. `next round` skips the rest of the round."""
    if whole:
        flow.next_round(context.scene)
    else:
        flow.next_turn(context.scene)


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
    who: Many,
    score: Annotated[Score, Word("SCORE", _score)],
    *,
    keep: Flag = False,
) -> None:
    """Set the initiative score, before wounds, for this round. With a sign, adjust it. `keep` pins it."""
    fights.need_fight(context.scene)
    change = initiative.adjust if score.signed else initiative.set_score
    for each in {each.seat.group or each.id: each for each in who}.values():
        change(context.scene, context.scene.now(each), score.points, keep=keep)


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


@verb("ties", Topic.TURNS)
def ties_(context: Context, who: Many) -> None:
    """Whenever these have the same initiative in this fight, they act in the order named."""
    fights.need_fight(context.scene)
    ties.settle(context.scene, who)
