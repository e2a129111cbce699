"""Sheets and items put into words."""

from collections.abc import Iterator

from app.reports.english import counted
from rules.library.editing import spelt
from rules.sheets.items import (
    MODIFIERS,
    Ability,
    Armor,
    BagItem,
    Condition,
    Effects,
    Encounter,
    Item,
    Mount,
    Recipients,
    Spell,
    Takes,
    Trigger,
    Usable,
    Use,
    Weapon,
)
from rules.sheets.sheet import Sheet

_FLAGS = {
    "no_turn": "no turn",
    "no_defence": "no defence",
    "no_casting": "no magic",
    "full_defence": "adds dodge",
    "counterspell": "adds counterspell",
    "cover": "not in melee",
    "reflects": "reflects spells",
    "changes_side": "changes sides",
    "held": "cannot move or use a weapon",
}
_WHEN = {
    Trigger.START: "as the fight starts",
    Trigger.ROUND: "each round",
    Trigger.HALF: "at half its track",
    Trigger.HIT: "when hit",
    Trigger.DOWN: "when it falls",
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
    if weapon.ammo:
        yield f"uses {weapon.ammo}"
    yield from filter(None, (weapon.element, *_afflictions(weapon), weapon.notes))


def _afflictions(source: Effects) -> Iterator[str]:
    if source.heal:
        yield f"heals {source.heal}"
    if source.heal_stun:
        yield f"heals {source.heal_stun}S"
    if source.repair:
        yield f"repairs {source.repair}"
    if source.condition:
        lasts = f" for {counted(source.rounds, 'round')}" if source.rounds else ""
        yield source.condition + (", sustained" if source.sustained else lasts)
    if source.cures:
        yield f"cures {', '.join(source.cures)}"
    flags = {"revives": source.revives, "stabilises": source.stabilises}
    flags |= {f"{source.energy} energy": source.energy > 0, f"{source.edge} Edge": source.edge > 0}
    yield from (words for words, present in flags.items() if present)


def effects(thing: Usable) -> Iterator[str]:
    """What an item or an ability does, and when."""
    if isinstance(thing, Ability) and thing.when:
        yield _WHEN[thing.when]
    if thing.damage:
        yield " ".join(
            filter(
                None, (thing.damage.upper() if thing.damage[:-1].isdigit() else thing.damage, thing.element)
            )
        )
    yield from _afflictions(thing)
    details = {
        f"AP {thing.ap}": thing.ap,
        f"on {thing.on}": thing.on not in (None, Recipients.SELF),
        f"while {thing.during}": thing.during,
        "area": thing.area,
        "melee": thing.melee,
        f"rolls {thing.pool}": thing.pool,
        f"needs {thing.threshold} hits": thing.threshold > 1,
        f"{thing.action} action": thing.action is not Takes.COMPLEX,
    }
    if isinstance(thing, Ability):
        details[f"{counted(thing.uses or 0, 'use')} a fight"] = thing.uses
        details[f"recharges in {counted(thing.recharge or 0, 'round')}"] = thing.recharge
    yield from (words for words, present in details.items() if present)
    if not thing.does_something:
        yield "a reminder" if isinstance(thing, Ability) else "a counter"


def condition_effects(condition: Condition) -> Iterator[str]:
    yield from _signed(condition, *MODIFIERS)
    yield from (f"{attribute.label} {change:+}" for attribute, change in condition.attributes.items())
    if condition.each_round:
        yield f"{condition.each_round.replace('-', 'heals ')} a round"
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
        "Temperament": sheet.temperament or "",
        "Notes": sheet.notes,
    }
    return ((label, text) for label, text in facts.items() if text)


def fields(item: Item) -> Iterator[tuple[str, str]]:
    """Every field that matters of a library entry, for its preview."""
    if isinstance(item, Encounter):
        yield from (("", command) for command in item.commands)
    if isinstance(item, Usable):
        yield "Does", ", ".join(effects(item))
    always = {
        Sheet: ("side",),
        Spell: ("kind", "level"),
        Weapon: ("skill", "cost"),
        Armor: ("cost",),
        BagItem: ("cost",),
    }.get(type(item), ())
    for field, info in type(item).model_fields.items():
        value = getattr(item, field)
        told = isinstance(item, Usable) and field not in ("cost", "notes", "needs", "unless")
        if (
            not told
            and field not in ("name", "commands", "origin")
            and (field in always or value != info.get_default(call_default_factory=True))
        ):
            text = spelt(value).replace(":", " ") if isinstance(value, dict) else spelt(value)
            yield field.replace("_", " ").capitalize(), text or "unknown"
    yield "Origin", {"source": "the game's text", "base": "its base game"}.get(item.origin, "a house default")
