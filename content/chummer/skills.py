"""A save's skills, with their skillsofts and bonuses."""

from xml.etree.ElementTree import Element

from content.chummer.save import Save, in_use, number, says, text
from rules.library import reading
from rules.naming import as_key
from rules.sheets.house import Rules

_SPECIALISATION_DICE = 2
_PHYSICAL = ("BOD", "AGI", "REA", "STR")


class Skills:
    """Where several of Shadowrun's skills become one here, the best counts.

    A bonus to one weapon skill alone would then spread to the others, so it goes on the weapons.
    """

    def __init__(self, save: Save, rules: Rules) -> None:
        self._save, self._rules = save, rules
        self._every = list(save.root.iterfind("skills/skill"))
        self._applied: set[Element] = set()
        self.ratings: dict[str, int] = {}
        self._sources: dict[str, tuple[str, int]] = {}
        softs = self._softs()
        for each in self._every:
            name, own = text(each, "name"), number(each, "rating") or 0
            soft = softs.pop(name, 0)
            if soft > own:
                self._take(name, soft + self._bonus(each, 0), known=False)
            elif own > 0:
                self._take(name, own + self._bonus(each, own), known=says(each, "knowledge"))
        for name, soft in softs.items():
            self._take(name, soft, known=False)

    def ours(self, name: str) -> str | None:
        if name == "Flight" and "fly" in text(self._save.root, "movement").lower():
            return "flying"
        key = self._save.terms["skills"].get(name, as_key(name))
        return reading.skill(self._rules, key) if reading.is_skill(self._rules, key) else None

    def _take(self, name: str, rating: int, *, known: bool) -> None:
        skill = None if known else self.ours(name)
        if skill and rating > 0:
            self._sources[name] = (skill, rating)
            self.ratings[skill] = max(rating, self.ratings.get(skill, 0))
        elif not name.startswith("Exotic"):
            self._save.leave("skills", f"{name} {rating}")

    def _softs(self) -> dict[str, int]:
        """An activesoft runs at no more than the rating of the skillwires."""
        wires, softs = self._save.bonus("Skillwire"), dict[str, int]()
        for gear in filter(in_use, self._save.gear):
            if text(gear, "name").startswith("Activesoft") and (rating := number(gear, "rating")):
                name = text(gear, "extra").removesuffix(", Hacked")
                softs[name] = max(softs.get(name, 0), min(rating, wires or rating))
                self._save.used.add(gear)
        return softs

    def _bonus(self, skill: Element, own: int) -> int:
        save, name = self._save, text(skill, "name")
        found = [
            *save.improvements("SkillGroup", text(skill, "skillgroup") or "none"),
            *save.improvements("SkillCategory", text(skill, "skillcategory") or "none"),
            *save.improvements("SkillAttribute", text(skill, "attribute") or "none"),
        ]
        found = [each for each in found if name not in text(each, "exclude").split(",")]
        if name not in save.terms["weapon_skills"]:
            found += save.improvements("Skill", name)
        if text(skill, "skillcategory") == "Physical Active" and text(skill, "attribute") in _PHYSICAL:
            found += save.improvements("EnhancedArticulation")
        return self._dice(found, own)

    def _dice(self, improvements: list[Element], own: int) -> int:
        """What raises the rating itself adds at most half of it, and nothing to a skillsoft."""
        to_rating = [each for each in improvements if says(each, "addtorating")]
        to_pool = [each for each in improvements if each not in to_rating]
        raised = min(self._save.total(to_rating), own // 2) if own else 0
        return raised + self._save.total(to_pool)

    def for_weapon(self, theirs: str, fallback: str, called: set[str]) -> tuple[str, int]:
        """Our skill for a weapon that uses theirs, and the dice that this weapon has over that skill."""
        skill = self.ours(theirs) or fallback
        named = [each for each in self._every if text(each, "name") == theirs]
        special = [each for each in named if text(each, "spec") in called - {""}]
        own = max((number(each, "rating") or 0 for each in special or named), default=0)
        dice = self._dice(self._save.improvements("Skill", theirs), own)
        if theirs.startswith("Exotic"):
            # Each exotic weapon is a skill of its own, which may be written with no weapon named.
            special = special or [each for each in named if not text(each, "spec")]
            unskilled = self._rules.weapons.unskilled_dice
            dice += (own if special and own else unskilled) - self.ratings.get(skill, unskilled)
        elif special and own:
            dice += _SPECIALISATION_DICE
        self._applied.update(special)
        return skill, dice

    def list_the_rest(self) -> None:
        for name, (skill, rating) in self._sources.items():
            if rating < self.ratings[skill]:
                self._save.leave("skills merged into a higher one", f"{name} {rating} ({skill})")
        for each in self._every:
            name, spec, rating = text(each, "name"), text(each, "spec"), number(each, "rating") or 0
            if each in self._applied or not rating:
                continue
            if name.startswith("Exotic"):
                self._save.leave("skills", f"{name} {rating}")
            elif spec and name in self._sources:
                self._save.leave("specialisations", f"{name} ({spec})")
