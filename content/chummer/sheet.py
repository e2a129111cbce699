"""Putting a save's parts together as a sheet."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from content.chummer import armor
from content.chummer.save import Save, as_name, number, says, text
from content.chummer.skills import Skills
from content.chummer.weapons import Weapons
from rules import limits
from rules.library import reading
from rules.library.library import Library
from rules.naming import combatant_name
from rules.refusal import Refusal
from rules.sheets import formula
from rules.sheets.checking import Table
from rules.sheets.items import Armor, Spell, Use, Weapon
from rules.sheets.sheet import Sheet
from rules.sheets.values import DamageType

Piece = TypeVar("Piece", Weapon, Armor)

_DICE_FOR_A_BOX = 3
_RANGE_IN_BOXES = 2
_HALF_ARMOR_IN_DICE = 3


def _attributes(save: Save) -> dict[str, int]:
    found = {}
    for each in save.root.iterfind("attributes/attribute"):
        if name := save.terms["attributes"].get(text(each, "name")):
            total = number(each, "totalvalue")
            rating = number(each, "value") if total is None else total
            if rating is None:
                raise Refusal(f"attribute {text(each, 'name')} has no number")
            found[name] = rating
    if not found:
        raise Refusal("it has no attributes, so it is not a Chummer character")
    if not says(save.root, "magenabled"):
        found.pop("magic", None)
    return found


def _sound(save: Save, library: Library, model: type[Piece], tables: Iterable[Table]) -> Iterator[Piece]:
    for table in tables:
        try:
            yield reading.item(library, model, table)
        except Refusal:
            save.leave("weapons" if model is Weapon else "armour", table["name"])


def _worth(weapon: Weapon, table: Table) -> float:
    """About how many boxes it deals in these hands."""
    attributes = {
        letter: table["attributes"].get(name, 0) for letter, name in formula.ATTRIBUTE_LETTERS.items()
    }
    damage = formula.parse(weapon.damage)
    dice = table["skills"].get(weapon.skill, -1) + weapon.attack_dice + weapon.reach
    dice += _HALF_ARMOR_IN_DICE if weapon.ap == "half" else -weapon.ap
    boxes: float = damage.value(attributes) + dice / _DICE_FOR_A_BOX
    if weapon.use is Use.RANGED:
        boxes += _RANGE_IN_BOXES
    return boxes if damage.type is DamageType.PHYSICAL else boxes - 1


def _weapons(save: Save, library: Library, skills: Skills, table: Table) -> list[Weapon]:
    """Best first, since the first is the one in hand."""
    ranked = [
        (rank, weapon)
        for rank, written in Weapons(save, skills, table["attributes"].get("magic", 0))
        for weapon in _sound(save, library, Weapon, [written])
    ]
    ranked.sort(key=lambda each: (each[0], -_worth(each[1], table)))
    for _, weapon in ranked[limits.ITEMS :]:
        save.leave("weapons", weapon.name)
    return [weapon for _, weapon in ranked[: limits.ITEMS]]


def _magic(save: Save, library: Library) -> Table:
    found: Table = {"spells": []}
    for name in (text(each, "name") for each in save.root.iterfind("spells/spell")):
        if library.listing(Spell, name):
            found["spells"].append(name)
        else:
            save.leave("spells", name)
    if tradition := save.terms["traditions"].get(text(save.root, "tradition")):
        found["tradition"] = tradition
    elif says(save.root, "magician"):
        save.leave("tradition, so it is innate", text(save.root, "tradition") or "none given")
    return found


def _pain(save: Save) -> Table:
    for each in save.root.iterfind("qualities/quality"):
        if tolerance := re.match("(High|Low) Pain Tolerance", text(each, "name")):
            save.used.update(
                [each, *save.improvements("CMThreshold"), *save.improvements("CMThresholdOffset")]
            )
            return {"pain_tolerance": tolerance[1]}
    return {}


def _list_the_rest(save: Save) -> None:
    """Whatever was not used is listed, unless it is known to have no bearing on a fight."""
    for kind, each in save.unused_improvements():
        if not kind.startswith(tuple(save.terms["no_bearing"])) and (value := number(each, "val")):
            words = save.terms["bonuses"].get(kind, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind).lower())
            save.leave("bonuses", f"{text(each, 'improvedname') or words} {value:+}")
    for track in ("physical", "stun"):
        if boxes := number(save.root, f"{track}cmfilled"):
            save.leave("wounds", f"{boxes} {track}")
    for heading, path in save.terms["listed"].items():
        for each in save.root.iterfind(path):
            if each not in save.used:
                save.leave(heading, text(each, "name"))


def read(file: Path, library: Library) -> tuple[Sheet, list[str]]:
    save = Save(file)
    table: Table = {"name": "Imported", "side": "party", "attributes": _attributes(save)}
    for name in (file.stem, text(save.root, "name"), text(save.root, "alias")):
        with suppress(Refusal):
            table["name"] = combatant_name(as_name(name))
    skills = Skills(save, library.rules)
    table["skills"] = skills.ratings
    table["passes"] = max(1, min(library.rules.turns.most_passes, 4, 1 + save.bonus("InitiativePass")))
    table["weapons"] = _weapons(save, library, skills, table)
    table["armor"] = list(_sound(save, library, Armor, armor.pieces(save)))
    table |= _magic(save, library) | _pain(save)
    skills.list_the_rest()
    _list_the_rest(save)
    left = [f"{heading}: {', '.join(dict.fromkeys(names))}" for heading, names in save.left.items()]
    return reading.sheet(library, table), left
