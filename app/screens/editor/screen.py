"""The editor's screen."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Select, Static, Switch

from app.drawing.text import Ink, Span, fitted
from app.language.tokens import assignments, quote
from app.screens.base import BACK, BaseScreen
from app.screens.editor.controls import ChoiceControl, Control, Section, SwitchControl, TextControl
from app.screens.editor.form import Form
from app.screens.screen_keys import binding
from app.screens.tracker import Tracker
from app.screens.widgets.inks import inked
from app.screens.widgets.text_view import TextView
from rules.library.editing import Assignment, Operator, differences
from rules.refusal import Refusal, Ruling
from rules.sheets.items import Item
from rules.sheets.sheet import Sheet
from rules.state.combatant import Combatant

_HOW = {ChoiceControl: "←→ or a letter chooses, and Space lists. ", SwitchControl: "Space switches it. "}


class EditorScreen(BaseScreen):
    AUTO_FOCUS = "TextControl"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("pagedown", "jump(1)", "section", key_display="PgDn", priority=True),
        Binding("pageup", "jump(-1)", show=False, priority=True),
        binding("editor.save", priority=True),
        binding("editor.add", priority=True),
        replace(binding("editor.add", priority=True), action="apply", description="apply unsaved"),
        BACK,
    ]

    def __init__(
        self,
        tracker: Tracker,
        form: Form[Any],
        who: Combatant | None = None,
        *,
        saved: Callable[[Item], None] = lambda _: None,
        may_add: bool = True,
    ) -> None:
        """With `who`, the changes also go to that combatant, and to no other. `saved` hears of a save."""
        super().__init__(f"{form.noun.capitalize()} editor")
        self._tracker, self.form, self._who, self._saved = tracker, form, who, saved
        self._may_add = may_add and not who and isinstance(form.base, Sheet)
        title, fields = next(iter(form.sections().items()))
        self._sections = {title: Section(title, form, fields)}
        self._column = Vertical(self._sections[title], id="form")
        self._preview, self._guide = TextView(form.preview, focus=False), Static(id="guide", classes="guide")
        self._judged: set[str] = set()  # The fields whose faults show. The one being typed in is spared.
        self._warned = ""  # An action that takes effect if it comes again at once.

    def body(self) -> ComposeResult:
        yield Horizontal(self._column, self._preview, classes="columns")
        yield self._guide

    def on_mount(self) -> None:
        self._preview.border_title = Content(self._preview_title())
        if self._who:
            self.show_aside((f"{self._who.name}, in this campaign", Ink.FAINT))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "add":
            return self._may_add
        return bool(self._who) if action == "apply" else True

    async def fill(self) -> None:
        """Bring the sections into line with those that now suit the entry."""
        wanted, sections = self.form.sections(), self._sections
        await self._column.remove_children([sections.pop(title) for title in sections.keys() - wanted])
        for place, (title, fields) in enumerate(wanted.items()):
            if title not in sections:
                sections[title] = Section(title, self.form, fields)
                await self._column.mount(sections[title], after=place - 1)
            elif fields != [control.field for _, control in sections[title].rows.values()]:
                await sections[title].keep_to(fields)
        self._sections = {title: sections[title] for title in wanted}

    @property
    def unsaved(self) -> bool:
        return bool(self.form.typed)

    @property
    def controls(self) -> dict[str, Control]:
        return {key: row[1] for section in self._sections.values() for key, row in section.rows.items()}

    @property
    def _in_hand(self) -> Control | None:
        return next(
            (
                each
                for each in self.controls.values()
                if each in (self.focused, getattr(self.focused, "parent", None))
            ),
            None,
        )

    def action_move(self, steps: int) -> None:
        controls = list(self.controls.values())
        place = controls.index(self._in_hand) + steps if self._in_hand else 0
        self.set_focus(controls[max(0, min(len(controls) - 1, place))])

    def action_jump(self, steps: int) -> None:
        sections, key = list(self._sections.values()), self._in_hand.field.key if self._in_hand else "name"
        place = next(place for place, each in enumerate(sections) if key in each.rows) + steps
        self.set_focus(next(iter(sections[max(0, min(len(sections) - 1, place))].rows.values()))[1])

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self._judged |= self.form.typed.keys()
        for section in self._sections.values():
            for label, control in section.rows.values():
                label.set_class(control is event.widget, "-here")
                if control is event.widget:
                    self._column.scroll_to_widget(section, animate=False)
        self._show_state()

    async def on_input_changed(self, event: Input.Changed) -> None:
        await self._take(event.input)

    async def on_select_changed(self, event: Select.Changed) -> None:
        await self._take(event.select)

    async def on_switch_changed(self, event: Switch.Changed) -> None:
        await self._take(event.switch)

    async def _take(self, control: object) -> None:
        if not isinstance(control, Control) or control.text == self.form.text(control.field.key):
            return
        self.form.enter(control.field.key, control.text)
        self._warned = ""
        if not isinstance(control, TextControl):
            self._judged.add(control.field.key)
        elif control.field.key not in self.form.faults:
            self._judged.discard(control.field.key)
        self._preview.border_title = Content(self._preview_title())
        self._preview.show(self.form.preview, from_top=False)
        await self.fill()
        self._show_state()

    def _preview_title(self) -> str:
        return self.form.text("name").strip() or f"A new {self.form.noun}"

    def _show_state(self) -> None:
        faults = {key: fault for key, fault in self.form.faults.items() if key in self._judged}
        for section in self._sections.values():
            section.show_faults(faults)
        if control := self._in_hand:
            width = self.size.width - 2
            offers: list[Span] = []
            if isinstance(control, TextControl):
                words = self.form.offers(control.field.key, control.value).words[:30]
                offers = [(f"{word}  ", Ink.COOL) for word in words]
            guide = [(control.field.guide, Ink.FAINT)]
            lines = [*fitted(guide, width), ("\n", Ink.PLAIN)]
            lines += fitted(offers or [(_HOW.get(type(control), ""), Ink.FAINT)], width)
            self._guide.update(inked(self.app, lines), layout=False)

    def _confirmed(self, action: str) -> bool:
        """Whether the last thing asked for was this too, and was met with a warning."""
        warned, self._warned = self._warned, ""
        return warned == action

    def _warn(self, action: str, text: str) -> None:
        self._warned = action
        self.say(text, Ink.WARM)

    def action_leave(self) -> None:
        if self.unsaved and not self._confirmed("leave"):
            self._warn(
                "leave",
                f"Not saved. {self._tracker.screen_keys['editor.save']} saves, and Esc again discards.",
            )
        else:
            super().action_leave()

    def _checked(self) -> Any:
        self._judged |= self.form.faults.keys()
        self._show_state()
        for key, control in self.controls.items():
            if key in self.form.faults:
                self.set_focus(control)
                raise Refusal(
                    f"{control.field.label} needs putting right before the {self.form.noun} is saved."
                )
        return self.form.result

    def _set_command(self, sheet: Sheet) -> str:
        """What brings the combatant into line. It is tried first, so that a refusal leaves nothing saved."""
        if self._who is None:
            return ""
        changes = list(differences(sheet, self.form.base))
        if sheet.name != self.form.base.name:
            changes.append(Assignment("name", Operator.SET, sheet.name))
        command = f"set {quote(self._who.name)}{assignments(changes)}" if changes else ""
        try:
            self._tracker.session.foresee(command)
        except Refusal as refusal:
            raise Refusal(f"Nothing is saved, as {self._who.name} cannot take this: {refusal}") from None
        return command

    def _save(self, entry: Item, action: str, then: str) -> None:
        session = self._tracker.session
        # Editing the library's own entry is meant to replace it. Anything else asks first.
        own = (
            not self._who
            and "name" not in self.form.typed
            and session.library.listing(type(entry), entry.name)
        )
        try:
            said = session.save(entry, replace=self._confirmed(action) or bool(own)).remark
        except Ruling as ruling:
            self._warn(
                action,
                f"Not saved: {ruling.reason}. {self._tracker.screen_keys[f'editor.{action}']} again does so.",
            )
            return
        self._saved(entry)
        self._finish(then)
        if not self._tracker.fight.console.is_open:
            self._tracker.tell(said, Ink.GOOD)

    def _finish(self, command: str) -> None:
        super().action_leave()
        if command:
            self._tracker.fight.write(command)
            self._tracker.back_to_the_fight()

    def action_save(self) -> None:
        entry = self._checked()
        self._save(entry, "save", self._set_command(entry))

    def action_add(self) -> None:
        sheet = self._checked()
        self._save(sheet, "add", f"add {quote(sheet.name)}")

    def action_apply(self) -> None:
        self._finish(self._set_command(self._checked()))
