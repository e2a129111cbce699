"""The manual's charts, made from the content and the house rules in use."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from app.reports.english import counted
from app.reports.items import condition_effects, effects, weapon_traits
from content import loader
from rules.campaign import shop
from rules.library.library import Library, Shelf
from rules.refusal import Refusal
from rules.sheets.items import (
    Armor,
    Condition,
    Encounter,
    Ending,
    Item,
    Rune,
    Spell,
    SpellKind,
    Temperament,
    Usable,
    Weapon,
)
from rules.sheets.sheet import Sheet

_ORIGINS = {"source": "S", "base": "B", "house": "H"}


def table(title: str, header: str, rows: Iterable[Iterable[object]]) -> Iterator[str]:
    yield f"\n## {title}\n\n| {header} |\n|{'---|' * (header.count('|') + 1)}"
    for row in rows:
        cells = (re.sub(r"([|*<\[`\\])", r"\\\1", "" if cell is None else str(cell)) for cell in row)
        yield f"| {' | '.join(cells)} |"


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(
            f"{key} {_plain(each)}".strip()
            for key, each in value.items()
            if each not in (None, False) or type(each) is int
        )
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    return "" if value is True else str(value)


def _numbers(library: Library) -> Iterator[str]:
    """Values are those in use. Their meanings and origins are the shipped file's comments."""
    comments, section = {}, ""
    for line in loader.shipped_text("rules.toml").splitlines():
        if heading := re.fullmatch(r"\[rules\.(\w+)\]", line):
            section = heading[1]
        elif found := re.fullmatch(r"(\w+) = .* # ?(.*?) ?\[([SBH])\]", line):
            comments[section, found[1]] = (found[2], found[3])
    for section, values in library.rules.model_dump(mode="json").items():
        if isinstance(values, dict) and section != "aliases":
            meanings = {key: comments.get((section, key), ("", "H")) for key in values}
            rows = (
                (key, ". ".join(filter(None, (_plain(value), meanings[key][0]))), meanings[key][1])
                for key, value in values.items()
            )
            yield from table(f"rules.{section}", "Key | Value | From", rows)
    yield f"\n## Skills\n\n{', '.join(library.rules.every_skill)}."


def _each(library: Library, shelf: Shelf) -> Iterator[Any]:
    for name in library.names(shelf.model, shelf):
        try:
            yield library.get(shelf.model, name)
        except Refusal:
            continue  # A broken entry is reported when the campaign opens.


def _weapon(weapon: Weapon) -> tuple[object, ...]:
    return weapon.skill, weapon.damage, ", ".join(weapon_traits(weapon))


def _armor(armor: Armor) -> tuple[object, ...]:
    told = {"name", "origin", "kind", "ballistic", "impact", "cost"}
    extras = armor.model_dump(mode="json", exclude_defaults=True, exclude=told)
    return armor.kind, f"{armor.ballistic}/{armor.impact}", _plain(extras)


def _spell(spell: Spell) -> tuple[object, ...]:
    words = {
        spell.kind: True,
        spell.damage: spell.kind in (SpellKind.DIRECT, SpellKind.INDIRECT),
        spell.element or "": spell.element,
        "area": spell.area,
        "mana": spell.mana,
        f"+{spell.bonus}": spell.bonus,
        spell.condition or "": spell.condition,
        "sustained": spell.sustained,
        "revives": spell.revives,
        "cures ailments": spell.cures,
    }
    effect = ", ".join(word for word, present in words.items() if present)
    return spell.level, spell.force or "any", spell.drain, effect


def _usable(thing: Usable) -> tuple[object, ...]:
    return (", ".join(effects(thing)),)


def _esper(esper: Sheet) -> tuple[object, ...]:
    return esper.level, ", ".join(esper.themes), ", ".join(each.name for each in esper.abilities)


def _rune(rune: Rune) -> tuple[object, ...]:
    return rune.series, rune.power, rune.damage or rune.condition


def _condition(condition: Condition) -> tuple[object, ...]:
    words = list(condition_effects(condition))
    if condition.rounds:
        words.append(counted(condition.rounds, "round"))
    if condition.ends is not Ending.NEVER:
        words.append(f"ends: {condition.ends}")
    return (", ".join(words),)


def _temperament(temperament: Temperament) -> tuple[object, ...]:
    return temperament.prefers, temperament.notes


def _encounter(encounter: Encounter) -> tuple[object, ...]:
    return "air" if encounter.air else "ground", encounter.rehearsed


_CHARTS: tuple[tuple[str, Shelf, str, Callable[[Any], tuple[object, ...]]], ...] = (
    ("Weapons", Shelf.WEAPON, "Skill | Damage | Properties", _weapon),
    ("Armour", Shelf.ARMOR, "Kind | B/I | Properties", _armor),
    ("Items", Shelf.ITEM, "Effect", _usable),
    ("Abilities", Shelf.ABILITY, "Effect", _usable),
    ("Spells", Shelf.SPELL, "Level | Force | Drain | Effect", _spell),
    ("Espers", Shelf.ESPER, "Level | Themes | Abilities", _esper),
    ("Runes", Shelf.RUNE, "Series | Power | Effect", _rune),
    ("Conditions", Shelf.CONDITION, "Effect", _condition),
    ("Temperaments", Shelf.TEMPERAMENT, "Prefers | Plays", _temperament),
    ("Encounters", Shelf.ENCOUNTER, "Starts | Rehearsed", _encounter),
)


def _price(library: Library, item: Item) -> str:
    price = shop.price(library.rules, item)
    return f"{price.amount} {price.currency}" if price else ""


def lines(library: Library) -> Iterator[str]:
    yield "# Charts\n\nS is from the game's text, B from its base game, and H is a house default."
    yield "Inside the app, this page shows your own content and house rules."
    yield from _numbers(library)
    for title, shelf, header, cells in _CHARTS:
        items = list(_each(library, shelf))
        if any(_price(library, item) for item in items):
            rows = [(item.name, *cells(item), _price(library, item), _ORIGINS[item.origin]) for item in items]
            yield from table(title, f"Name | {header} | Price | From", rows)
        elif items:
            rows = [(item.name, *cells(item), _ORIGINS[item.origin]) for item in items]
            yield from table(title, f"Name | {header} | From", rows)
