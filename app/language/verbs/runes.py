"""Verbs for runes."""

from typing import Annotated

from app.language import words
from app.language.context import Context
from app.language.verb import Topic, verb
from app.language.words import RuneName, ShieldArm, Targets
from rules import limits
from rules.actions.advancement import Advance
from rules.actions.keying import Drop, Key
from rules.actions.strike import Strike
from rules.dice.pool import RollName


@verb("key", Topic.RUNES, each=True, rolls=(RollName.WILL, RollName.WARM))
def key(_: Context, rune: RuneName) -> Key:
    """Key a rune and roll its warm-up. `willpower` spends a point on the Willpower roll."""
    return Key(rune)


@verb("drop", Topic.RUNES)
def drop(_: Context, rune: RuneName) -> Drop:
    """Stop a rune, and let it cool."""
    return Drop(rune)


@verb(
    "strike", Topic.RUNES, each=True, rolls=(RollName.HITS, RollName.DEFEND, RollName.DAMAGE, RollName.RESIST)
)
def strike(
    _: Context,
    rune: RuneName,
    targets: Targets,
    *,
    distance: Annotated[int | None, words.number(0, limits.AMOUNT, "METRES")] = None,
    shield_arm: ShieldArm = False,
) -> Strike:
    """Strike with a running rune. With no `distance`, the target is within range. `defend=N` is a dodge."""
    return Strike(rune=rune, metres=distance, shield_arm=shield_arm).at(targets)


@verb("advance", Topic.RUNES, rolls=(RollName.HITS,))
def advance(_: Context, rune: RuneName) -> Advance:
    """Roll to learn a rune's next level."""
    return Advance(rune)
