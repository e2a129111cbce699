"""A save's weapons, as loaded and fitted, with a critter's natural ones."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple
from xml.etree.ElementTree import Element

from content.chummer.damage import DAMAGE, Blow
from content.chummer.save import Save, as_name, in_use, number, text
from content.chummer.skills import Skills
from rules.sheets.checking import Table

_FISTS = "Unarmed Attack"
_SMARTLINK_DICE = 2


class Rank(IntEnum):
    """Which weapons come first. The first of all is the one in hand."""

    USUAL = 0
    SPECIAL = 1  # Thrown, launched or breathed.
    FISTS = 2


class Arm(NamedTuple):
    rank: Rank
    table: Table


class Weapons:
    def __init__(self, save: Save, skills: Skills, magic: int) -> None:
        self._save, self._skills, self._magic = save, skills, magic
        self._gear = {text(each, "guid"): each for each in save.gear if text(each, "guid")}
        self._carried = [each for holder in save.root.iterfind("weapons") for each in holder.iter("weapon")]
        # A launcher's ammunition is listed among the weapons, to show its damage.
        self._rounds = [each for each in self._carried if self._round_kind(each)]

    def __iter__(self) -> Iterator[Arm]:
        for each in self._carried:
            if each not in self._rounds:
                yield from self._carried_weapon(each)
        if all(text(each, "name") != _FISTS for each in self._carried):
            yield from self._fists_if_trained()
        for power in self._save.critter_powers():
            yield from self._natural(power)
        for each in self._rounds:
            if each not in self._save.used:
                self._save.leave("ammunition with no launcher", text(each, "name"))

    def _round_kind(self, weapon: Element) -> str | None:
        if text(weapon, "category") != "Gear":
            return None
        kinds: dict[str, str] = self._save.terms["launched"]
        return next((kind for word, kind in kinds.items() if word in text(weapon, "name").lower()), None)

    def _carried_weapon(self, weapon: Element) -> Iterator[Arm]:
        name, damage = text(weapon, "name"), text(weapon, "damage")
        ammunition = self._gear.get(text(weapon, "ammoloaded"))
        if blow := Blow.read(damage, text(weapon, "ap")):
            self._load(blow, ammunition)
            yield self._arm(weapon, name, blow)
            return
        armed = list(self._launcher(weapon, ammunition))
        if not armed:
            is_launcher = damage.lower() in " ".join(self._save.terms["launched"].values()).split()
            why = "nothing to launch" if is_launcher else f"damage {damage or 'none'}"
            self._save.leave("weapons", f"{name} ({why})")
        yield from armed

    def _load(self, blow: Blow, ammunition: Element | None) -> None:
        if ammunition is not None:
            self._save.used.add(ammunition)
            for change in ammunition.iter("weaponbonus"):
                blow.load(change)

    def _launcher(self, launcher: Element, ammunition: Element | None) -> Iterator[Arm]:
        """One weapon for each kind of round. The loaded kind, or else the first, takes its plain name."""
        name, takes = text(launcher, "name"), text(launcher, "damage").lower()
        loaded = "" if ammunition is None else text(ammunition, "name")
        rounds = [
            each
            for each in self._rounds
            if text(each, "name") == loaded or takes in (self._round_kind(each) or "").split()
        ]
        rounds.sort(key=lambda each: text(each, "name") != loaded)
        blows = {text(each, "name"): Blow.read(text(each, "damage"), text(each, "ap")) for each in rounds}
        if ammunition is not None and loaded not in blows:
            replaced = (text(ammunition, f"weaponbonus/{tag}replace") for tag in ("damage", "ap"))
            blows = {loaded: Blow.read(*replaced)} | blows
        self._save.used.update(rounds)
        harmful = {kind: blow for kind, blow in blows.items() if blow}
        for kind in blows.keys() - harmful.keys():
            self._save.leave("weapons", f"{kind} (no damage)")
        for place, (kind, blow) in enumerate(harmful.items()):
            called = f"{kind.rpartition(': ')[2]} {name}" if place else name
            yield Arm(Rank.SPECIAL, self._arm(launcher, called, blow).table)

    def _their_skill(self, weapon: Element) -> str:
        terms, category = self._save.terms, text(weapon, "category").removeprefix("Cyberware ")
        is_melee = text(weapon, "type") == "Melee"
        if named := text(weapon, "useskill"):
            return named
        if category == "Cyberware" and any(word in text(weapon, "name") for word in terms["implant_blades"]):
            return "Blades"
        if category == "Gear" and not is_melee:
            return "Throwing Weapons"
        by_category = (
            skill for skill, categories in terms["weapon_skills"].items() if category in categories
        )
        return next(by_category, "Unarmed Combat" if is_melee else "Pistols")

    def _arm(self, weapon: Element, name: str, blow: Blow) -> Arm:
        save, category, theirs = self._save, text(weapon, "category"), self._their_skill(weapon)
        called = {text(weapon, tag) for tag in ("name", "category", "spec", "spec2")}
        fittings = [*weapon.iterfind("accessories/accessory"), *weapon.iterfind("weaponmods/weaponmod")]
        fittings = list(filter(in_use, fittings))
        blow.bonus += save.bonus("WeaponCategoryDV", category)
        for each in fittings:
            blow.bonus += number(each, "dvbonus") or 0
            blow.add_ap(number(each, "apbonus") or 0)
        dice = self._fitted_dice(fittings) + save.bonus("WeaponCategoryDice", category)
        if text(weapon, "type") == "Melee":
            rank = self._as_fists(blow) if name == _FISTS else Rank.USUAL
            return Arm(rank, self._melee(name, blow, theirs, called, number(weapon, "reach") or 0, dice))
        table = self._table(name, blow, self._skills.for_weapon(theirs, "firearms", called), dice)
        table["use"] = "thrown" if table["skill"] == "throwing" else "ranged"
        table["bursts"] = bool(re.search("BF|FA", text(weapon, "mode")))
        if table["skill"] == "archery":
            table["meets"] = "impact"
        return Arm(Rank.SPECIAL if table["use"] == "thrown" else Rank.USUAL, table)

    def _table(self, name: str, blow: Blow, skilled: tuple[str, int], dice: int) -> Table:
        if blow.not_carried:
            self._save.leave("weapon details", f"{name} ({', '.join(blow.not_carried)})")
        return {"name": as_name(name), "skill": skilled[0], "attack_dice": skilled[1] + dice} | blow.fields()

    def _melee(
        self, name: str, blow: Blow, theirs: str, called: set[str], reach: int, dice: int = 0
    ) -> Table:
        skill, skill_dice = self._skills.for_weapon(theirs, "unarmed", called)
        reach = max(0, reach + self._save.bonus("Reach"))
        return self._table(name, blow, (skill, skill_dice), dice) | {"reach": reach, "parry": skill_dice}

    def _fitted_dice(self, fittings: list[Element]) -> int:
        """A smartlink and a laser sight do not add up."""
        aim = other = 0
        for each in fittings:
            name = text(each, "name")
            dice = number(each, "dicepool") or 0
            if "Rating" in text(each, "dicepool"):
                dice = (number(each, "rating") or 0) * (-1 if "-" in text(each, "dicepool") else 1)
            if name.startswith("Smartgun") and self._has_smartlink():
                aim = _SMARTLINK_DICE
            elif name.startswith(("Laser Sight", "Red Dot")):
                aim = max(aim, 1)
            elif dice:
                other += dice
            elif number(each, "rc") or name.startswith(("Gas Vent", "Gas-Vent")):
                self._save.leave("recoil compensation", name)
        return aim + other

    def _has_smartlink(self) -> bool:
        """Older saves have only the gear or the implant, and no improvement for it."""
        owned = (*self._save.gear, *self._save.root.iterfind("cyberwares//cyberware"))
        links = [each for each in owned if text(each, "name") == "Smartlink" and in_use(each)]
        self._save.used.update(links)
        return self._save.has("Smartlink") or bool(links)

    def _as_fists(self, blow: Blow) -> Rank:
        """Apply what powers and implants do for a bare-handed blow."""
        bonus, pierces = self._save.bonus("UnarmedDV"), self._save.bonus("UnarmedAP")
        blow.bonus += bonus
        blow.add_ap(pierces)
        if self._save.has("UnarmedDVPhysical"):
            blow.type = "p"
        return Rank.USUAL if blow.type == "p" else Rank.FISTS

    def _fists_if_trained(self) -> Iterator[Arm]:
        if any(self._save.improvements(kind) for kind in ("UnarmedDV", "UnarmedDVPhysical", "UnarmedAP")):
            blow = Blow("(s/2)", "s")
            yield Arm(self._as_fists(blow), self._melee(_FISTS, blow, "Unarmed Combat", set(), 0))

    def _natural(self, power: Element) -> Iterator[Arm]:
        name, remark = text(power, "name"), re.sub("[–—−]", "-", text(power, "extra"))
        if name.startswith("Natural Weapon"):
            # Such as "Bite: DV 5P, AP -1; Claws: DV 4P".
            for part in remark.split(";"):
                if table := self._natural_weapon(part):
                    self._save.used.add(power)
                    yield Arm(Rank.USUAL, table | {"mount": "natural"})
        elif name == "Elemental Attack" and self._magic and remark in self._save.terms["elements"]:
            element = self._save.terms["elements"][remark]
            blow = Blow(str(self._magic), "s" if element == "electric" else "p", ap="half")
            skilled = self._skills.for_weapon("Exotic Ranged Weapon", "firearms", {name, remark})
            table = self._table(f"{name} ({remark})", blow, skilled, 0)
            self._save.used.add(power)
            yield Arm(Rank.SPECIAL, table | {"use": "ranged", "mount": "natural", "element": element})

    def _natural_weapon(self, written: str) -> Table | None:
        name = re.match(r"\W*(?!DV)([^\W\d][^:(,\d]*?)\s*(?:[:(,\d]|DV)", written)
        packed = written[name.end(1) if name else 0 :].upper().replace(" ", "")
        damage = re.search(DAMAGE + r"(\([EF]\))?", packed)
        if not damage:
            return None
        ap, reach = re.search(r"AP:?([-+]?(?:\d+|HALF))", packed), re.search(r"REACH:?([-+]?\d\b)", packed)
        amount = damage[0].removeprefix("(") if damage[0].count("(") > damage[0].count(")") else damage[0]
        blow = Blow.read(amount, ap[1] if ap else "")
        if blow is None:
            return None
        called = name[1] if name else "Natural Weapon"
        return self._melee(called, blow, "Unarmed Combat", {called}, int(reach[1]) if reach else 0)
