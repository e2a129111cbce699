"""The history: step through what happened, with the panes as they stood after each action."""

from app.campaign.entry import Entry
from app.console.line_editor import LineEditor
from app.drawing.pane_names import PaneName
from app.drawing.text import Ink, Line, fit, line
from app.panes.heading import stage
from app.panes.layout import Picture, between
from app.panes.view import View
from app.reports import review
from app.reports.sentences import sentence
from app.screens.fight import FightPage
from app.screens.page import STEPS
from app.screens.table import TablePage
from rules.refusal import Refusal
from rules.state.combatant import Combatant

_HINTS = {
    "↑↓": "step",
    "[ ]": "round",
    "/": "search",
    "f": "filter",
    "c": "charts",
    "r": "rewind",
    "x": "retract",
    "Enter": "dice",
    "Tab": "pane",
    "Esc": "back",
}


class HistoryPage(TablePage):
    def __init__(self, fight: FightPage, search: str = "") -> None:
        super().__init__(fight.session)
        self._fight, self.selected = fight, fight.selected
        self.panes.log.cursor = fight.past[1] if fight.past else None
        self.panes.focus = PaneName.LOG
        self._search = search
        self._typing: LineEditor | None = None
        self._about: Combatant | None = None
        self._narrow()

    @property
    def _entry(self) -> Entry | None:
        number = self.panes.log.current()
        return self.history.entry(number) if number else None

    def view(self) -> View:
        number = self.panes.log.current() or self.history.head
        before = self.history.state_at(max(0, number - 1))
        return self.with_selection(View(self.history.state_at(number), before=before))

    def picture(self, width: int, height: int) -> Picture:
        view, entry = self.view(), self._entry
        typing = [Line(((" / ", Ink.ACCENT), *self._typing.spans(width - 3)))] if self._typing else []
        foot = self.foot(width, {"Enter": "search", "Esc": "cancel"} if self._typing else _HINTS, *typing)
        filters = [f"'{self._search}'"] * bool(self._search) + ([self._about.name] if self._about else [])
        title = f"History, with {' and '.join(filters)}" if filters else "History"
        placed = self.panes.place(
            view, between(width, height, foot), self.history.head, title, log_cursor=True
        )
        banner = f" HISTORY: {view.state.fight.name}  {stage(view.state)}"
        banner += f"  after entry {entry.number}  • changed" if entry else ""
        return Picture(line(fit(banner, width), Ink.BANNER), placed, foot, past=True)

    def _narrow(self) -> None:
        text, about = self._search.casefold(), self._about

        def wanted(entry: Entry) -> bool:
            if about and about.id not in review.involved(entry):
                return False
            return text in entry.line.casefold() or text in sentence(entry).casefold()

        self.panes.log.narrow(wanted if text or about else None)

    def press(self, key: str, character: str | None) -> None:
        if self._typing:
            self._type(self._typing, key, character)
        elif self.select_by_number(character):
            return
        elif key in STEPS:
            self.panes.log.move(STEPS[key])
        elif key in ("left", "right"):
            self.move(PaneName.INITIATIVE, -1 if key == "left" else 1)
        elif key in ("tab", "shift+tab"):
            self.panes.cycle(self.view(), 1 if key == "tab" else -1)
        elif key == "enter":
            self.open_entry(self.panes.log.current())
        elif key == "escape" and self.panes.log.is_narrowed:
            self._search, self._about = "", None
            self._narrow()
        elif not self._act(character):
            super().press(key, character)

    def _type(self, editor: LineEditor, key: str, character: str | None) -> None:
        if key == "enter":
            self._search = editor.text.strip()
            self._narrow()
        if key in ("enter", "escape"):
            self._typing = None
        else:
            editor.press(key, character)

    def paste(self, text: str) -> None:
        if self._typing:
            self._typing.insert(text)

    def _act(self, character: str | None) -> bool:
        entry = self._entry
        match character:
            case "/":
                self._typing = LineEditor()
            case "f":
                subject = self.view().subject
                self._about = None if self._about and subject and subject.id == self._about.id else subject
                self._narrow()
            case "z":
                self.panes.zoomed = not self.panes.zoomed
            case "[" | "]" if entry:
                self._to_round(entry, -1 if character == "[" else 1)
            case "c" if entry:
                self.open_charts(entry.fight or self.history.latest_fight())
            case "r" | "x" if entry:
                self._fight.write(f"{'rewind' if character == 'r' else 'retract'} {entry.number}")
                self.leave()
            case _:
                return False
        return True

    def _to_round(self, entry: Entry, steps: int) -> None:
        start = self.history.file.next_round_start(entry.number, steps, self.history.head)
        if start is None:
            raise Refusal(f"there is no {'earlier' if steps < 0 else 'later'} round")
        self.panes.log.cursor = start
