"""The dice and modifiers that a combatant brings to a test."""

from rules.dice.pool import Die, Part, Pool, RollName
from rules.sheets.values import DREADNOUGHT_NAMES, Attribute
from rules.state.combatant import Combatant

Parts = tuple[Part, ...]


def modifier(reason: str, amount: int) -> Parts:
    return (Part(reason, amount),) if amount else ()


def attribute(who: Combatant, attribute: Attribute) -> Parts:
    name = DREADNOUGHT_NAMES.get(attribute, attribute) if who.sheet.is_dreadnought else attribute
    return (Part(name.capitalize(), who.attribute(attribute)),)


def skill(who: Combatant, name: str) -> Parts:
    if rating := who.skill(name):
        return (Part(name, rating),)
    return modifier(f"no {name}", who.rules.weapons.unskilled_dice)


def condition_dice(who: Combatant) -> Parts:
    return tuple(Part(effect.name, effect.dice) for effect in who.effects if effect.dice)


def attack_dice(who: Combatant) -> Parts:
    return tuple(Part(effect.name, effect.attack_dice) for effect in who.effects if effect.attack_dice)


def wounds(who: Combatant) -> Parts:
    return modifier("wounds", -who.wound_penalty)


def hindrances(who: Combatant) -> Parts:
    """What every d6 test suffers, other than resisting damage or drain."""
    return wounds(who) + modifier("rune pain", -who.pain) + condition_dice(who)


def d10_pool(
    name: RollName, who: Combatant, parts: Parts, difficulty: Parts, slot: int | None = None
) -> Pool:
    return Pool(name, who.id, parts, Die.D10, difficulty + modifier("rune pain", who.pain), slot=slot)
