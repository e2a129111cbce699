"""A sheet as fields of text, each checked on its own."""

from app.console.completion import Offers, narrowed
from rules.library import editing, reading
from rules.library.editing import Assignment, Operator, spelt
from rules.library.library import Library
from rules.refusal import Refusal
from rules.sheets.checking import FieldFault
from rules.sheets.sheet import Sheet, SheetKind
from rules.sheets.values import ATTRIBUTE_NAMES, Attribute

HELP = {
    "name": "One word or several.",
    "kind": "A vehicle is a craft: it has one track, and carries others.",
    "side": "The party stays with the campaign from fight to fight.",
    "system": "A Dreadnought has health levels. Its Stamina is body, Dexterity agility and Wits intuition.",
    "skills": "Such as: blades 4, dodge 2. With flying, it can take to the air.",
    "weapons": "Names, with commas between. The first is in hand.",
    "armor": "Names, or a rating such as 4 or 6/4.",
    "passes": "Turns in a round, 1 to 4.",
    "attack": "For a monster: its whole attack pool, in place of Agility and a skill.",
    "defence": "For a monster: its whole defence pool.",
    "damage": "For a monster: its natural weapon, such as 7p.",
    "magicite": "Spell and Force, such as Fireball:4.",
    "services": "Purchased services, such as Mogri:2.",
    "runes": "Rune and level, such as Spark:2. Gust:1:no is not a class rune.",
    "level": "A rune's grace period is this or the house minimum. For an esper, its level.",
    "traits": "Such as esper or half_esper, for runemetal.",
    "crew": "With a built-in crew, a craft acts on the attributes and skills below.",
    "real_dice": "Whether the app asks for their rolls.",
}
_OPENING = ("name", "kind", "side")
_CLOSING = ("vulnerable", "immune", "traits", "real_dice", "notes")
_CRAFT = ("body", "armor", "maneuver", "weapons", "crew", "agility", "reaction", "intuition", "skills")
_CHARACTER = (
    *(each.value for each in Attribute if each is not Attribute.INFUSION),
    *(
        "skills",
        "weapons",
        "armor",
        "passes",
        "pain_tolerance",
        "tradition",
        "infusion",
        "spells",
        "magicite",
        "services",
    ),
    *("system", "level", "energy", "energy_control", "runes", "attack", "defence", "damage"),
)


class SheetForm:
    def __init__(self, library: Library, sheet: Sheet | None) -> None:
        self.library, self.base = library, sheet or Sheet(name="Unnamed")
        self.typed: dict[str, str] = {} if sheet else {"name": ""}

    @property
    def fields(self) -> list[str]:
        craft = self.text("kind").strip().lower() == SheetKind.VEHICLE
        return [*_OPENING, *(_CRAFT if craft else _CHARACTER), *_CLOSING]

    def opened_on(self, name: str) -> bool:
        return "name" not in self.typed and self.base.name == name

    def text(self, field: str) -> str:
        if field in self.typed:
            return self.typed[field]
        if field in ATTRIBUTE_NAMES:
            return str(self.base.ratings[ATTRIBUTE_NAMES[field]])
        if field == "skills":
            return ", ".join(f"{name} {rating}" for name, rating in self.base.skills.items())
        return spelt(getattr(self.base, field))

    def _applied(self, sheet: Sheet, field: str) -> Sheet:
        change = Assignment(field, Operator.SET, self.typed[field].strip())
        if field != "skills":
            return editing.edit(self.library, sheet, [change])
        skills = []
        for part in change.parts:
            *name, rating = part.replace(":", " ").replace("=", " ").split() or [""]
            if not name:
                raise Refusal(f"'{part}' needs a skill and a rating, as in dodge 2")
            skills.append(Assignment(reading.skill(self.library.rules, " ".join(name)), Operator.SET, rating))
        return editing.edit(self.library, sheet.but(skills={}), skills)

    def fault(self, field: str) -> str | None:
        try:
            if field in self.typed:
                self._applied(self.base, field)
        except Refusal as refusal:
            return refusal.cause if isinstance(refusal, FieldFault) else str(refusal)
        return None

    def sheet(self) -> Sheet:
        sheet = self.base
        for field in filter(self.typed.__contains__, self.fields):
            sheet = self._applied(sheet, field)
        return sheet

    def offers(self, field: str, text: str) -> Offers:
        start = len(text) - len(text.rpartition(",")[2].lstrip())
        choices = (
            self.library.rules.every_skill
            if field == "skills"
            else editing.choices(self.library).get(field, [])
        )
        # A field that holds a whole choice offers the others.
        return Offers(
            start, narrowed(choices, "" if text in choices and field not in editing.LISTS else text[start:])
        )
