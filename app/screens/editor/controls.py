"""The widgets of a form. Each has its `field`, and gives its value as `text`."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, VerticalGroup
from textual.content import Content
from textual.suggester import Suggester
from textual.widgets import Input, Label, Select, Static, Switch

from app.drawing.text import Ink
from app.screens.editor.form import Field, Form, Shape
from app.screens.widgets.inks import inked
from rules import limits

_NEXT = Binding("enter", "screen.move(1)", show=False)


class _Rest(Suggester):
    def __init__(self, form: Form[Any], key: str) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._offers, self._key = form.offers, key

    async def get_suggestion(self, value: str) -> str | None:
        start, words = self._offers(self._key, value)
        begun = value[start:].casefold()
        return value[:start] + words[0] if begun and words and words[0].casefold().startswith(begun) else None


class TextControl(Input):
    BINDINGS: ClassVar[list[BindingType]] = [_NEXT, Binding("tab", "complete", show=False)]

    def __init__(self, form: Form[Any], field: Field) -> None:
        super().__init__(
            form.text(field.key),
            placeholder="–",
            suggester=_Rest(form, field.key) if form.choices(field.key) else None,
            select_on_focus=field.shape in (Shape.SHORT, Shape.WORD),
            max_length=limits.LINE,
            compact=True,
        )
        self.field, self._offers = field, form.offers
        self.cursor_blink = False

    @property
    def text(self) -> str:
        return self.value

    def action_complete(self) -> None:
        """Tab finishes a name that has been begun, and otherwise goes to the next field."""
        start, words = self._offers(self.field.key, self.value)
        if words and self.value[start:] and self.value[start:] not in words:
            self.value = self.value[:start] + words[0]
            self.action_end()
        else:
            self.screen.focus_next()


class ChoiceControl(Select[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        _NEXT,
        Binding("down", "screen.move(1)", show=False),
        Binding("up", "screen.move(-1)", show=False),
        Binding("right", "turn(1)", show=False),
        Binding("left", "turn(-1)", show=False),
    ]

    def __init__(self, form: Form[Any], field: Field) -> None:
        self._choices = list(form.choices(field.key))
        options = [(Text(each or "not set"), each) for each in self._choices]
        super().__init__(options, value=form.text(field.key), allow_blank=False, compact=True)
        self.field, self._typed = field, ""

    @property
    def text(self) -> str:
        return str(self.value)

    def action_turn(self, steps: int) -> None:
        self.value = self._choices[(self._choices.index(self.text) + steps) % len(self._choices)]

    def on_focus(self) -> None:
        self._typed = ""

    def on_key(self, event: events.Key) -> None:
        """Typing a choice, or its first letters, picks it."""
        if event.character and event.character.isalpha() and not self.expanded:
            event.stop()
            for typed in (self._typed + event.character.lower(), event.character.lower()):
                if begun := [each for each in self._choices if each.startswith(typed)]:
                    self._typed, self.value = typed, begun[0]
                    return


class SwitchControl(Switch):
    BINDINGS: ClassVar[list[BindingType]] = [_NEXT, Binding("left,right", "toggle_switch", show=False)]

    def __init__(self, form: Form[Any], field: Field) -> None:
        super().__init__(form.text(field.key) == "yes", animate=False)
        self.field = field

    @property
    def text(self) -> str:
        return "yes" if self.value else "no"

    def on_key(self, event: events.Key) -> None:
        if event.character in ("y", "n"):
            self.value = event.character == "y"


Control = TextControl | ChoiceControl | SwitchControl
_CONTROLS: dict[Shape, type[Control]] = {Shape.CHOICE: ChoiceControl, Shape.SWITCH: SwitchControl}


class Section(VerticalGroup):
    def __init__(self, title: str, form: Form[Any], fields: Iterable[Field]) -> None:
        super().__init__(classes="panel")
        self.title, self.border_title, self._form = title, title, form
        self.rows = {field.key: self._row(field) for field in fields}
        self._grid = Grid(*(widget for row in self.rows.values() for widget in row))
        self._faults, self._shown = Static(classes="faults"), dict[str, str]()

    def _row(self, field: Field) -> tuple[Label, Control]:
        control = _CONTROLS.get(field.shape, TextControl)(self._form, field)
        control.set_class(field.shape not in (Shape.SHORT, Shape.SWITCH), "long", update=False)
        return Label(Content(field.label)), control

    def compose(self) -> ComposeResult:
        yield self._grid
        yield self._faults

    async def keep_to(self, fields: list[Field]) -> None:
        """Rows come and go, and those that stay keep their cursor."""
        rows = {field.key: self.rows.get(field.key) or self._row(field) for field in fields}
        await self._grid.remove_children([each for key in self.rows.keys() - rows for each in self.rows[key]])
        for place, field in enumerate(fields):
            label, control = rows[field.key]
            if field.key not in self.rows:
                await self._grid.mount(
                    label, control, before=2 * place if 2 * place < len(self._grid.children) else None
                )
            elif control.field != field:
                control.field = field
                label.update(Content(field.label))
        self.rows = rows

    def show_faults(self, faults: Mapping[str, str]) -> None:
        own = {key: fault for key, fault in faults.items() if key in self.rows}
        if own != self._shown:
            self._shown = own
            for key, (_, control) in self.rows.items():
                control.set_class(key in own, "-invalid")
            lines = (f"✗ {self.rows[key][1].field.label}: {fault}" for key, fault in own.items())
            self._faults.update(inked(self.app, [("\n".join(lines), Ink.HOT)]))
            self._faults.display = bool(own)
