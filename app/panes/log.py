"""The log. It reads only the entries in sight, however long the campaign."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from app.campaign.entry import Entry
from app.campaign.history import History
from app.drawing.scrolling import Drawing, Memo
from app.drawing.text import Ink, Line, line
from app.panes.story import entry_lines

_BATCH = 200
_drawn = Memo[list[Line]]()


@dataclass
class Log:
    history: History
    cursor: int | None = None  # None follows the newest entry.
    _wanted: Callable[[Entry], bool] | None = None
    _among: list[int] | None = None
    _tested: dict[int, bool] = field(default_factory=dict)

    def narrow(self, wanted: Callable[[Entry], bool] | None, among: Collection[int] | None = None) -> None:
        """List only these entries, and only those that pass a test. Each is tested as it comes into sight."""
        self._wanted, self._tested = wanted, {}
        self._among = None if among is None else sorted(among)

    @property
    def is_narrowed(self) -> bool:
        return self._wanted is not None or self._among is not None

    def _candidates(self, start: int, direction: int, count: int) -> list[int]:
        if self._among is None:
            return self.history.file.notable(start, 0 if direction < 0 else self.history.head, count)
        if direction < 0:
            stop = bisect_right(self._among, start)
            return self._among[max(0, stop - count) : stop][::-1]
        first = bisect_left(self._among, start)
        return self._among[first : first + count]

    def around(self, start: int, direction: int, count: int) -> list[int]:
        """Listed entries from `start` on, backwards with -1 or forwards with 1."""
        found: list[int] = []
        batch = max(count, _BATCH) if self._wanted else count
        while len(found) < count and 1 <= start <= self.history.head:
            numbers = self._candidates(start, direction, batch)
            found += islice(filter(self._is_listed, numbers), count - len(found))
            start = numbers[-1] + direction if numbers else 0
        return found

    def _is_listed(self, number: int) -> bool:
        if self._wanted and number not in self._tested:
            self._tested[number] = self._wanted(self.history.entry(number))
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
        label = f"{number:>{max(2, len(str(self.history.head)))}} "
        if self.is_narrowed:
            # The dividers between rounds are mostly filtered out.
            label += f"R{entry.round:<2} " if entry.round else " " * 4
        return _drawn.get(
            (entry,), (width, label, verdict), partial(entry_lines, entry, width, label, verdict)
        )

    def draw(self, title: str, width: int, height: int, end: int, *, focused: bool) -> Drawing:
        """Entries up to `end`; or, with the focus, those around the cursor."""
        here = self.current(end) if focused else None
        if here is None:
            nothing = [line("Nothing matches.", Ink.FAINT)] if self.is_narrowed else []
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
