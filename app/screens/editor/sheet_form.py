"""The form of a character, a craft or an esper."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from app.drawing.text import Line
from app.panes.sheet import of_sheet
from app.screens.editor.form import Field, Form, Shape
from rules.library import editing, reading
from rules.library.editing import Assignment, Operator
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet, SheetKind, System, Tradition
from rules.sheets.values import ATTRIBUTE_NAMES, DREADNOUGHT_NAMES, Attribute, Side

_GUIDES = {
    Attribute.BODY: "3 is average. It resists damage, and lengthens the Physical track.",
    Attribute.EDGE: "Luck to spend on a roll. A night's rest restores it.",
    Attribute.MAGIC: "Above 0, it brings the fields for spells and espers.",
}
_SECTIONS = {
    "Who": (
        Field("name", "Name", Shape.WORD, "One word or several."),
        Field("kind", "Kind", Shape.CHOICE, "A vehicle is a craft: it has one track, and carries others."),
        Field("side", "Side", Shape.CHOICE, "The party stays with the campaign from fight to fight."),
        Field("system", "Game", Shape.CHOICE, "A Dreadnought has health levels and runes, and rolls d10s."),
    ),
    "Craft": (
        Field("maneuver", "Maneuver", Shape.SHORT, "Added to the flying pool of whoever is at the helm."),
        Field(
            "crew",
            "Own crew",
            Shape.SWITCH,
            "With a built-in crew, it acts on its own attributes and skills.",
        ),
    ),
    "Attributes": tuple(
        Field(each.value, each.label, Shape.SHORT, _GUIDES.get(each, "")) for each in Attribute
    ),
    "Fighting": (
        Field(
            "skills", "Skills", Shape.LIST, "Such as: blades 4, dodge 2. With flying, it can take to the air."
        ),
        Field("weapons", "Weapons", Shape.LIST, "Names, with commas between. The first is in hand."),
        Field("armor", "Armour", Shape.LIST, "Names, or a rating such as 4 or 6/4."),
        Field(
            "abilities", "Abilities", Shape.LIST, "Names. Everyone has the manoeuvres without listing them."
        ),
        Field("temperament", "Temperament", Shape.WORD, "How the app plays it, for auto and in rehearsal."),
        Field("passes", "Passes", Shape.SHORT, "Turns in a round, 1 to 4."),
        Field(
            "attack",
            "Attack pool",
            Shape.SHORT,
            "For a monster: its whole pool, in place of Agility and a skill.",
        ),
        Field("defence", "Defence pool", Shape.SHORT, "For a monster: its whole defence pool."),
        Field("damage", "Damage", Shape.SHORT, "For a monster: its natural weapon, such as 7p."),
    ),
    "Magic": (
        Field("tradition", "Tradition", Shape.CHOICE, "It decides what resists Drain."),
        Field("spells", "Spells", Shape.LIST, "Names, with commas between."),
        Field("services", "Services", Shape.LIST, "Espers' purchased services, such as Mogri:2."),
        Field("themes", "Themes", Shape.LIST, "What the esper is known for."),
    ),
    "Runes": (
        Field(
            "runes", "Runes", Shape.LIST, "Rune and level, such as Spark:2. Gust:1:no is not a class rune."
        ),
        Field("energy", "Energy", Shape.SHORT, "What running runes draw on."),
        Field("energy_control", "Control", Shape.SHORT, "Energy Control, 0 to 10."),
    ),
    "Bag": (
        Field("items", "Items", Shape.LIST, "Item and count, such as Potion:2. A beaten foe's are loot."),
        Field("magicite", "Magicite", Shape.LIST, "Spell and Force, such as Fireball:4."),
        Field("gil", "Gil", Shape.SHORT, "Left blank, they keep no count and pay nothing."),
        Field("xp", "Experience", Shape.SHORT, "A hero's to spend, or what beating a foe is worth."),
    ),
    "Toughness": (
        Field("vulnerable", "Vulnerable", Shape.LIST, "Elements."),
        Field("immune", "Immune", Shape.LIST, "Elements or conditions."),
        Field("pain_tolerance", "Pain", Shape.CHOICE, "Pain tolerance: how soon wounds cost dice."),
        Field(
            "physical_max", "Physical", Shape.SHORT, "Boxes on the Physical track. Blank follows the rules."
        ),
        Field("stun_max", "Stun", Shape.SHORT, "Boxes on the Stun track. Blank follows the rules."),
        Field("wound_step", "Wound step", Shape.SHORT, "Boxes for each die lost. Blank follows the rules."),
    ),
    "At the table": (
        Field("traits", "Traits", Shape.LIST, "Such as esper or half_esper, for runemetal."),
        Field("notes", "Notes", Shape.PROSE, "Anything to remember. The players never see it."),
        Field("real_dice", "Real dice", Shape.SWITCH, "Whether the app asks for their rolls."),
    ),
}
_LEVEL = Field(
    "level", "Level", Shape.SHORT, "An esper's level, or a Dreadnought's, which sets a rune's grace."
)
_SECTIONS["Attributes"] += (_LEVEL,)

_ALL = {
    "name",
    "kind",
    "side",
    "body",
    "weapons",
    "armor",
    "abilities",
    "temperament",
    "vulnerable",
    "immune",
}
_ALL |= {"traits", "notes"}
_CRAFT = {"maneuver", "crew", "physical_max", "wound_step"}
_CREW = {"agility", "reaction", "intuition", "skills", "real_dice"}
_PERSON = {
    "agility",
    "reaction",
    "strength",
    "intuition",
    "logic",
    "willpower",
    "skills",
    "passes",
    "real_dice",
}
_FFRPS = {"charisma", "edge", "magic", "pain_tolerance", "physical_max", "stun_max", "wound_step", "magicite"}
_DREADNOUGHT = {"level", "runes", "energy", "energy_control"}
_MONSTER = {"attack", "defence", "damage"}
_BLANK = Sheet(name="Blank")


class SheetForm(Form[Sheet]):
    noun = "sheet"

    def sections(self) -> dict[str, list[Field]]:
        """A field that holds something shows even where it does not suit, so that nothing is hidden."""
        shown = self._suited() | self._filled_in
        sections = {
            title: [self._named_for_the_game(field) for field in fields if field.key in shown]
            for title, fields in _SECTIONS.items()
        }
        return {title: fields for title, fields in sections.items() if fields}

    @cached_property
    def _filled_in(self) -> set[str]:
        fields = {key for key in Sheet.model_fields if getattr(self.base, key) != getattr(_BLANK, key)}
        return fields | set(self.base.attributes)

    def _suited(self) -> set[str]:
        kind = self.text("kind")
        if kind == SheetKind.VEHICLE:
            return _ALL | _CRAFT | (_CREW if self.text("crew") == "yes" else set())
        suited = _ALL | _PERSON
        suited |= {"level", "themes"} if kind == SheetKind.ESPER else {"system", "items", "gil", "xp"}
        if self.text("side") != Side.PARTY:
            suited |= _MONSTER
        if self.text("system") == System.DREADNOUGHT:
            return suited | _DREADNOUGHT
        if kind == SheetKind.ESPER or self.text("magic").strip() not in ("", "0"):
            suited |= {"tradition", "spells", "services"}
        if self.text("tradition") == Tradition.INFUSION:
            suited.add("infusion")
        return suited | _FFRPS

    def _named_for_the_game(self, field: Field) -> Field:
        if field.key in DREADNOUGHT_NAMES and self.text("system") == System.DREADNOUGHT:
            return field._replace(label=DREADNOUGHT_NAMES[Attribute(field.key)].capitalize())
        return field

    def written(self, key: str) -> str:
        if key in ATTRIBUTE_NAMES:
            return str(self.base.ratings[ATTRIBUTE_NAMES[key]])
        if key == "skills":
            return ", ".join(f"{name} {rating}" for name, rating in self.base.skills.items())
        return super().written(key)

    def applied(self, entry: Sheet, key: str, text: str) -> Sheet:
        change = Assignment(key, Operator.SET, text)
        if key != "skills":
            return editing.edit(self.library, entry, [change])
        skills = []
        for part in change.parts:
            *name, rating = part.replace(":", " ").replace("=", " ").split() or [""]
            if not name:
                raise Refusal(f"'{part}' needs a skill and a rating, as in dodge 2")
            skills.append(Assignment(reading.skill(self.library.rules, " ".join(name)), Operator.SET, rating))
        return editing.edit(self.library, entry.but(skills={}), skills)

    @cached_property
    def _choices(self) -> dict[str, list[str]]:
        return editing.choices(self.library) | {"skills": list(self.library.rules.every_skill)}

    def choices(self, key: str) -> Sequence[str]:
        return self._choices.get(key, ())

    def preview(self, width: int) -> Iterable[Line]:
        return of_sheet(self.library, self.result, width)
