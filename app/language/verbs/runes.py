"""Verbs for runes."""

from typing import Annotated

from app.language import words
from app.language.context import Context
from app.language.verb import Topic, verb
from app.language.words import RuneName, Target
from rules import limits
from rules.actions import advancement, keying, strike
from rules.dice.pool import RollName


@verb("key", Topic.RUNES, each=True, rolls=(RollName.WILL, RollName.WARM))
def key(context: Context, rune: RuneName) -> None:
    """Key a rune and roll its warm-up. `willpower` spends a point on the Willpower roll."""
    keying.key(context.scene, context.actor, rune)


@verb("drop", Topic.RUNES)
def drop(context: Context, rune: RuneName) -> None:
    """Stop a rune, and let it cool."""
    keying.drop(context.scene, context.actor, rune)


@verb("strike", Topic.RUNES, each=True, rolls=(RollName.HITS, RollName.DAMAGE, RollName.RESIST))
def strike_(
    context: Context,
    rune: RuneName,
    target: Target,
    *,
    distance: Annotated[int | None, words.number(0, limits.AMOUNT, "METRES")] = None,
) -> None:
    """Strike with a running rune. With no `distance`, the target is within range."""
    strike.strike(context.scene, context.actor, rune, target, distance)


@verb("advance", Topic.RUNES, rolls=(RollName.HITS,))
def advance(context: Context, rune: RuneName) -> None:
    """Roll to learn a rune's next level."""
    advancement.advance(context.scene, context.actor, rune)
