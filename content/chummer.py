"""Reading a Chummer save for Shadowrun 4 as a sheet, with a list of what did not carry over."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from content.loader import shipped_text
from rules import limits
from rules.library import reading
from rules.library.library import Library
from rules.naming import as_key, combatant_name
from rules.refusal import Refusal
from rules.sheets.checking import Table
from rules.sheets.items import Armor, Spell, Weapon, penetration
from rules.sheets.sheet import Sheet

_UNUSED = {
    "cyberware": "cyberwares/cyberware",
    "adept powers": "powers/power",
    "critter powers": "critterpowers/critterpower",
    "martial arts": "martialarts/martialart",
    "gear": "gears/gear",
    "vehicles": "vehicles/vehicle",
    "spirits": "spirits/spirit",
}


def _text(element: Element, tag: str) -> str:
    return " ".join((element.findtext(tag) or "").split())


def _number(element: Element, tag: str) -> int | None:
    text = _text(element, tag)
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,6}", text) else None


def _name(text: str) -> str:
    return "".join(filter(str.isprintable, re.sub('["“”]', "'", text)))[: limits.NAME].strip()


class _Import:
    def __init__(self, root: Element, library: Library) -> None:
        self.root, self.library = root, library
        self.terms = tomllib.loads(shipped_text("terms/chummer.toml"))
        self.left: dict[str, list[str]] = {}

    def leave(self, heading: str, what: str) -> None:
        self.left.setdefault(heading, []).append(_name(what) or "unnamed")

    def improvements(self, kind: str) -> list[int]:
        """Of those that share a `unique` name, only the best counts."""
        best: dict[object, int] = {}
        for each in self.root.iterfind("improvements/improvement"):
            if _text(each, "improvementttype") == kind and _text(each, "enabled").lower() != "false":
                key, value = _text(each, "unique") or each, _number(each, "val") or 0
                best[key] = max(value, best.get(key, value))
        return list(best.values())

    def attributes(self) -> Table:
        found: Table = {}
        for each in self.root.iterfind("attributes/attribute"):
            if name := self.terms["attributes"].get(_text(each, "name")):
                total = _number(each, "totalvalue")
                rating = _number(each, "value") if total is None else total
                if rating is None:
                    raise Refusal(f"attribute {_text(each, 'name')} has no number")
                found[name] = rating
        if not found:
            raise Refusal("it has no attributes, so it is not a Chummer character")
        if _text(self.root, "magenabled").lower() != "true":
            found.pop("magic", None)
        return found

    def skill_for(self, name: str) -> str | None:
        key = self.terms["skills"].get(name, as_key(name))
        return reading.skill(self.library.rules, key) if reading.is_skill(self.library.rules, key) else None

    def skills(self) -> Table:
        """Where several of Shadowrun's skills become one here, the best counts."""
        sources: dict[str, dict[str, int]] = {}
        for each in self.root.iterfind("skills/skill"):
            name, rating = _text(each, "name"), _number(each, "rating") or 0
            skill = None if _text(each, "knowledge").lower() == "true" else self.skill_for(name)
            if rating > 0 and skill:
                sources.setdefault(skill, {})[name] = rating
                if _text(each, "spec"):
                    self.leave("specialisations", f"{name} ({_text(each, 'spec')})")
            elif rating > 0:
                self.leave("skills", f"{name} {rating}")
        skills = {skill: max(ratings.values()) for skill, ratings in sources.items()}
        for skill, ratings in sources.items():
            for name in (name for name, rating in ratings.items() if rating < skills[skill]):
                self.leave("skills merged into a higher one", f"{name} {ratings[name]} ({skill})")
        for each in self.root.iterfind("improvements/improvement"):
            if _text(each, "improvementttype") in ("Skill", "Reach", "PhysicalCM", "StunCM") and _number(
                each, "val"
            ):
                what = _text(each, "improvedname") or _text(each, "improvementttype")
                self.leave("bonuses", f"{what} {_number(each, 'val'):+}")
        return skills

    def armor(self) -> Iterator[Table]:
        for each in self.root.iterfind("armors/armor"):
            name, parts = _text(each, "name"), [each, *each.iterfind("armormods/armormod")]
            parts = [part for part in parts if _text(part, "equipped").lower() != "false"]
            if each not in parts or None in (_number(each, "b"), _number(each, "i")):
                self.leave("armour not worn" if each not in parts else "armour", name)
                continue
            ballistic, impact = (sum(_number(part, tag) or 0 for part in parts) for tag in "bi")
            adds = _text(each, "b").startswith("+") or _text(each, "i").startswith("+")
            kind = "shield" if adds and "shield" in name.lower() else "extra" if adds else "plain"
            yield {"name": _name(name), "kind": kind, "ballistic": ballistic, "impact": impact}
        ballistic, impact = (sum(self.improvements(f"{rating}Armor")) for rating in ("Ballistic", "Impact"))
        if ballistic or impact:
            self.leave("natural and implanted armour", f"+{ballistic}/+{impact}")

    def weapons(self) -> Iterator[Table]:
        for each in self.root.iterfind("weapons/weapon"):
            name, category, written = _text(each, "name"), _text(each, "category"), _text(each, "damage")
            damage = re.fullmatch(
                r"((?:STR|[-+/()0-9])+?)([PS])((?:\(.*)?)", written.replace(" ", "").upper()
            )
            if not damage:
                self.leave("weapons", f"{name} (damage {written or 'none'})")
                continue
            melee = _text(each, "type") == "Melee"
            skill = self.skill_for(_text(each, "useskill") or category) or (
                "unarmed" if melee else "firearms"
            )
            weapon: Table = {
                "name": _name(name),
                "skill": skill,
                "damage": (damage[1].replace("STR", "s") + damage[2]).lower(),
            }
            weapon["use"] = "melee" if melee else "thrown" if skill == "throwing" else "ranged"
            weapon["reach"] = max(0, _number(each, "reach") or 0)
            weapon["bursts"] = bool(re.search("BF|FA", _text(each, "mode")))
            weapon |= {"meets": "impact"} if skill == "archery" or "(F)" in damage[3] else {}
            weapon |= {"element": "electric"} if "(E)" in damage[3] else {}
            if damage[3].replace("(E)", "").replace("(F)", ""):
                self.leave("weapon details", f"{name} ({written})")
            first_ap, _, other_ap = _text(each, "ap").partition("/")
            with suppress(Refusal):
                weapon["ap"] = penetration(first_ap or "0")
            if other_ap or "ap" not in weapon:
                self.leave("weapon details", f"{name} (AP {_text(each, 'ap')})")
            yield weapon

    def sound(
        self, model: type[Weapon] | type[Armor], heading: str, tables: Iterator[Table]
    ) -> Iterator[Weapon | Armor]:
        for table in tables:
            try:
                yield reading.item(self.library, model, table)
            except Refusal:
                self.leave(heading, table["name"])

    def spells(self) -> Iterator[str]:
        for name in (_text(each, "name") for each in self.root.iterfind("spells/spell")):
            if self.library.listing(Spell, name):
                yield name
            else:
                self.leave("spells", name)

    def sheet(self, fallback_name: str) -> Sheet:
        table: Table = {
            "name": "Imported",
            "side": "party",
            "attributes": self.attributes(),
            "skills": self.skills(),
        }
        for name in (fallback_name, _text(self.root, "name"), _text(self.root, "alias")):
            with suppress(Refusal):
                table["name"] = combatant_name(_name(name))
        table["passes"] = max(
            1, min(self.library.rules.turns.most_passes, 4, 1 + sum(self.improvements("InitiativePass")))
        )
        table["weapons"] = list(self.sound(Weapon, "weapons", self.weapons()))
        table["armor"] = list(self.sound(Armor, "armour", self.armor()))
        table["spells"] = list(self.spells())
        if tradition := self.terms["traditions"].get(_text(self.root, "tradition")):
            table["tradition"] = tradition
        elif _text(self.root, "magician").lower() == "true":
            self.leave("tradition, so it is innate", _text(self.root, "tradition") or "none given")
        for name in (_text(each, "name") for each in self.root.iterfind("qualities/quality")):
            if tolerance := re.match("(High|Low) Pain Tolerance", name):
                table["pain_tolerance"] = tolerance[1]
            else:
                self.leave("qualities", name)
        for heading, path in _UNUSED.items():
            for each in self.root.iterfind(path):
                self.leave(heading, _text(each, "name"))
        return reading.sheet(self.library, table)


def read(file: Path, library: Library) -> tuple[Sheet, list[str]]:
    try:
        if file.stat().st_size > limits.IMPORT_BYTES:
            raise Refusal(f"the file is larger than the limit of {limits.IMPORT_BYTES // 1_000_000} MB")
        root = ElementTree.fromstring(file.read_bytes())
    except OSError as fault:
        raise Refusal(f"cannot be read: {fault.strerror}") from None
    except Refusal:
        raise
    except (ElementTree.ParseError, ValueError, LookupError) as fault:
        raise Refusal(f"not a Chummer save; its XML cannot be read: {fault}") from None
    if root.tag != "character":
        raise Refusal("not a Chummer character")
    if (edition := _text(root, "gameedition")) not in ("", "SR4"):
        raise Refusal(f"it is for {_name(edition)}, and only Shadowrun 4 saves can be imported")
    work = _Import(root, library)
    sheet = work.sheet(file.stem)
    return sheet, [f"{heading}: {', '.join(dict.fromkeys(names))}" for heading, names in work.left.items()]
