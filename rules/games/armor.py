"""What is worn, and what it does for and against its wearer."""

from rules.dice.pool import Part, Parts, modifier
from rules.games.parts import from_conditions, remembered
from rules.games.stats import Stats
from rules.sheets.items import Armor, ArmorKind, ArmorRating
from rules.sheets.values import Attribute

_TRAINED = {
    (ArmorKind.HEAVY, ArmorRating.BALLISTIC): "heavy_armor",
    (ArmorKind.LIGHT, ArmorRating.IMPACT): "light_armor",
}


def shield(stats: Stats) -> Armor | None:
    """The shield that is up. With a two-handed weapon in hand, none is."""
    if stats.in_hand and stats.in_hand.hands == 2:
        return None
    shields = (piece for piece in stats.sheet.armor if piece.kind is ArmorKind.SHIELD)
    return max(shields, key=lambda piece: piece.ballistic + piece.impact, default=None)


@remembered
def worn(stats: Stats) -> tuple[Armor, ...]:
    extras = (piece for piece in stats.sheet.armor if piece.kind is ArmorKind.EXTRA)
    return (*filter(None, (stats.sheet.body_armor, shield(stats))), *extras)


@remembered
def rating(stats: Stats, kind: ArmorRating) -> int:
    points = sum(effect.armor for effect in stats.effects)
    for piece in worn(stats):
        points += piece.ballistic if kind is ArmorRating.BALLISTIC else piece.impact
        points += stats.skill(_TRAINED.get((piece.kind, kind), "")) // 2
    return max(0, points)


def too_weak(stats: Stats) -> Parts:
    short = max((piece.strength for piece in worn(stats)), default=0) - stats.ratings[Attribute.STRENGTH]
    return modifier("armour too heavy", max(0, short) * stats.rules.weapons.too_weak_dice)


@remembered
def attack_modifiers(stats: Stats, melee: bool, shield_arm: bool) -> Parts:
    """What a raised shield and conditions do to every attack and strike."""
    raised, dice = shield(stats), from_conditions(stats, "attack_dice")
    if raised and (shield_arm or not raised.own_arm_only):
        dice = modifier(raised.name, raised.attack_dice) + dice
    return dice + from_conditions(stats, "melee_dice") if melee else dice


def vulnerability(stats: Stats, element: str | None) -> int:
    return stats.rules.weapons.vulnerable_damage if element in stats.sheet.vulnerable else 0


def element_dice(stats: Stats, element: str | None) -> Parts:
    return tuple(Part(each.name, each.resists[element]) for each in worn(stats) if element in each.resists)
