"""The log. It reads only the entries in sight, however long the campaign."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from app.campaign.entry import Entry
from app.campaign.history import History
from app.drawing.scrolling import Drawing, Memo
from app.drawing.text import Ink, Line, clipped, line
from app.reports.review import is_highlight
from app.reports.summary import summary
from rules.state.events import Kind

_MOST_LINES = 4
_BATCH = 200
_drawn = Memo[list[Line]]()


def _ink(entry: Entry) -> Ink:
    if entry.has(Kind.SAID):
        return Ink.ACCENT
    if is_highlight(entry):
        return Ink.WARM
    return Ink.COOL if entry.has(Kind.NOTE) else Ink.STRONG if entry.has(Kind.ROUND) else Ink.PLAIN


def _lines(entry: Entry, width: int, verdict: str) -> list[Line]:
    label = f"{entry.number:>3} {f'R{entry.round}' if entry.round else '':<3} "
    ink = Ink.STRUCK if verdict else _ink(entry)
    lines = clipped(verdict + summary(entry), max(8, width - len(label)), _MOST_LINES, ink)
    margins = [label, *[" " * len(label)] * len(lines)]
    return [
        Line(((margin, Ink.FAINT), *each.spans), entry.number)
        for margin, each in zip(margins, lines, strict=False)
    ]


@dataclass
class Log:
    history: History
    cursor: int | None = None  # None follows the newest entry.
    wanted: Callable[[Entry], bool] | None = None
    _tested: dict[int, bool] = field(default_factory=dict)

    def narrow(self, wanted: Callable[[Entry], bool] | None) -> None:
        """List only the entries that pass this test. They are tested as they come into sight."""
        self.wanted, self._tested = wanted, {}

    def around(self, start: int, direction: int, count: int) -> list[int]:
        """Listed entries from `start` on, backwards with -1 or forwards with 1."""
        found: list[int] = []
        stop, batch = 0 if direction < 0 else self.history.head, max(count, _BATCH) if self.wanted else count
        while len(found) < count and 1 <= start <= self.history.head:
            numbers = self.history.file.notable(start, stop, batch)
            found += islice(filter(self._is_listed, numbers), count - len(found))
            start = numbers[-1] + direction if numbers else 0
        return found

    def _is_listed(self, number: int) -> bool:
        if self.wanted and number not in self._tested:
            self._tested[number] = self.wanted(self.history.entry(number))
        return self._tested.get(number, True)

    def current(self, end: int | None = None) -> int | None:
        start = min(self.cursor or end or self.history.head, self.history.head)
        return next(iter(self.around(start, -1, 1) or self.around(start, 1, 1)), None)

    def move(self, steps: int) -> None:
        if (here := self.current()) is not None:
            direction = 1 if steps > 0 else -1
            self.cursor = [here, *self.around(here + direction, direction, abs(steps))][-1]

    def _entry_lines(self, number: int, width: int, *, corrected: bool = True) -> list[Line]:
        entry, verdict = self.history.entry(number), ""
        if number in self.history.state.world.retracted:
            verdict = "(retracted) "
        elif corrected and not self.history.stands(number):
            verdict = "(superseded) "
        return _drawn.get((entry,), (width, verdict), partial(_lines, entry, width, verdict))

    def draw(self, title: str, width: int, height: int, end: int, *, focused: bool) -> Drawing:
        """Entries up to `end`; or, with the focus, those around the cursor."""
        here = self.current(end) if focused else None
        if here is None:
            nothing = [line("Nothing matches.", Ink.FAINT)] if self.wanted else []
            return Drawing(title, self._gather(end, -1, width, height)[-height:] or nothing)
        own = [
            Line(
                ((each.spans[0][0], Ink.CURSOR if not place else Ink.FAINT), *each.spans[1:]),
                here,
                selected=True,
            )
            for place, each in enumerate(self._entry_lines(here, width))
        ][:height]
        room = height - len(own)
        before, after = self._gather(here - 1, -1, width, room), self._gather(here + 1, 1, width, room)
        after = after[: max(room // 2, room - len(before))]
        return Drawing(title, [*before[max(0, len(before) - room + len(after)) :], *own, *after])

    def _gather(self, start: int, direction: int, width: int, height: int) -> list[Line]:
        lines: list[Line] = []
        numbers = self.around(start, direction, height)
        # One look for any later correction saves a look for each entry.
        corrected = bool(numbers and self.history.file.jumps(min(numbers), self.history.head))
        for number in numbers:
            drawn = self._entry_lines(number, width, corrected=corrected)
            lines = drawn + lines if direction < 0 else lines + drawn
            if len(lines) >= height:
                break
        return lines
