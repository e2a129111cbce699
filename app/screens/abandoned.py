"""The lines of play that were undone and played over, with what happened in each."""

import time
from collections.abc import Callable

from app.campaign.history import History
from app.campaign.lines import AbandonedLine
from app.drawing.scrolling import Scroll
from app.drawing.text import Ink, Line, line
from app.panes.layout import FRAME, Picture, Placed, between
from app.panes.story import entry_lines
from app.reports.english import counted
from app.screens.page import STEPS, Page

_HINTS = {"↑↓": "pick", "PgUp PgDn": "read", "r": "restore it", "Esc": "back"}
_MOST_ENTRIES = 200


class AbandonedPage(Page):
    def __init__(self, history: History, lines: list[AbandonedLine], restore: Callable[[int], None]) -> None:
        super().__init__()
        self._history, self._lines, self._restore = history, lines, restore
        self._place = 0
        self._list, self._story = Scroll(), Scroll()
        self._told: tuple[object, list[Line]] = (None, [])

    def _row(self, place: int) -> Line:
        each, selected = self._lines[place], place == self._place
        typed = each.first if each.entries == 1 else f"{each.first} … {each.last}"
        spans = (
            (f"{each.number:>2}", Ink.CURSOR if selected else Ink.STRONG),
            (time.strftime("  %d %b %H:%M  ", time.localtime(each.at)), Ink.FAINT),
            (f"{counted(each.entries, 'entry', 'entries'):>11} after {each.fork:<4} ", Ink.PLAIN),
            (typed, Ink.COOL),
        )
        return Line(spans, place, selected)

    def _story_lines(self, width: int) -> list[Line]:
        chosen = self._lines[self._place]
        if self._told[0] != (chosen, width):
            entries = self._history.abandoned_entries(chosen.number, _MOST_ENTRIES)
            # A line of nothing but turns passing shows its commands.
            told = [entry for entry in entries if not entry.is_quiet] or entries
            lines = [each for entry in told for each in entry_lines(entry, width, f"{entry.number:>4} ")]
            if chosen.entries > len(entries):
                lines.append(line(f"       and {chosen.entries - len(entries)} more", Ink.FAINT))
            self._told = ((chosen, width), lines)
        return self._told[1]

    def picture(self, width: int, height: int) -> Picture:
        foot = self.foot(width, _HINTS)
        area = between(width, height, foot)
        top, below = area.top(min(len(self._lines) + FRAME, max(FRAME + 1, area.height // 3)))
        places = range(len(self._lines))
        listed = self._list.drawing("Set aside", places, self._row, top.inner[1], self._place)
        story = self._story.text("What happened in it", self._story_lines(below.inner[0]), below.inner[1])
        heading = line(" Abandoned lines. Restoring one sets the present one aside in turn.", Ink.ACCENT)
        return Picture(
            heading, [Placed("lines", top, listed, focused=True), Placed("story", below, story)], foot
        )

    def _go_to(self, place: int) -> None:
        self._place, self._story.top = max(0, min(len(self._lines) - 1, place)), 0

    def press(self, key: str, character: str | None) -> None:
        if key in ("pageup", "pagedown"):
            self._story.top += STEPS[key]
        elif key in STEPS:
            self._go_to(self._place + STEPS[key])
        elif character == "r" or key == "enter":
            self.leave()
            self._restore(self._lines[self._place].number)
        else:
            super().press(key, character)

    def wheel(self, placed: Placed, steps: int) -> None:
        (self._story if placed.name == "story" else self._list).top += steps

    def pick(self, placed: Placed, picked: Line, *, twice: bool) -> None:
        if placed.name == "lines" and isinstance(picked.subject, int):
            self._go_to(picked.subject)
