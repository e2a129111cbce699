"""Verbs for spells and espers."""

from typing import Annotated

from app.language import tokens, words
from app.language.context import Context
from app.language.verb import Topic, Word, verb
from app.language.words import Count, Flag, MaybePositive, MaybeTargets, One, SpellName
from rules.actions.casting import Cast
from rules.actions.summoning import Summon
from rules.campaign import learning
from rules.dice.pool import RollName
from rules.library.library import Shelf
from rules.roster import espers
from rules.sheets.items import Spell
from rules.sheets.sheet import Sheet

_ESPER = words.from_library("ESPER", Sheet, lambda context: context.library.names(Sheet, Shelf.ESPER))


def _purchased(context: Context) -> list[str]:
    bought = context.anyone.purchased if context.anyone else {}
    return [tokens.quote(name) for name, count in bought.items() if count]


@verb("cast", Topic.MAGIC, each=True, rolls=(RollName.HITS, RollName.DEFEND, RollName.RESIST, RollName.DRAIN))
def cast(
    _: Context,
    spell: SpellName,
    targets: MaybeTargets = None,
    *,
    force: MaybePositive = None,
    magicite: Flag = False,
) -> Cast:
    """Resolve a spell and its drain. One that is not hostile is by default cast on oneself.
    `force` is for a variable spell, and `magicite` casts from a stone."""
    return Cast(spell=spell, force=force, magicite=magicite).at(targets or [])


@verb("summon", Topic.MAGIC, rolls=(RollName.HITS, RollName.DEFEND, RollName.DRAIN))
def summon(
    _: Context, esper: Annotated[Sheet, Word("ESPER", _ESPER.read, _purchased)], *, spend: Count = 0
) -> Summon:
    """Resolve a summoning and its drain. Each purchased service that you `spend` adds one."""
    return Summon(esper.name, spend)


@verb("charge", Topic.MAGIC)
def charge(context: Context, esper: One, services: Count = 1) -> None:
    """Charge an esper more services than the round's one."""
    espers.charge(context.scene, esper, services)


@verb("learn", Topic.MAGIC)
def learn(
    context: Context,
    spell: Annotated[Spell, words.from_library("SPELL", Spell, lambda context: context.library.names(Spell))],
) -> None:
    """Learn a spell, paying experience if they keep count of it.
    Nobody knows more of a level than of the level below."""
    learning.learn(context.scene, context.actor, spell)
