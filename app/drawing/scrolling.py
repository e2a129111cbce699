"""What panes share: scrolling, and keeping what was drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from app.drawing.text import Line, Span

Item = TypeVar("Item")


class Drawing(NamedTuple):
    title: str
    lines: Sequence[Line]
    footer: str = ""
    legend: tuple[Span, ...] = ()  # It stands in the bottom of the frame.


@dataclass
class Scroll:
    """Which part of a list shows. It follows the cursor when that moves, and the wheel otherwise."""

    top: int = 0
    _followed: object = None

    def window(self, count: int, height: int, cursor: int | None = None) -> range:
        if cursor is not None and (cursor, height) != self._followed:
            # Jumping by half a pane repaints far less often than creeping by a line.
            if not self.top <= cursor < self.top + height:
                self.top = cursor - height // 3
            self._followed = (cursor, height)
        self.top = max(0, min(self.top, count - height))
        return range(self.top, min(count, self.top + height))

    def drawing(
        self,
        title: str,
        items: Sequence[Item],
        draw: Callable[[Item], Line],
        height: int,
        cursor: int | None = None,
    ) -> Drawing:
        """Only the items in sight are drawn."""
        shown = self.window(len(items), height, cursor)
        hidden = {"↑": shown.start, "↓": len(items) - shown.stop}
        footer = " ".join([f"{arrow}{count}" for arrow, count in hidden.items() if count > 0])
        return Drawing(title, [draw(items[place]) for place in shown], footer)

    def text(self, title: str, lines: Sequence[Line], height: int, cursor: int | None = None) -> Drawing:
        return self.drawing(title, lines, lambda line: line, height, cursor)


class Memo(Generic[Item]):
    """Keeps what was drawn from immutable records for as long as those very records are in use."""

    def __init__(self, kept: int = 600) -> None:
        self._kept = kept
        self._drawn: dict[tuple[object, ...], tuple[object, Item]] = {}

    def get(self, records: tuple[object, ...], key: object, draw: Callable[[], Item]) -> Item:
        whole = (key, *map(id, records))
        if (found := self._drawn.get(whole)) is None:
            if len(self._drawn) >= self._kept:
                del self._drawn[next(iter(self._drawn))]
            # Holding the records keeps their ids from being used again.
            found = self._drawn[whole] = (records, draw())
        return found[1]
