"""The verb for ties in the turn order."""

from app.language.context import Context
from app.language.verb import Topic, verb
from app.language.words import Many
from rules.campaign import fights
from rules.time import ties


@verb("ties", Topic.TURNS)
def ties_(context: Context, who: Many) -> None:
    """Whenever these have the same initiative in this fight, they act in the order named."""
    fights.need_fight(context.scene)
    ties.settle(context.scene, who)
