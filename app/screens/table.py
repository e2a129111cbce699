"""What the fight screen and the history share: the panes, a selection, and moving about in them."""

from abc import abstractmethod

from app.drawing.pane_names import PaneName
from app.drawing.text import GroupKey, Line, RowKey
from app.panes.layout import Panes, Placed, available
from app.panes.log import Log
from app.panes.view import View
from app.screens.page import Page
from app.session.session import Session
from rules.refusal import Refusal


class TablePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.history = session, session.history
        self.panes = Panes(Log(self.history))
        self.selected: RowKey | None = None
        self.marked: set[int] = set()
        self.unfolded: set[int] = set()
        self._digits = ""

    @abstractmethod
    def view(self) -> View: ...

    def with_selection(self, view: View) -> View:
        """With no selection, or a stale one, the actor's row or the first is selected."""
        view.marked, view.unfolded, view.selected = self.marked, self.unfolded, self.selected
        if not view.chosen and view.rows:
            actor = view.state.actor
            if actor is None:
                view.select(view.rows[0].key)
            else:
                view.select(GroupKey(actor.seat.group) if actor.seat.group else actor.id)
        return view

    def select(self, key: RowKey | None) -> None:
        self.selected = key
        self.panes.scrolls[PaneName.SHEET].top = 0

    def select_by_number(self, character: str | None) -> bool:
        """Digits in a row make one number, for as long as someone has it."""
        if not (character and character in "0123456789"):
            self._digits = ""
            return False
        numbers = {str(who.seat.number): who for who in self.view().state.present.values()}
        begun = any(number.startswith(self._digits + character) for number in numbers)
        self._digits = self._digits + character if begun else character
        if who := numbers.get(self._digits):
            self.select(who.id)
            if who.seat.group:
                self.unfolded.add(who.seat.group)
        elif not begun:
            raise Refusal(f"nobody has the number {self._digits}")
        return True

    def mark(self, named: set[int]) -> None:
        """Those who are all marked already are unmarked. Naming nobody clears the marks."""
        if not named:
            self.marked.clear()
        elif named <= self.marked:
            self.marked -= named
        else:
            self.marked |= named

    def fold(self, member: int | None) -> None:
        view = self.view()
        who = view.subject if member is None else view.state.here(member)
        if who is None or who.seat.group is None:
            raise Refusal("only a group folds; add Guard x8 group makes one")
        self.unfolded ^= {who.seat.group}
        self.select(GroupKey(who.seat.group))

    def go_to(self, pane: PaneName, *, zoom: bool) -> None:
        if pane not in available(self.view()):
            raise Refusal(f"the {pane} pane has nothing to show")
        self.panes.focus = pane
        self.panes.zoomed |= zoom

    def move(self, pane: str, steps: int) -> None:
        view = self.view()
        if pane == PaneName.LOG:
            self.panes.log.move(steps)
        elif pane not in (PaneName.INITIATIVE, PaneName.DAMAGE):
            self.panes.scrolls[PaneName(pane)].top += steps
        elif view.rows:
            self.select(view.rows[max(0, min(len(view.rows) - 1, (view.cursor or 0) + steps))].key)

    def wheel(self, placed: Placed, steps: int) -> None:
        if placed.name == PaneName.LOG:
            self.panes.focus = PaneName.LOG
            self.panes.log.move(1 if steps > 0 else -1)
        else:
            self.panes.scrolls[PaneName(placed.name)].top += steps

    def pick(self, placed: Placed, picked: Line, *, twice: bool) -> None:
        self.panes.focus = PaneName(placed.name)
        if picked.subject is None:
            self.panes.zoomed ^= twice
        elif placed.name == PaneName.LOG and isinstance(picked.subject, int):
            self.panes.log.cursor = picked.subject
            if twice:
                self.open_entry(picked.subject)
        else:
            self.select(picked.subject)
            if twice and isinstance(picked.subject, GroupKey):
                self.unfolded ^= {picked.subject.group}

    def open_entry(self, number: int | None) -> None:
        from app.screens import texts
        from app.screens.reader import Reader

        if number:
            entry = self.history.entry(number)
            self.open(Reader(f"Entry {number}", lambda width, _: texts.entry_text(entry, width)))

    def open_charts(self, fight: int) -> None:
        from app.screens.charts import ChartsPage

        self.open(ChartsPage(self.history, fight))
