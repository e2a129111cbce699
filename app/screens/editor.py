"""The sheet editor."""

from collections.abc import Iterator
from functools import partial

from app.console.line_editor import LineEditor
from app.drawing.scrolling import Scroll
from app.drawing.text import Ink, Line, line, wrap
from app.language import names
from app.language.tokens import assignments, quote
from app.panes.layout import Picture, Placed, between
from app.screens.fight import FightPage
from app.screens.page import Page
from app.screens.sheet_form import HELP, SheetForm
from rules.library.editing import LISTS, Assignment, Operator, differences
from rules.naming import combatant_name, fold
from rules.refusal import Refusal, Ruling
from rules.sheets.sheet import Sheet
from rules.state.combatant import Combatant

_LABEL = 16
_MOVES = {"up": -1, "down": 1, "enter": 1, "pageup": -8, "pagedown": 8}


def editor_for(fight: FightPage, name: str) -> "EditorPage":
    """The editor on a combatant, on the library's sheet, or on a new one by that name."""
    present, library = fight.session.state.present.values(), fight.session.library
    if name.isdecimal() or any(fold(who.name) == fold(name) for who in present):
        who = names.one(present, quote(name))
        return EditorPage(fight, who.own_sheet(), who)
    if library.listing(Sheet, name):
        return EditorPage(fight, library.get(Sheet, name))
    return EditorPage(fight, Sheet(name=combatant_name(name)) if name else None)


class EditorPage(Page):
    def __init__(self, fight: FightPage, sheet: Sheet | None, who: Combatant | None = None) -> None:
        """With `who`, the changes also go to that combatant, and to no other."""
        super().__init__()
        self._who = who
        self._fight, self.form = fight, SheetForm(fight.session.library, sheet)
        self._scroll, self._changed = Scroll(), False
        self._warned: str | None = None  # A key that takes effect if it is pressed again.
        self._go_to(0)

    def _go_to(self, place: int) -> None:
        self.place = max(0, min(len(self.form.fields) - 1, place))
        self.field = self.form.fields[self.place]
        self._editor = LineEditor(self.form.text(self.field), partial(self.form.offers, self.field))
        # Typing replaces a single value, and adds to a list or a text.
        self._replacing = self.field not in (*LISTS, "skills", "services", "notes")

    def _lines(self, width: int) -> Iterator[Line]:
        for place, field in enumerate(self.form.fields):
            here = place == self.place
            label = (
                f"{'▶' if here else ' '} {field.replace('_', ' '):<{_LABEL - 2}}",
                Ink.ACCENT if here else Ink.FAINT,
            )
            value = self._editor.spans(width - _LABEL - 1) if here else ((self.form.text(field), Ink.PLAIN),)
            yield Line((label, (" ", Ink.PLAIN), *value), place, here)
            # The field in hand is not complained of while it could still be completed.
            if (fault := self.form.fault(field)) and not (
                here and self._changed and self._editor.offers.words and not self.notice
            ):
                for each in wrap(f"✗ {fault}", width - _LABEL - 1, indent=2):
                    yield Line(((" " * (_LABEL + 1) + each.plain, Ink.HOT),), place)

    def picture(self, width: int, height: int) -> Picture:
        guide = line(f" {HELP.get(self.field, '')}", Ink.FAINT)
        other = f"change {self._who.name} without saving" if self._who else "save and add to the fight"
        keys = {"↑↓": "field", "ctrl+s": "save", "ctrl+n": other, "Esc": "leave"}
        foot = self.foot(width, keys, guide, self._editor.offers_line(width) or Line())
        box = between(width, height, foot)
        lines = list(self._lines(box.inner[0]))
        cursor = max(place for place, each in enumerate(lines) if each.subject == self.place)
        drawing = self._scroll.text(self.form.text("name") or "New sheet", lines, box.inner[1], cursor)
        return Picture(line(" Sheet editor", Ink.ACCENT), [Placed("form", box, drawing, True)], foot)

    def press(self, key: str, character: str | None) -> None:
        warned, self._warned = self._warned == key, None
        if key in _MOVES:
            self._go_to(self.place + _MOVES[key])
        elif key in ("ctrl+s", "ctrl+n"):
            self._finish(key, confirmed=warned)
        elif key == "escape" and self._changed and not warned:
            self._warned, self.notice = key, ("Not saved. ctrl+s saves, and Esc again discards.", Ink.WARM)
        elif key == "escape":
            self.leave()
        elif key in ("tab", "shift+tab") and not self._editor.offers.words:
            self._go_to(self.place + (1 if key == "tab" else -1))
        else:
            if character and self._replacing:
                self._editor.set("")
            self._editor.press(key, character)
            self._typed()

    def paste(self, text: str) -> None:
        self._editor.insert(text)
        self._typed()

    def _typed(self) -> None:
        self._replacing = False
        if self._editor.text != self.form.text(self.field):
            self.form.typed[self.field], self._changed = self._editor.text, True

    def pick(self, placed: Placed, picked: Line, *, twice: bool) -> None:
        if picked.subject is not None:
            self._go_to(picked.subject)

    def _checked_sheet(self) -> Sheet:
        for place, field in enumerate(self.form.fields):
            if self.form.fault(field):
                self._go_to(place)
                raise Refusal(f"{field.replace('_', ' ')} needs putting right before the sheet is saved")
        return self.form.sheet()

    def _finish(self, key: str, *, confirmed: bool) -> None:
        sheet, session, said = self._checked_sheet(), self._fight.session, ""
        if key == "ctrl+s" or not self._who:
            # Editing the library's own sheet is meant to replace it. Anything else asks first.
            own = (
                not self._who
                and session.library.listing(Sheet, sheet.name)
                and self.form.opened_on(sheet.name)
            )
            try:
                said = session.save(sheet, replace=confirmed or bool(own)).remark
            except Ruling as ruling:
                self._warned, self.notice = (
                    key,
                    (f"Not saved: {ruling.reason}. {key} again does so.", Ink.WARM),
                )
                return
        if self._who:
            self._change(self._who, sheet)
        elif key == "ctrl+n":
            self._fight.write(f"add {quote(sheet.name)}")
        self.leave()
        if said:
            self.stack[-1].notice = (said, Ink.GOOD)

    def _change(self, who: Combatant, sheet: Sheet) -> None:
        changes = list(differences(sheet, self.form.base))
        changes += [Assignment("name", Operator.SET, sheet.name)] * (sheet.name != self.form.base.name)
        if changes:
            self._fight.write(f"set {quote(who.name)}{assignments(changes)}")
