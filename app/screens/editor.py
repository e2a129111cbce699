"""The sheet editor."""

from collections.abc import Iterator
from functools import partial

from app.campaign.session import Session
from app.console.line_editor import LineEditor
from app.console.sheet_form import HELP, SheetForm
from app.language import names
from app.language.tokens import quote
from app.panes.layout import Picture, Placed, between
from app.panes.pane import Scroll
from app.panes.text import Ink, Line, line, wrap
from app.screens.fight import FightPage
from app.screens.page import Page
from rules.naming import combatant_name, fold
from rules.refusal import Refusal
from rules.sheets.editing import LISTS
from rules.sheets.sheet import Sheet

_LABEL = 16
_MOVES = {"up": -1, "down": 1, "enter": 1, "pageup": -8, "pagedown": 8}
_HINTS = {"↑↓": "field", "ctrl+s": "save", "ctrl+n": "save and add to the fight", "Esc": "leave"}


def sheet_named(session: Session, name: str) -> Sheet | None:
    """A combatant's own sheet, the library's, or a new one by that name."""
    if not name:
        return None
    present = session.state.present.values()
    if name.isdecimal() or any(fold(who.name) == fold(name) for who in present):
        return names.one(present, quote(name)).own_sheet()
    if session.library.listing(Sheet, name):
        return session.library.get(Sheet, name)
    return Sheet(name=combatant_name(name))


class EditorPage(Page):
    def __init__(self, fight: FightPage, sheet: Sheet | None) -> None:
        super().__init__()
        self._fight, self.form = fight, SheetForm(fight.session.library, sheet)
        self._scroll, self._warned, self._changed = Scroll(), False, False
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
        foot = self.foot(width, _HINTS, guide, self._editor.offers_line(width) or Line())
        box = between(width, height, foot)
        lines = list(self._lines(box.inner[0]))
        cursor = max(place for place, each in enumerate(lines) if each.subject == self.place)
        drawing = self._scroll.text(self.form.text("name") or "New sheet", lines, box.inner[1], cursor)
        return Picture(line(" Sheet editor", Ink.ACCENT), [Placed("form", box, drawing, True)], foot)

    def press(self, key: str, character: str | None) -> None:
        warned, self._warned = self._warned, False
        if key in _MOVES:
            self._go_to(self.place + _MOVES[key])
        elif key in ("ctrl+s", "ctrl+n"):
            self._save(add=key == "ctrl+n")
        elif key == "escape" and self._changed and not warned:
            self._warned, self.notice = True, ("Not saved. ctrl+s saves, and Esc again discards.", Ink.WARM)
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

    def _save(self, *, add: bool) -> None:
        """Those in the fight who use this sheet take it up, in one undoable command."""
        for place, field in enumerate(self.form.fields):
            if self.form.fault(field):
                self._go_to(place)
                raise Refusal(f"{field.replace('_', ' ')} needs putting right before the sheet is saved")
        sheet, session = self.form.sheet(), self._fight.session
        saved = session.save(sheet)
        users = [who for who in session.state.present.values() if who.own_sheet().name == sheet.name]
        self._changed = False
        if users:
            self._fight.write(f"refresh {names.spell(users)}")
            if sheet.side is not self.form.base.side:
                self._fight.write(f"set {names.spell(users)} side={sheet.side}")
        self.leave()
        if add and not users:
            self._fight.write(f"add {quote(sheet.name)}")
        self.stack[-1].notice = (saved.remark, Ink.GOOD)
