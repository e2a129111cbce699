"""The base of the screens that are a list beside its details."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from app.drawing.scrolling import Scroll
from app.drawing.text import Ink, Line, Span
from app.panes.layout import Box, Placed
from app.screens.page import STEPS, Page

Item = TypeVar("Item")


class Chooser(Page, Generic[Item]):
    def __init__(self, items: Sequence[Item]) -> None:
        super().__init__()
        self.items, self.place = items, 0
        self.list_scroll, self.detail_scroll = Scroll(), Scroll()

    @property
    def item(self) -> Item | None:
        return self.items[self.place] if self.items else None

    @abstractmethod
    def label(self, item: Item, width: int) -> Sequence[Span]: ...

    def choose(self, item: Item) -> None:
        """Enter, or a double click."""

    def go_to(self, place: int) -> None:
        self.place, self.detail_scroll.top = max(0, min(len(self.items) - 1, place)), 0

    def listing(self, title: str, box: Box) -> Placed:
        def draw(place: int) -> Line:
            chosen = place == self.place
            spans = (("▶ " if chosen else "  ", Ink.ACCENT), *self.label(self.items[place], box.inner[0] - 2))
            return Line(spans, place, chosen)

        return Placed(
            "list",
            box,
            self.list_scroll.drawing(title, range(len(self.items)), draw, box.inner[1], self.place),
            True,
        )

    def detail(self, title: str, box: Box, lines: Sequence[Line]) -> Placed:
        return Placed("detail", box, self.detail_scroll.text(title, lines, box.inner[1]))

    def press(self, key: str, character: str | None) -> None:
        if key in STEPS:
            self.go_to(self.place + STEPS[key])
        elif key == "enter" and self.item is not None:
            self.choose(self.item)
        else:
            super().press(key, character)

    def pick(self, placed: Placed, picked: Line, *, twice: bool) -> None:
        if placed.name == "list" and picked.subject is not None:
            self.go_to(picked.subject)
            if twice:
                self.press("enter", None)

    def wheel(self, placed: Placed, steps: int) -> None:
        (self.list_scroll if placed.name == "list" else self.detail_scroll).top += steps
