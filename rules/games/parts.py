"""The dice and modifiers that a combatant brings to a test, in either game."""

from functools import lru_cache

from rules.dice.pool import Part, Parts, modifier
from rules.games.stats import Stats
from rules.sheets.values import Attribute

remembered = lru_cache(maxsize=4096)


@remembered
def attribute(stats: Stats, attribute: Attribute) -> Parts:
    name = stats.game.attribute_names.get(attribute, attribute)
    return (Part(name.capitalize(), stats.ratings[attribute]),)


@remembered
def from_conditions(stats: Stats, field: str) -> Parts:
    """Each condition that has this modifier."""
    return tuple(Part(each.name, getattr(each, field)) for each in stats.effects if getattr(each, field))


@remembered
def wounds_and_conditions(stats: Stats) -> Parts:
    return modifier("wounds", -stats.wounds) + from_conditions(stats, "dice")


@remembered
def hindrances(stats: Stats) -> Parts:
    """What every d6 test suffers, other than resisting damage or drain."""
    pain = modifier("rune pain", -stats.pain)
    return modifier("wounds", -stats.wounds) + pain + from_conditions(stats, "dice")


@remembered
def harder_to_hit(stats: Stats, melee: bool) -> Parts:
    """Defence dice from conditions. Cover is no help in melee."""
    counted = (each for each in stats.effects if each.defend_dice and not (melee and each.cover))
    return tuple(Part(each.name, each.defend_dice) for each in counted)


def cover(stats: Stats) -> Parts:
    return tuple(Part(each.name, each.defend_dice) for each in stats.effects if each.cover)


@remembered
def piloting(craft: Stats, built_in_crew: bool) -> Parts:
    """What a craft adds to its pilot's rolls. A built-in crew already counts its damage as their own."""
    dice = modifier("Maneuver", craft.sheet.maneuver)
    if built_in_crew:
        return dice
    return dice + modifier(f"{craft.sheet.name} damaged", -craft.wounds) + from_conditions(craft, "dice")
