"""A save's XML, and the record of what has been used of it and what is left behind."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from content.loader import shipped_text
from rules import limits
from rules.refusal import Refusal


def text(element: Element, tag: str) -> str:
    return " ".join((element.findtext(tag) or "").split())


def number(element: Element, tag: str) -> int | None:
    written = text(element, tag)
    return int(written) if re.fullmatch(r"[+-]?[0-9]{1,6}", written) else None


def says(element: Element, tag: str) -> bool:
    return text(element, tag).lower() == "true"


def in_use(element: Element) -> bool:
    """Older saves lack these marks, and then everything counts."""
    return all(text(element, tag).lower() != "false" for tag in ("equipped", "installed", "enabled"))


def as_name(written: str) -> str:
    return "".join(filter(str.isprintable, re.sub('["“”]', "'", written)))[: limits.NAME].strip()


def _parse(file: Path) -> Element:
    try:
        if file.stat().st_size > limits.IMPORT_BYTES:
            raise Refusal(f"the file is larger than the limit of {limits.IMPORT_BYTES // 1_000_000} MB")
        written = file.read_bytes()
    except OSError as fault:
        raise Refusal(f"cannot be read: {fault.strerror}") from None
    try:
        return ElementTree.fromstring(written)
    except (ElementTree.ParseError, ValueError, LookupError) as fault:
        raise Refusal(f"not a Chummer save; its XML cannot be read: {fault}") from None


class Save:
    def __init__(self, file: Path) -> None:
        self.root = _parse(file)
        if self.root.tag != "character":
            raise Refusal("not a Chummer character")
        if (edition := text(self.root, "gameedition")) not in ("", "SR4"):
            raise Refusal(f"it is for {as_name(edition)}, and only Shadowrun 4 saves can be imported")
        self.terms = tomllib.loads(shipped_text("terms/chummer.toml"))
        self.left: dict[str, list[str]] = {}
        self.used: set[Element] = set()
        self._improvements: dict[str, list[Element]] = {}
        for each in filter(in_use, self.root.iterfind("improvements/improvement")):
            self._improvements.setdefault(text(each, "improvementttype"), []).append(each)
        # Gear nests inside other gear, armour and cyberware. What is in a vehicle is not at hand.
        holders = [each for tag in ("gears", "armors", "cyberwares") for each in self.root.iterfind(tag)]
        self.gear = [each for holder in holders for each in holder.iter("gear")]

    def leave(self, heading: str, what: str) -> None:
        self.left.setdefault(heading, []).append(what or "unnamed")

    def improvements(self, kind: str, name: str | None = None) -> list[Element]:
        found = self._improvements.get(kind, [])
        return [each for each in found if name in (None, text(each, "improvedname"))]

    def total(self, improvements: list[Element]) -> int:
        """Use these improvements. Of those that share a `unique` name, only the best counts."""
        self.used.update(improvements)
        best: dict[object, int] = {}
        for each in improvements:
            key, value = text(each, "unique") or each, number(each, "val") or 0
            best[key] = max(value, best.get(key, value))
        return sum(best.values())

    def bonus(self, kind: str, name: str | None = None) -> int:
        return self.total(self.improvements(kind, name))

    def has(self, kind: str) -> bool:
        self.used.update(self.improvements(kind))
        return bool(self.improvements(kind))

    def critter_powers(self) -> Iterator[Element]:
        return self.root.iterfind("critterpowers/critterpower")

    def unused_improvements(self) -> Iterator[tuple[str, Element]]:
        for kind, found in self._improvements.items():
            yield from ((kind, each) for each in found if each not in self.used)
