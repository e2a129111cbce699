"""What is worn, and the roll to resist damage."""

from collections.abc import Iterator

from rules.dice.pool import Part, Pool, RollName
from rules.games import parts
from rules.sheets.items import Armor, ArmorKind, ArmorRating, Penetration, Weapon
from rules.sheets.values import Attribute
from rules.state.combatant import Combatant

_TRAINED = {
    (ArmorKind.HEAVY, ArmorRating.BALLISTIC): "heavy_armor",
    (ArmorKind.LIGHT, ArmorRating.IMPACT): "light_armor",
}


def weapon_in_hand(who: Combatant) -> Weapon | None:
    return next(iter(who.held_weapons), None)


def shield(who: Combatant, weapon: Weapon | None) -> Armor | None:
    """A two-handed weapon gets nothing from a shield and pays nothing for it."""
    if weapon and weapon.hands == 2:
        return None
    shields = (piece for piece in who.sheet.armor if piece.kind is ArmorKind.SHIELD)
    return max(shields, key=lambda piece: piece.ballistic + piece.impact, default=None)


def worn(who: Combatant) -> Iterator[Armor]:
    if who.sheet.armor:
        yield from filter(None, (who.sheet.body_armor, shield(who, weapon_in_hand(who))))
        yield from (piece for piece in who.sheet.armor if piece.kind is ArmorKind.EXTRA)


def armor_rating(who: Combatant, rating: ArmorRating) -> int:
    points = sum(effect.armor for effect in who.effects)
    for piece in worn(who):
        points += piece.ballistic if rating is ArmorRating.BALLISTIC else piece.impact
        points += who.skill(_TRAINED.get((piece.kind, rating), "")) // 2
    return max(0, points)


def too_weak(who: Combatant) -> parts.Parts:
    short = max((piece.strength for piece in worn(who)), default=0) - who.attribute(Attribute.STRENGTH)
    return parts.modifier("armour too heavy", max(0, short) * who.rules.weapons.too_weak_dice)


def vulnerability(who: Combatant, element: str | None) -> int:
    return who.rules.weapons.vulnerable_damage if element in who.sheet.vulnerable else 0


def element_dice(who: Combatant, element: str | None) -> parts.Parts:
    return tuple(Part(piece.name, piece.resists[element]) for piece in worn(who) if element in piece.resists)


def resistance(
    who: Combatant,
    rating: ArmorRating,
    ap: Penetration = 0,
    element: str | None = None,
    *,
    slot: int | None = None,
    name: RollName = RollName.RESIST,
) -> tuple[Pool, int]:
    """The pool that resists, and the armour in it. Wounds do not reduce it."""
    attribute, halved = Attribute.BODY, ap == "half"
    if chart := who.rules.elements.get(element or ""):
        attribute, rating, halved = chart.attribute, chart.armor, halved or chart.halved
    armor = armor_rating(who, rating) // (2 if halved else 1)
    dice = parts.attribute(who, attribute) + parts.modifier(f"{rating.capitalize()}{'/2' * halved}", armor)
    pierced = max(0, armor + ap) if isinstance(ap, int) and armor else armor
    dice += parts.modifier("AP", pierced - armor) + element_dice(who, element)
    return Pool(name, who.id, dice, slot=slot), pierced
