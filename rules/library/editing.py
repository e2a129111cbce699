"""Changing a sheet by `FIELD=VALUE`, and reading its fields back in the same spelling."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rules.library import reading
from rules.library.library import Library, Shelf
from rules.naming import as_key, fold, unknown
from rules.record import Choice
from rules.refusal import Refusal
from rules.sheets.checking import FieldFault
from rules.sheets.items import (
    Ability,
    Armor,
    ArmorKind,
    ArmorRating,
    BagItem,
    Condition,
    Item,
    Rune,
    Spell,
    Temperament,
    Weapon,
)
from rules.sheets.sheet import KnownRune, Magicite, Sheet
from rules.sheets.values import ATTRIBUTE_NAMES

LISTS = (
    "weapons",
    "armor",
    "spells",
    "magicite",
    "runes",
    "abilities",
    "traits",
    "vulnerable",
    "immune",
    "themes",
)
_SPENDABLE = ("edge", "energy", "willpower")
_SYNONYMS = {
    "weapon": "weapons",
    "spell": "spells",
    "rune": "runes",
    "ability": "abilities",
    "item": "items",
    "defend": "defence",
}


class Operator(Choice):
    SET = "="
    ADD = "+="
    SUBTRACT = "-="


class Assignment(NamedTuple):
    field: str
    operator: Operator
    text: str

    @property
    def key(self) -> str:
        key = as_key(self.field).removeprefix("attributes.").removeprefix("skills.")
        return _SYNONYMS.get(key, key)

    @property
    def parts(self) -> list[str]:
        return [part.strip() for part in self.text.split(",") if part.strip()]

    def number(self, present: int) -> int:
        text = self.text.strip()
        if not text.removeprefix("-" if text.startswith("-") else "+").isdecimal() or len(text) > 9:
            raise FieldFault(self.key, f"'{self.text}' is not a whole number")
        if self.operator is Operator.SET:
            return int(text)
        return present + (int(text) if self.operator is Operator.ADD else -int(text))

    def __str__(self) -> str:
        return f"{self.field}{self.operator}{self.text}"


def spelt(value: Any) -> str:
    """A sheet's value as one would type it."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case tuple():
            return ", ".join(map(spelt, value))
        case dict():
            return ", ".join(f"{name}:{count}" for name, count in value.items())
        case KnownRune():
            return f"{value.rune.name}:{value.level}{'' if value.of_class else ':no'}"
        case Magicite():
            return f"{value.spell.name}:{value.force}"
        case Armor(name="Armour", kind=ArmorKind.PLAIN):
            return (
                str(value.impact) if value.impact == value.ballistic else f"{value.ballistic}/{value.impact}"
            )
        case Item():
            return value.name
    return str(value)


def edit(
    library: Library, sheet: Sheet, assignments: Iterable[Assignment], others: Iterable[str] = ()
) -> Sheet:
    """`others` are further fields to suggest for a misspelt one."""
    for change in assignments:
        sheet = sheet.but(**_changed(library, sheet, change, others))
    return sheet


def _changed(library: Library, sheet: Sheet, change: Assignment, others: Iterable[str]) -> dict[str, Any]:
    """Check the one field on a blank sheet, so that the rest of this one is not looked up again."""
    key, rules = change.key, library.rules

    def read(field: str, value: Any) -> Any:
        return getattr(reading.sheet(library, {"name": sheet.name, field: value}), field)

    if key.removesuffix("_max") in ATTRIBUTE_NAMES:
        attribute = ATTRIBUTE_NAMES[key.removesuffix("_max")]
        rating = change.number(sheet.ratings[attribute])
        return {"attributes": sheet.attributes | read("attributes", {attribute: rating})}
    key = "energy" if key == "energy_max" else key
    if key.startswith("items."):
        name = library.get(BagItem, change.field.partition(".")[2]).name
        return {"items": read("items", sheet.items | {name: change.number(sheet.items.get(name, 0))})}
    if key not in Sheet.model_fields and reading.is_skill(rules, key):
        skill = reading.skill(rules, key)
        skills = sheet.skills | read("skills", {skill: change.number(sheet.skills.get(skill, 0))})
        return {"skills": {name: rating for name, rating in skills.items() if rating}}
    if key not in Sheet.model_fields or key in ("attributes", "skills"):
        raise unknown("field", change.field, [*reading.field_names(rules), *others])
    present = getattr(sheet, key)
    if key in ("services", "items"):
        given = dict([*part.split(":"), "1"][:2] for part in change.parts)
        counts = _counts(present, read(key, given), change.operator)
        return {key: read(key, {name: count for name, count in counts.items() if count or key == "services"})}
    if key == "armor" and change.operator is not Operator.SET and change.text.strip().isdecimal():
        return {key: read(key, _rerated(sheet, change))}
    if key in LISTS:
        return {key: read(key, _listed(present, change, choices(library).get(key, [])))}
    if change.operator is not Operator.SET:
        present = (present or 0) if key in ("gil", "xp") else present
        if type(present) is not int:
            raise FieldFault(key, f"is not a number here, so it takes = and not {change.operator}")
        return {key: read(key, change.number(present))}
    if not change.text and Sheet.model_fields[key].default is None:
        return {key: None}
    return {key: read(key, change.text)}


def _counts(present: dict[str, int], given: dict[str, int], operator: Operator) -> dict[str, int]:
    if operator is Operator.SET:
        return given
    sign = 1 if operator is Operator.ADD else -1
    return present | {name: max(0, present.get(name, 0) + sign * count) for name, count in given.items()}


def _rerated(sheet: Sheet, change: Assignment) -> list[Any]:
    """Only one body armour counts, so `armor+=2` raises that one and does not add another."""
    worn = sheet.body_armor or Armor(name="Armour")
    ratings = {rating.value: max(0, change.number(getattr(worn, rating))) for rating in ArmorRating}
    return [worn.model_dump(exclude_none=True) | ratings, *(each for each in sheet.armor if each is not worn)]


def _in_full(part: str, names: list[str]) -> str:
    """A typed name may be cut short, as everywhere in a command."""
    name, colon, rest = part.partition(":")
    starting = [each for each in names if fold(each).startswith(fold(name))]
    return f"{starting[0]}{colon}{rest}" if len(starting) == 1 and not name.isdecimal() else part


def _listed(present: tuple[Any, ...], change: Assignment, names: list[str]) -> list[Any]:
    if change.operator is Operator.ADD:
        return [*present, *(_in_full(part, names) for part in change.parts)]
    if change.operator is Operator.SET:
        # An item written out on the sheet itself is in no library, so naming it keeps it.
        own = {fold(spelt(each)): each for each in present}
        return [own.get(fold(part)) or _in_full(part, names) for part in change.parts]
    kept = list(present)
    for part in change.parts:
        held = [spelt(each).split(":")[0] for each in kept]
        folded = [fold(name) for name in held]
        if fold(part.split(":")[0]) not in folded:
            raise Refusal(f"{change.key}: {unknown('entry', part, held)}")
        del kept[folded.index(fold(part.split(":")[0]))]
    return kept


def choices(library: Library) -> dict[str, list[str]]:
    """The values that a field can take, for those that take names."""
    elements, spells = list(library.rules.elements), library.names(Spell)
    enums = {
        field: list(map(str, info.annotation))
        for field, info in Sheet.model_fields.items()
        if isinstance(info.annotation, type) and issubclass(info.annotation, Choice)
    }
    return enums | {
        "weapons": library.names(Weapon),
        "armor": library.names(Armor),
        "spells": spells,
        "magicite": spells,
        "runes": library.names(Rune),
        "services": library.names(Sheet, Shelf.ESPER),
        "vulnerable": elements,
        "immune": [*elements, *library.names(Condition)],
        "abilities": library.names(Ability),
        "items": library.names(BagItem),
        "temperament": library.names(Temperament),
        "crew": ["yes", "no"],
        "real_dice": ["yes", "no"],
    }


def differences(sheet: Sheet, base: Sheet) -> Iterator[Assignment]:
    """What would turn `base` into `sheet`, but for its name."""
    values = {
        field: spelt(getattr(sheet, field))
        for field in Sheet.model_fields
        if getattr(sheet, field) != getattr(base, field)
    }
    ratings = {
        str(each): rating for each, rating in sheet.attributes.items() if base.attributes.get(each) != rating
    }
    skills = {
        name: sheet.skills.get(name, 0)
        for name in base.skills | sheet.skills
        if sheet.skills.get(name) != base.skills.get(name)
    }
    for field, value in (values | ratings | skills).items():
        if field not in ("name", "attributes", "skills"):
            yield Assignment(f"{field}_max" if field in _SPENDABLE else field, Operator.SET, str(value))
