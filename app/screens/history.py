"""The history: step through what happened, with the panes as they stood after each action."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from app.campaign.entry import Entry
from app.console.line_editor import LineEditor
from app.drawing.pane_names import PaneName
from app.drawing.text import Ink, Line, Span, fit, line
from app.language.outcomes import Request
from app.panes.heading import stage
from app.panes.layout import Browsing, Picture, between
from app.panes.view import View
from app.reports.english import counted
from app.reports.summary import summary
from app.reports.totals import Involved, entries_about
from app.screens.abandoned import AbandonedPage
from app.screens.fight import FightPage
from app.screens.page import STEPS
from app.screens.table import TablePage
from rules.campaign.fights import round_of
from rules.refusal import Refusal

if TYPE_CHECKING:
    from app.screens.tracker import Tracker

_HINTS = {
    "↑↓": "step",
    "[ ] g": "round",
    "/": "search",
    "c": "charts",
    "r": "rewind",
    "x": "retract",
    "Enter": "dice",
    "a": "abandoned",
    "Tab": "pane",
    "Esc": "back",
}
_FILTER_KEYS = {"b": Involved.DID, "t": Involved.SUFFERED, "f": Involved.EITHER}
_FILTER_WORDS = {Involved.DID: "done by", Involved.SUFFERED: "done to", Involved.EITHER: "with"}
_LONGEST_ROUND = 9  # Digits.


class Question(NamedTuple):
    prompt: str
    hint: str
    editor: LineEditor
    answer: Callable[[str], None]


class Filter(NamedTuple):
    who: int
    name: str
    how: Involved


def _filter_hints(view: View) -> tuple[Span, ...]:
    if view.subject is None:
        return ()
    name = fit(view.subject.name, 16).rstrip()
    hints = {"b": f"done by {name}", "t": f"done to {name}", "f": "both"}
    return tuple(
        span for key, does in hints.items() for span in ((key, Ink.ACCENT), (f" {does}  ", Ink.FAINT))
    )


class HistoryPage(TablePage):
    def __init__(self, fight: FightPage, search: str = "") -> None:
        super().__init__(fight.session)
        self._fight, self.selected = fight, fight.selected
        self.panes.log.cursor = fight.past[1] if fight.past else None
        self.panes.focus = PaneName.LOG
        self._question: Question | None = None
        self._filter: Filter | None = None
        self._abandoned = len(self.history.abandoned())
        self._search_for(search)

    @property
    def _entry(self) -> Entry | None:
        number = self.panes.log.current()
        return self.history.entry(number) if number else None

    def view(self) -> View:
        number = self.panes.log.current() or self.history.head
        before = self.history.state_at(max(0, number - 1))
        return self.with_selection(View(self.history.state_at(number), before=before))

    def _title(self) -> str:
        filters = [f"with '{self._search}'"] if self._search else []
        if self._filter:
            filters.append(f"{_FILTER_WORDS[self._filter.how]} {self._filter.name}")
        return ", ".join(["History", *filters])

    def _banner(self, view: View, width: int) -> Line:
        banner = f" HISTORY: {view.state.fight.name}  {stage(view.state)}"
        if entry := self._entry:
            banner += f"  after entry {entry.number}  • changed"
        aside = f"  a: {self._abandoned} set aside " if self._abandoned else ""
        return line(fit(banner, max(0, width - len(aside))) + aside, Ink.BANNER)

    def _foot(self, width: int) -> list[Line]:
        if self._question is None:
            return self.foot(width, _HINTS)
        prompt, hint, editor, _ = self._question
        typed = Line(((prompt, Ink.ACCENT), *editor.spans(width - len(prompt))))
        return self.foot(width, {"Enter": hint, "Esc": "cancel"}, typed)

    def picture(self, width: int, height: int) -> Picture:
        view, foot = self.view(), self._foot(width)
        area = between(width, height, foot)
        placed = self.panes.place(view, area, self.history.head, Browsing(self._title(), _filter_hints(view)))
        return Picture(self._banner(view, width), placed, foot, past=True)

    def _narrow(self) -> None:
        text, only = self._search.casefold(), self._filter

        def has_text(entry: Entry) -> bool:
            return text in entry.line.casefold() or text in summary(entry).casefold()

        among = entries_about(self.history, only.who, only.how) if only else None
        self.panes.log.narrow(has_text if text else None, among)

    def _search_for(self, text: str) -> None:
        self._search = text
        self._narrow()

    def _toggle_filter(self, how: Involved) -> None:
        """The same key again, on the same combatant, lifts the filter."""
        who = self.view().subject
        wanted = Filter(who.id, who.name, how) if who else None
        self._filter = None if wanted == self._filter else wanted
        if who:
            # The selection would otherwise follow the turn as the cursor moves.
            self.select(who.id)
        self._narrow()

    def _lift_filters(self) -> None:
        self._filter = None
        self._search_for("")

    def press(self, key: str, character: str | None) -> None:
        if self._question:
            self._type(self._question, key, character)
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
            self._lift_filters()
        elif not self._act(character):
            super().press(key, character)

    def _type(self, question: Question, key: str, character: str | None) -> None:
        if key in ("enter", "escape"):
            self._question = None
        if key == "enter":
            question.answer(question.editor.text.strip())
        else:
            question.editor.press(key, character)

    def paste(self, text: str) -> None:
        if self._question:
            self._question.editor.insert(text)

    def _act(self, character: str | None) -> bool:
        entry = self._entry
        match character:
            case "/":
                self._question = Question(" / ", "search", LineEditor(), self._search_for)
            case "g":
                self._question = Question(" Round: ", "go there", LineEditor(), self._to_round)
            case "b" | "t" | "f":
                self._toggle_filter(_FILTER_KEYS[character])
            case "a":
                self._open_abandoned()
            case "z":
                self.panes.zoomed = not self.panes.zoomed
            case "[" | "]" if entry:
                self._step_round(entry, -1 if character == "[" else 1)
            case "c":
                self._open_charts(entry)
            case "r" | "x" if entry:
                self._offer(f"{'rewind' if character == 'r' else 'retract'} {entry.number}")
            case _:
                return False
        return True

    def _offer(self, command: str) -> None:
        """It waits on the command line for Enter, so that a word typed by mistake cannot change the past."""
        self.leave()
        self._fight.write(f"{command} ")

    def _open_abandoned(self) -> None:
        if not (lines := self.history.abandoned()):
            raise Refusal("no play has been set aside; that happens when you undo and then play on")
        self.open(AbandonedPage(self.history, lines, lambda number: self._offer(f"restore {number}")))

    def _fight_of(self, entry: Entry | None) -> int:
        return entry.fight if entry and entry.fight else self.history.latest_fight()

    def _open_charts(self, entry: Entry | None) -> None:
        from app.screens.charts import ChartsPage

        self.open(
            ChartsPage(self.history, self._fight_of(entry), entry.number if entry else None, self._to_entry)
        )

    def _to_entry(self, number: int) -> None:
        self._lift_filters()
        self.panes.log.cursor = number

    def _step_round(self, entry: Entry, steps: int) -> None:
        start = self.history.file.next_round_start(entry.number, steps, self.history.head)
        if start is None:
            raise Refusal(f"there is no {'earlier' if steps < 0 else 'later'} round")
        self._to_start(start, steps)

    def _to_start(self, start: int, direction: int) -> None:
        """Where a filter hides the entry that began a round, the next that is listed stands in."""
        log = self.panes.log
        listed = log.around(start, 1, 1)
        if not listed or (direction < 0 and listed[0] == log.current()):
            listed = log.around(start, -1, 1)
        log.cursor = listed[0] if listed else start

    def _to_round(self, typed: str) -> None:
        fight = self.history.state.fights[self._fight_of(self._entry)]
        is_number = typed.isdecimal() and len(typed) <= _LONGEST_ROUND
        start = self.history.round_start(fight.id, int(typed)) if is_number else None
        if start is None:
            rounds = counted(round_of(self.history.state, fight), "round")
            raise Refusal(f"{fight.name} has no round '{typed}'; it has had {rounds}")
        self._to_start(start, 1)


def grant(tracker: "Tracker", request: Request) -> None:
    tracker.fight.open(HistoryPage(tracker.fight, *request.words))
