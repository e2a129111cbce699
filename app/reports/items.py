"""Sheets and items put into words."""

from collections.abc import Iterator

from rules.library.editing import spelt
from rules.sheets.items import Armor, Condition, Encounter, Item, Mount, Spell, Use, Weapon
from rules.sheets.sheet import Sheet

_FLAGS = {
    "no_turn": "no turn",
    "no_defence": "no defence",
    "no_casting": "no magic",
    "full_defence": "adds dodge",
    "counterspell": "adds counterspell",
}


def _signed(item: Item, *fields: str) -> Iterator[str]:
    return (f"{field.replace('_', ' ')} {getattr(item, field):+}" for field in fields if getattr(item, field))


def weapon_traits(weapon: Weapon) -> Iterator[str]:
    if weapon.ap:
        yield f"AP {'-half' if weapon.ap == 'half' else format(weapon.ap, '+')}"
    if weapon.reach:
        yield f"reach {weapon.reach}"
    flags = {
        weapon.use.value: weapon.use not in (Use.MELEE, Use.VOLLEY) and weapon.mount is not Mount.MOUNTED,
        "mounted": weapon.mount is Mount.MOUNTED,
        "2-hand": weapon.hands == 2,
        "returning": weapon.returning,
        "bursts": weapon.bursts,
        f"heals {weapon.heals:.0%}": bool(weapon.heals),
    }
    yield from (name for name, present in flags.items() if present)
    yield from _signed(weapon, "parry", "attack_dice", "thrown_damage")
    yield from (f"{trait.replace('_', '-')} {bonus:+}" for trait, bonus in weapon.bane.items())
    if weapon.magicite:
        yield f"magicite {weapon.magicite.spell} F{weapon.magicite.force}"
    yield from filter(None, (weapon.element, weapon.notes))


def condition_effects(condition: Condition) -> Iterator[str]:
    yield from _signed(
        condition, "dice", "attack_dice", "defend_dice", "spell_resist_dice", "passes", "armor"
    )
    yield from (f"{attribute.label} {change:+}" for attribute, change in condition.attributes.items())
    if condition.each_round:
        yield f"{condition.each_round} a round"
    yield from (words for field, words in _FLAGS.items() if getattr(condition, field))


def sheet_facts(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """What a sheet holds besides its attributes and what it can attack with."""
    worn = (
        f"{piece.name} ({piece.notes})" if piece.notes else piece.name
        for piece in sheet.armor
        if spelt(piece) == piece.name
    )
    facts = {
        "Wears": ", ".join(worn),
        "Vulnerable": spelt(sheet.vulnerable),
        "Immune": spelt(sheet.immune),
        "Traits": spelt(sheet.traits + sheet.themes),
        "Skills": ", ".join(f"{name.replace('_', ' ')} {rating}" for name, rating in sheet.skills.items()),
        "Notes": sheet.notes,
    }
    return ((label, text) for label, text in facts.items() if text)


def fields(item: Item) -> Iterator[tuple[str, str]]:
    """Every field that matters of a library entry, for its preview."""
    if isinstance(item, Encounter):
        yield from (("", command) for command in item.commands)
    always = {Sheet: ("side",), Spell: ("kind", "level"), Weapon: ("skill", "cost"), Armor: ("cost",)}.get(
        type(item), ()
    )
    for field, info in type(item).model_fields.items():
        value = getattr(item, field)
        if field not in ("name", "commands", "origin") and (
            field in always or value != info.get_default(call_default_factory=True)
        ):
            text = spelt(value).replace(":", " ") if isinstance(value, dict) else spelt(value)
            yield field.replace("_", " ").capitalize(), text or "unknown"
    yield "Origin", {"source": "the game's text", "base": "its base game"}.get(item.origin, "a house default")
