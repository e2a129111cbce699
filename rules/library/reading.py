"""From a written table to a checked sheet or item: short forms opened, names looked up."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, TypeVar

from rules import limits
from rules.naming import as_key, unknown
from rules.refusal import Refusal
from rules.sheets.checking import FieldFault, Table, checked
from rules.sheets.house import Rules
from rules.sheets.items import (
    MODIFIERS,
    Ability,
    Armor,
    BagItem,
    Condition,
    Item,
    Recipients,
    Rune,
    Spell,
    Temperament,
    Trigger,
    Usable,
    Weapon,
)
from rules.sheets.sheet import KnownRune, Magicite, Sheet, SheetKind
from rules.sheets.values import ATTRIBUTE_NAMES, Attribute

if TYPE_CHECKING:
    from rules.library.library import Library

T = TypeVar("T")
Entry = TypeVar("Entry", bound=Item)
_ENOUGH_FAULTS = 8
_NEEDS = {"threshold": "pool", "rounds": "condition", "sustained": "condition", "ap": "damage"}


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


Faults = list[tuple[str, str]]
Terms = tuple[Attribute | str | int, ...]


@lru_cache(maxsize=256)
def terms(rules: Rules, text: str) -> Terms:
    """A pool written as attributes, skills and numbers, such as `agility+unarmed-2`."""
    found: list[Attribute | str | int] = []
    for term in filter(None, re.split(r"\+|(?=-\s*[0-9])", text)):
        number = "".join(term.split())
        if re.fullmatch(r"-?[0-9]+", number):
            if len(number) > 9 or abs(int(number)) > limits.DICE:
                raise Refusal(f"{number[:12]} is outside the limits of {-limits.DICE} to {limits.DICE}")
            found.append(int(number))
        elif as_key(term) in ATTRIBUTE_NAMES:
            found.append(attribute(term))
        elif is_skill(rules, as_key(term)):
            found.append(skill(rules, term))
        else:
            raise unknown("attribute or skill", term, [*Attribute, *rules.every_skill])
    if not found:
        raise Refusal("a pool needs an attribute, a skill or a number")
    return tuple(found)


class _BadKeys(FieldFault):
    rest: Table  # Those under good keys, whose values can still be checked.


def _faults_in(field: str, fault: Refusal) -> Faults:
    inner = fault.faults if isinstance(fault, FieldFault) else [("", str(fault))]
    return [(f"{field}.{each}".strip("."), cause) for each, cause in inner]


def _converted(table: Table, converters: dict[str, Callable[[Any], Any]]) -> tuple[Table, Faults]:
    """A field with a fault is taken out, so that the rest can still be checked."""
    table, faults = dict(table), []
    for field in [each for each in table if each in converters]:
        try:
            table[field] = converters[field](table[field])
        except Refusal as fault:
            faults += _faults_in(field, fault)
            del table[field]
            if isinstance(fault, _BadKeys):
                table[field] = fault.rest
    return table, faults


def _all(attempts: Iterable[Callable[[], T]]) -> list[T]:
    """Try each, and raise their faults together."""
    results, faults = [], Faults()
    for attempt in attempts:
        try:
            results.append(attempt())
        except Refusal as fault:
            faults += _faults_in("", fault)
        if len(faults) >= _ENOUGH_FAULTS:
            break
    if faults:
        raise FieldFault.of(faults)
    return results


def _each(convert: Callable[[Any], Any]) -> Callable[[Any], list[Any]]:
    return lambda value: _all(
        partial(convert, each) for each in (value if isinstance(value, list) else [value])
    )


def _keys(convert: Callable[[str], Any]) -> Callable[[Any], Table]:
    def converted(value: Any) -> Table:
        if not isinstance(value, dict):
            raise Refusal(f"should be a table such as {{ name = 3 }}, not {value!r:.40}")
        respelt: Table = {}

        def take(key: str) -> None:
            if (proper := convert(key)) in respelt:
                raise Refusal(f"{proper} is given twice")
            respelt[proper] = value[key]

        try:
            _all(partial(take, key) for key in value)
        except FieldFault as fault:
            bad = _BadKeys.of(fault.faults)
            bad.rest = respelt
            raise bad from None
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


def _number_of_a_condition(name: str) -> str:
    if as_key(name) in ATTRIBUTE_NAMES:
        return attribute(name).value
    if as_key(name) not in MODIFIERS:
        raise unknown("number", name, [*MODIFIERS, *Attribute])
    return as_key(name)


def _listed(library: Library, model: type[Item], name: Any) -> str:
    """The proper spelling of a name. The entry is not read, so that two may name each other."""
    listing = library.listing(model, str(name))
    return listing.name if listing else library.get(model, str(name)).name


def item(library: Library, model: type[Entry], table: Table) -> Entry:
    rules = library.rules

    def condition(name: Any) -> str:
        return library.get(Condition, str(name)).name

    def stone(value: Any) -> Any:
        found = _magicite(library, value)
        return {"spell": found.spell.name, "force": found.force}

    def skills(value: Any) -> Table:
        return {key: skill(rules, name) for key, name in _keys(_number_of_a_condition)(value).items()}

    if model is Condition:
        table = _gather(table, "attributes", ATTRIBUTE_NAMES.__contains__)
        table = {"seconds" if key == "for" else key: value for key, value in table.items()}
    converters: dict[str, Callable[[Any], Any]] = {
        "skill": lambda name: skill(rules, name),
        "element": lambda name: element(rules, name),
        "resists": _keys(lambda name: element(rules, name)),
        "attributes": _keys(attribute),
        "magicite": stone,
        **dict.fromkeys(("condition", "during", "needs", "unless"), condition),
        "cures": _each(condition),
        "pool": lambda text: "+".join(map(str, terms(rules, str(text)))).replace("+-", "-"),
        "ammo": partial(_listed, library, BagItem),
        "abilities": _each(partial(_listed, library, Ability)),
        "per_level": _keys(_number_of_a_condition),
        "from_skill": skills,
        "weights": _keys(library.weight),
    }
    idle = _idle_fields(table) if issubclass(model, Usable) else []
    table, faults = _converted(table, {k: v for k, v in converters.items() if k in model.model_fields})
    return checked(model, table, faults + idle)


def _idle_fields(table: Table) -> Faults:
    """Those that count only beside another, which is missing."""
    given = {
        key for key, value in table.items() if key in _NEEDS and value != Usable.model_fields[key].default
    }
    faults = [
        (key, f"needs {other}") for key, other in _NEEDS.items() if key in given and not table.get(other)
    ]
    if as_key(str(table.get("on"))) == Recipients.ATTACKER and as_key(str(table.get("when"))) != Trigger.HIT:
        faults.append(("on", '"attacker" needs when = "hit"'))
    return faults


def _item(library: Library, model: type[Entry], value: Any) -> Entry:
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


def _magicite(library: Library, value: Any) -> Magicite:
    if isinstance(value, Magicite):
        return value
    table = _short_form(value, "spell", "force")
    return checked(Magicite, *_converted(table, {"spell": partial(_item, library, Spell)}))


def _immunity(library: Library, name: Any) -> str:
    """An element, or a condition."""
    rules, key = library.rules, as_key(str(name))
    if rules.aliases.get(key, key) in rules.elements:
        return element(rules, name)
    if listing := library.listing(Condition, str(name)):
        return as_key(listing.name)
    raise unknown("element or condition", str(name), [*rules.elements, *library.names(Condition)])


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
    strange = [key for key in table if key not in Sheet.model_fields][:_ENOUGH_FAULTS]
    misspelt = [
        (key, str(unknown("key", key, ["attributes", "skills", *field_names(rules)]))) for key in strange
    ]
    table = {key: value for key, value in table.items() if key in Sheet.model_fields}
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
        "immune": _each(partial(_immunity, library)),
        "temperament": partial(_listed, library, Temperament),
        "traits": _each(str),
        "themes": _each(str),
    }
    table, faults = _converted(table, converters)
    read = checked(Sheet, table, misspelt + faults)
    if read.kind is SheetKind.ESPER and Attribute.MAGIC not in read.attributes:
        force = read.level * rules.magic.esper_force_per_level
        return checked(Sheet, dict(read) | {"attributes": read.attributes | {Attribute.MAGIC: force}})
    return read


def field_names(rules: Rules) -> list[str]:
    """Every name that a sheet's value goes by."""
    plain = [name for name in Sheet.model_fields if name not in ("attributes", "skills")]
    return [*(name for name in ATTRIBUTE_NAMES if len(name) > 3), *plain, *rules.every_skill]
