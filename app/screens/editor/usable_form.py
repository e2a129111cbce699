"""The form of an item or an ability."""

from collections.abc import Iterable, Sequence

from app.drawing.text import Line
from app.screens.editor.form import Field, Form, Shape
from app.screens.entries import describe
from rules.library import reading
from rules.library.editing import Assignment, Operator
from rules.sheets.items import Ability, Condition, Recipients, Takes, Trigger, Usable

_SECTIONS = {
    "What": (
        Field("name", "Name", Shape.WORD, "One word or several."),
        Field("notes", "Notes", Shape.PROSE, "What it is. For one that only reminds you, the reminder."),
        Field("action", "Action", Shape.CHOICE, "How much of a turn it takes."),
        Field("cost", "Price", Shape.SHORT, "In gil. Left blank, it is not for sale."),
    ),
    "When": (
        Field(
            "when",
            "Fires at",
            Shape.CHOICE,
            "By itself: at the start, each round, at half a track, when hit or down.",
        ),
        Field("uses", "Uses", Shape.SHORT, "For each fight. Blank is no limit."),
        Field("recharge", "Recharge", Shape.SHORT, "Rounds until it is ready again."),
        Field("maneuver", "Manoeuvre", Shape.SWITCH, "Everyone has a manoeuvre, without listing it."),
    ),
    "Harm": (
        Field("element", "Element", Shape.WORD),
        Field("damage", "Damage", Shape.SHORT, "Such as 8p, 6s or s/2+3p."),
        Field("ap", "AP", Shape.SHORT, "A number such as -2, or half."),
    ),
    "Help": (
        Field("cures", "Cures", Shape.LIST, "The conditions that it ends."),
        Field("heal", "Heals", Shape.SHORT, "Such as 6p or 4s."),
        Field("heal_stun", "And Stun", Shape.SHORT, "Boxes of Stun, beside what it heals."),
        Field("repair", "Repairs", Shape.SHORT, "Boxes of a craft's damage."),
        Field("energy", "Energy", Shape.SHORT, "Rune energy restored."),
        Field("edge", "Edge", Shape.SHORT, "Edge restored."),
        Field("revives", "Revives", Shape.SWITCH),
        Field("stabilises", "Stabilises", Shape.SWITCH),
    ),
    "Condition": (
        Field("condition", "Gives", Shape.WORD, "The condition that it puts on those it reaches."),
        Field("rounds", "Rounds", Shape.SHORT, "Left blank, the condition lasts its usual time."),
    ),
    "Aim": (
        Field("on", "Reaches", Shape.CHOICE, "Whom it reaches when no target is named."),
        Field("pool", "Pool", Shape.WORD, "Such as agility+unarmed. Left blank, it needs no roll."),
        Field("needs", "Only with", Shape.WORD, "A condition that the target must bear."),
        Field("unless", "Not with", Shape.WORD, "A condition that the target must not bear."),
        Field(
            "during", "Only during", Shape.WORD, "A condition that its user must bear, as in a second phase."
        ),
        Field("threshold", "Threshold", Shape.SHORT, "Hits needed, where nobody opposes the roll."),
        Field("area", "Area", Shape.SWITCH, "It can reach several at once."),
        Field("melee", "Melee", Shape.SWITCH, "It is met as a blow, and not as a shot."),
        Field("automatic", "For auto", Shape.SWITCH, "Whether the app may choose it when it plays someone."),
    ),
}
_CHOICES = {"action": list(Takes), "when": ["", *Trigger], "on": ["", *Recipients]}


class UsableForm(Form[Usable]):
    @property
    def noun(self) -> str:
        return "ability" if isinstance(self.base, Ability) else "item"

    def sections(self) -> dict[str, list[Field]]:
        known = type(self.base).model_fields
        sections = {
            title: [each for each in fields if each.key in known] for title, fields in _SECTIONS.items()
        }
        return {title: fields for title, fields in sections.items() if fields}

    def applied(self, entry: Usable, key: str, text: str) -> Usable:
        table = entry.model_dump(mode="json", exclude_defaults=True, exclude={key})
        if text:
            table[key] = Assignment(key, Operator.SET, text).parts if key == "cures" else text
        return reading.item(self.library, type(entry), table)

    def choices(self, key: str) -> Sequence[str]:
        if key in ("condition", "cures", "during", "needs", "unless"):
            return self.library.names(Condition)
        return (
            list(self.library.rules.elements) if key == "element" else list(map(str, _CHOICES.get(key, ())))
        )

    def preview(self, width: int) -> Iterable[Line]:
        return describe(self.library, self.result, width)
