"""From a written table to a checked sheet or item: short forms opened, names looked up."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from rules.naming import as_key, unknown
from rules.refusal import Refusal
from rules.sheets.checking import FieldFault, Table, checked
from rules.sheets.house import Rules
from rules.sheets.items import Ability, Armor, BagItem, Condition, Item, Rune, Spell, Weapon
from rules.sheets.sheet import KnownRune, Magicite, Sheet, SheetKind
from rules.sheets.values import ATTRIBUTE_NAMES, Attribute

if TYPE_CHECKING:
    from rules.library.library import Library

T = TypeVar("T", bound=Item)


def attribute(name: str) -> Attribute:
    if as_key(name) not in ATTRIBUTE_NAMES:
        raise unknown("attribute", name, (known for known in ATTRIBUTE_NAMES if len(known) > 3))
    return ATTRIBUTE_NAMES[as_key(name)]


def skill(rules: Rules, name: str) -> str:
    return _among("skill", rules, name, rules.every_skill)


def element(rules: Rules, name: str) -> str:
    return _among("element", rules, name, tuple(rules.elements))


def is_skill(rules: Rules, key: str) -> bool:
    return rules.aliases.get(key, key) in rules.every_skill


def _among(kind: str, rules: Rules, name: str, known: tuple[str, ...]) -> str:
    key = as_key(str(name))
    key = rules.aliases.get(key, key)
    if key not in known:
        raise unknown(kind, name, known)
    return key


@contextmanager
def _at(field: str) -> Iterator[None]:
    try:
        yield
    except FieldFault as fault:
        raise FieldFault(f"{field}.{fault.field}".rstrip("."), fault.cause) from None
    except Refusal as fault:
        raise FieldFault(field, fault) from None


def _convert(table: Table, converters: dict[str, Callable[[Any], Any]]) -> Table:
    table = dict(table)
    for field, convert in converters.items():
        if field in table:
            with _at(field):
                table[field] = convert(table[field])
    return table


def _each(convert: Callable[[Any], Any]) -> Callable[[Any], list[Any]]:
    return lambda value: [convert(each) for each in (value if isinstance(value, list) else [value])]


def _keys(convert: Callable[[str], Any]) -> Callable[[Any], Table]:
    def converted(value: Any) -> Table:
        if not isinstance(value, dict):
            raise Refusal(f"should be a table such as {{ name = 3 }}, not {value!r:.40}")
        respelt: Table = {}
        for key, each in value.items():
            if convert(key) in respelt:
                raise Refusal(f"{convert(key)} is given twice")
            respelt[convert(key)] = each
        return respelt

    return converted


def _gather(table: Table, field: str, belongs: Callable[[str], bool]) -> Table:
    """Move keys written at the top of a table, such as `body = 4`, into their own table."""
    loose = {key: value for key, value in table.items() if belongs(key)}
    inner = table.get(field, {})
    if not loose or not isinstance(inner, dict):
        return table
    if twice := loose.keys() & inner.keys():
        raise FieldFault(field, f"{min(twice)} is given twice")
    return {key: value for key, value in table.items() if key not in loose} | {field: inner | loose}


def item(library: Library, model: type[T], table: Table) -> T:
    rules = library.rules

    def condition(name: Any) -> str:
        return library.get(Condition, str(name)).name

    def stone(value: Any) -> Any:
        found = checked(Magicite, _magicite(library, value))
        return {"spell": found.spell.name, "force": found.force}

    if model is Condition:
        table = _gather(table, "attributes", ATTRIBUTE_NAMES.__contains__)
    converters: dict[str, Callable[[Any], Any]] = {
        "skill": lambda name: skill(rules, name),
        "element": lambda name: element(rules, name),
        "resists": _keys(lambda name: element(rules, name)),
        "attributes": _keys(attribute),
        "condition": condition,
        "cures": _each(condition),
        "magicite": stone,
    }
    return checked(model, _convert(table, {k: v for k, v in converters.items() if k in model.model_fields}))


def _item(library: Library, model: type[T], value: Any) -> T:
    """An item that a sheet names, or writes out in place."""
    if isinstance(value, model):
        return value
    return item(library, model, value) if isinstance(value, dict) else library.get(model, str(value))


def _armor(library: Library, value: Any) -> Armor:
    ratings = str(value).split("/")
    if len(ratings) <= 2 and all(rating.strip().isdecimal() for rating in ratings):
        value = {"name": "Armour", "ballistic": ratings[0], "impact": ratings[-1]}
    return _item(library, Armor, value)


def _short_form(value: Any, *fields: str) -> Table:
    """Open `Spark:2` into its fields."""
    return value if isinstance(value, dict) else dict(zip(fields, str(value).split(":"), strict=False))


def _magicite(library: Library, value: Any) -> Any:
    if isinstance(value, Magicite):
        return value
    return _convert(_short_form(value, "spell", "force"), {"spell": lambda it: _item(library, Spell, it)})


def _rune(library: Library, value: Any) -> KnownRune:
    if isinstance(value, KnownRune):
        return value
    table = _short_form(value, "name", "level", "class")
    if strange := table.keys() - {"name", "level", "class"}:
        raise unknown("key", min(strange), ("name", "level", "class"))
    if "name" not in table:
        raise FieldFault("name", "is required")
    rune = _item(library, Rune, table["name"])
    of_class = table.get("class", True)
    return checked(KnownRune, {"rune": rune, "level": table.get("level", 1), "of_class": of_class})


def sheet(library: Library, table: Table) -> Sheet:
    rules = library.rules
    table = _gather(table, "attributes", ATTRIBUTE_NAMES.__contains__)
    table = _gather(table, "skills", lambda key: key not in Sheet.model_fields and is_skill(rules, key))
    if strange := table.keys() - Sheet.model_fields.keys():
        raise FieldFault(
            min(strange), unknown("key", min(strange), ["attributes", "skills", *field_names(rules)])
        )
    converters: dict[str, Callable[[Any], Any]] = {
        "attributes": _keys(attribute),
        "skills": _keys(lambda name: skill(rules, name)),
        "weapons": _each(lambda value: _item(library, Weapon, value)),
        "armor": _each(lambda value: _armor(library, value)),
        "spells": _each(lambda value: _item(library, Spell, value)),
        "magicite": _each(lambda value: _magicite(library, value)),
        "runes": _each(lambda value: _rune(library, value)),
        "services": _keys(library.esper),
        "abilities": _each(lambda value: _item(library, Ability, value)),
        "items": _keys(lambda name: library.get(BagItem, name).name),
        "vulnerable": _each(lambda name: element(rules, name)),
        "immune": _each(lambda name: element(rules, name)),
        "traits": _each(str),
        "themes": _each(str),
    }
    read = checked(Sheet, _convert(table, converters))
    if read.kind is SheetKind.ESPER and Attribute.MAGIC not in read.attributes:
        force = read.level * rules.magic.esper_force_per_level
        return checked(Sheet, dict(read) | {"attributes": read.attributes | {Attribute.MAGIC: force}})
    return read


def field_names(rules: Rules) -> list[str]:
    """Every name that a sheet's value goes by."""
    plain = [name for name in Sheet.model_fields if name not in ("attributes", "skills")]
    return [*(name for name in ATTRIBUTE_NAMES if len(name) > 3), *plain, *rules.every_skill]
