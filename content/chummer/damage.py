"""Chummer's many spellings of damage and AP, and what ammunition does to them."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self
from xml.etree.ElementTree import Element

from content.chummer.save import number, text
from rules.refusal import Refusal
from rules.sheets.checking import Table
from rules.sheets.items import Penetration, penetration

DAMAGE = r"((?:STR|[-+/()0-9]){0,40}?(?:STR|[0-9)]))([PS])"


@dataclass
class Blow:
    amount: str
    type: str
    remarks: str = ""  # Such as (e) for electric, (f) for flechette, or a blast.
    ap: Penetration = 0
    bonus: int = 0
    unread: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, damage: str, ap: str) -> Self | None:
        written = re.fullmatch(DAMAGE + r"(\(.*)?", damage.replace(" ", "").upper())
        if not written:
            return None
        blow = cls(written[1].replace("STR", "s"), written[2].lower(), (written[3] or "").lower())
        blow.set_ap(ap)
        return blow

    def set_ap(self, written: str) -> None:
        first, _, other = re.sub("[–—−]", "-", written).partition("/")
        with suppress(Refusal):
            self.ap = penetration(first or "0")
            if not other:
                return
        self.unread.append(f"AP {written}")

    def add_ap(self, points: int) -> None:
        if self.ap != "half":
            self.ap += points

    def load(self, change: Element) -> None:
        """Apply the `weaponbonus` of ammunition. A flechette weapon's figures already include flechette."""
        if "(f)" in self.remarks and any("(f)" in written for written in change.itertext()):
            return
        if kind := re.fullmatch(r"([ps])(.*)", text(change, "damagetype").lower()):
            self.type, self.remarks = kind[1], kind[2]
        self.bonus += number(change, "damage") or 0
        if replacement := Blow.read(text(change, "damagereplace"), ""):
            self.amount, self.type, self.remarks = replacement.amount, replacement.type, replacement.remarks
            self.bonus = 0
        elif written := text(change, "damagereplace"):
            self.unread.append(f"damage {written}")
        if replaced_ap := text(change, "apreplace"):
            self.set_ap(replaced_ap)
        elif number(change, "ap") is not None:
            self.add_ap(number(change, "ap") or 0)
        elif text(change, "ap"):
            self.set_ap(text(change, "ap"))

    @property
    def formula(self) -> str:
        if not self.bonus:
            return f"{self.amount}{self.type}"
        if self.amount.isdecimal():
            return f"{max(0, int(self.amount) + self.bonus)}{self.type}"
        inner = re.fullmatch(r"\(([^()]*)\)", self.amount)
        return f"({inner[1] if inner else self.amount}{self.bonus:+}){self.type}"

    @property
    def not_carried(self) -> list[str]:
        blast = self.remarks.replace("(e)", "").replace("(f)", "").replace("radius", " radius")
        return [*re.findall(r"[^()]+", blast), *self.unread]

    def fields(self) -> Table:
        fields: Table = {"damage": self.formula, "ap": self.ap}
        if "(f)" in self.remarks or "/m" in self.remarks or "radius" in self.remarks:
            fields["meets"] = "impact"
        if "(e)" in self.remarks:
            fields["element"] = "electric"
        return fields
