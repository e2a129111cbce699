"""A page of text to scroll through."""

from collections.abc import Callable, Iterable

from app.drawing.scrolling import Scroll
from app.drawing.text import Ink, Line, line
from app.panes.layout import Box, Picture, Placed, between
from app.screens.page import STEPS, Page


class Reader(Page):
    def __init__(self, title: str, write: Callable[[int, int], Iterable[Line]]) -> None:
        """`write` gives the lines for a width and a height, which they may exceed."""
        super().__init__()
        self._title, self._write = title, write
        self._scroll = Scroll()
        self._lines: tuple[Box | None, list[Line]] = (None, [])

    def picture(self, width: int, height: int) -> Picture:
        foot = self.foot(width, {"↑↓": "scroll", "Esc or Enter": "back"})[not self.notice :]
        box = between(width, height, foot)
        if self._lines[0] != box:
            padded = (
                each._replace(spans=((" ", Ink.PLAIN), *each.spans))
                for each in self._write(box.inner[0] - 2, box.inner[1])
            )
            self._lines = (box, list(padded))
        drawing = self._scroll.text("", self._lines[1], box.inner[1])
        return Picture(line(f" {self._title}", Ink.ACCENT), [Placed("text", box, drawing)], foot)

    def press(self, key: str, character: str | None) -> None:
        if steps := STEPS.get("pagedown" if key == "space" else key):
            self._scroll.top += steps
        elif key == "enter" or character == "?":
            self.leave()
        else:
            super().press(key, character)

    def wheel(self, placed: Placed, steps: int) -> None:
        self._scroll.top += steps
