"""A save's armour: worn, implanted and natural."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from content.chummer.save import Save, as_name, in_use, number, text
from rules.sheets.checking import Table


def pieces(save: Save) -> Iterator[Table]:
    for each in save.root.iterfind("armors/armor"):
        if not in_use(each):
            save.leave("armour not worn", text(each, "name"))
        elif None in (number(each, "b"), number(each, "i")):
            save.leave("armour", text(each, "name"))
        else:
            yield _worn(save, each)
    implanted = (save.bonus("BallisticArmor"), save.bonus("ImpactArmor"))
    for name, (ballistic, impact) in (("Natural Armour", _hide(save)), (_built_in_name(save), implanted)):
        if ballistic or impact:
            yield {"name": name, "kind": "extra", "ballistic": ballistic, "impact": impact}


def _worn(save: Save, armor: Element) -> Table:
    name, mods = text(armor, "name"), list(filter(in_use, armor.iterfind("armormods/armormod")))
    ballistic, impact = (
        max(0, sum(number(part, tag) or 0 for part in (armor, *mods)) - (number(armor, f"{tag}damage") or 0))
        for tag in "bi"
    )
    kind = "plain"
    if text(armor, "b").startswith("+") or text(armor, "i").startswith("+"):
        kind = "shield" if "shield" in name.lower() else "extra"
    resists = {}
    for mod in mods:
        if element := save.terms["armor_mods"].get(text(mod, "name")):
            resists[element] = number(mod, "rating") or 1
        elif not (number(mod, "b") or number(mod, "i")):
            save.leave("armour modifications", text(mod, "name"))
    return {"name": as_name(name), "kind": kind, "ballistic": ballistic, "impact": impact, "resists": resists}


def _built_in_name(save: Save) -> str:
    found = (*save.improvements("BallisticArmor"), *save.improvements("ImpactArmor"))
    is_implanted = any(text(each, "improvementsource") in ("Cyberware", "Bioware") for each in found)
    return "Implanted Armour" if is_implanted else "Tough Skin"


def _hide(save: Save) -> tuple[int, int]:
    """A critter's armour is a power, with its ratings written as a remark."""
    found = (*save.improvements("BallisticArmor"), *save.improvements("ImpactArmor"))
    counted = {text(each, "sourcename") for each in found} - {""}
    ballistic = impact = 0
    for power in save.critter_powers():
        kind = re.fullmatch(r"(Hardened )?Armor(?: \((Ballistic|Impact)\))?", text(power, "name"))
        ratings = re.fullmatch(
            r"\D*?(\d{1,2})(?: ?/ ?(\d{1,2}))?\)?", text(power, "extra") or text(power, "rating")
        )
        if not kind or not ratings or text(power, "guid") in counted:
            continue
        save.used.add(power)
        if kind[1]:
            save.leave("armour details", "hardened armour counts as ordinary armour")
        if kind[2] != "Impact":
            ballistic = max(ballistic, int(ratings[1]))
        if kind[2] != "Ballistic":
            impact = max(impact, int(ratings[2] or ratings[1]))
    return ballistic, impact
