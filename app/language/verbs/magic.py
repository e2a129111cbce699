"""Verbs for spells and espers."""

from typing import Annotated

from app.language import tokens, words
from app.language.context import Context
from app.language.verb import Topic, Word, verb
from app.language.words import Copies, Count, Flag, MaybePositive, One, SpellName, Targets
from rules.actions import casting, espers
from rules.campaign import learning
from rules.dice.pool import RollName
from rules.library.library import Shelf
from rules.sheets.items import Spell
from rules.sheets.sheet import Sheet

_ESPER = words.from_library("ESPER", Sheet, lambda context: context.library.names(Sheet, Shelf.ESPER))


def _purchased(context: Context) -> list[str]:
    bought = context.anyone.purchased if context.anyone else {}
    return [tokens.quote(name) for name, count in bought.items() if count]


@verb("cast", Topic.MAGIC, each=True, rolls=(RollName.HITS, RollName.DEFEND, RollName.RESIST, RollName.DRAIN))
def cast(
    context: Context,
    spell: SpellName,
    targets: Targets,
    *,
    force: MaybePositive = None,
    magicite: Flag = False,
) -> None:
    """Resolve a spell and its drain. `force` is for a variable spell, and `magicite` casts from a stone."""
    casting.cast(context.scene, context.actor, spell, targets, force, magicite=magicite)


@verb("summon", Topic.MAGIC, rolls=(RollName.HITS, RollName.DEFEND, RollName.DRAIN))
def summon(
    context: Context, esper: Annotated[Sheet, Word("ESPER", _ESPER.read, _purchased)], *, spend: Count = 0
) -> None:
    """Resolve a summoning and its drain. Each purchased service that you `spend` adds one."""
    espers.summon(context.scene, context.actor, esper, spend)


@verb("charge", Topic.MAGIC)
def charge(context: Context, esper: One, services: Count = 1) -> None:
    """Charge an esper more services than the round's one."""
    espers.charge(context.scene, esper, services)


@verb("learn", Topic.MAGIC)
def learn(
    context: Context,
    spell: Annotated[Spell, words.from_library("SPELL", Spell, lambda context: context.library.names(Spell))],
) -> None:
    """Learn a spell. Nobody knows more of a level than of the level below."""
    learning.learn(context.scene, context.actor, spell)


@verb("buy", Topic.MAGIC)
def buy(context: Context, esper: Annotated[Sheet, _ESPER], *, copies: Copies = 1) -> None:
    """Buy a service from an esper. It takes more services at every lower level first."""
    for _ in range(copies):
        learning.buy_service(context.scene, context.actor, esper)
