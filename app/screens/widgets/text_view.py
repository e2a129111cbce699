"""Text of any length, to scroll and select. The part in sight is drawn first, and the rest between keys."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import getters
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from app.drawing.text import Line
from app.screens.base_app import BaseApp
from app.screens.widgets import inks
from rules.refusal import printable

_SLICE_SECONDS = 0.008

Writer = Callable[[int], Iterable[Line | Strip]]


class TextView(ScrollView, can_focus=True):
    ALLOW_SELECT = True
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "page_down", show=False)]

    app: getters.app[BaseApp[Any]] = getters.app(BaseApp)

    def __init__(self, write: Writer = lambda _: (), *, id: str | None = None, focus: bool = True) -> None:
        """`write` gives the lines for a width. It is asked again when the width or the theme changes."""
        super().__init__(id=id, classes="panel")
        self.can_focus = focus
        self.strips: list[Strip] = []
        self._write = write
        self._coming: Iterator[Line | Strip] | None = None
        self._drawn_for: tuple[int, str] | None = None

    def show(self, write: Writer, *, from_top: bool = True) -> None:
        self._write, self._drawn_for = write, None
        if from_top:
            self.scroll_to(y=0, animate=False, immediate=True)
        self.refresh()

    def _begin(self) -> None:
        size = self.scrollable_content_region.size
        if self._drawn_for != (size.width, self.app.theme) and size.width > 0:
            self._drawn_for, self.strips = (size.width, self.app.theme), []
            self._coming = self._lines(max(12, size.width))
            self._draw(self.scroll_offset.y + size.height)
            self.call_after_refresh(self._go_on)

    def _lines(self, width: int) -> Iterator[Line | Strip]:
        with self.app.guarded():
            yield from self._write(width)

    def _draw(self, count: int) -> None:
        if self._coming is not None:
            styles, lines = inks.styles(self.app), list(islice(self._coming, count))
            self.strips += [
                each
                if isinstance(each, Strip)
                else Strip([Segment(printable(text), styles[ink]) for text, ink in each.spans])
                for each in lines
            ]
            if len(lines) < count:
                self._coming = None
            self.virtual_size = Size(1, len(self.strips))

    def _go_on(self) -> None:
        until = time.perf_counter() + _SLICE_SECONDS
        while self._coming is not None and time.perf_counter() < until:
            self._draw(20)
        if self._coming is not None:
            self.set_timer(0.002, self._go_on)

    def draw_until(self, enough: Callable[[], bool] = lambda: False) -> None:
        """Draw now what would be drawn later: all of it, or until there is `enough` and a screenful more."""
        self._begin()
        while self._coming is not None and not enough():
            self._draw(20)
        self._draw(self.size.height)

    def go_to(self, y: int) -> None:
        self.scroll_to(y=y, animate=False, immediate=True, force=True)

    def action_scroll_end(self) -> None:
        self.draw_until()
        self.go_to(len(self.strips))

    def render_lines(self, crop: Region) -> list[Strip]:
        self._begin()
        return super().render_lines(crop)

    def marks(self, y: int) -> Iterator[tuple[int, int, Style]]:
        """The stretches of a line to pick out, in characters."""
        if self.text_selection and (span := self.text_selection.get_span(y)):
            end = len(self.strips[y].text) if span[1] == -1 else span[1]
            selected = self.screen.get_component_rich_style("screen--selection")
            yield span[0], end, Style(bgcolor=selected.bgcolor)

    def render_line(self, y: int) -> Strip:
        y, width = y + self.scroll_offset.y, self.size.width
        if y >= len(self.strips):
            return Strip.blank(width, self.rich_style)
        strip = self.strips[y]
        for start, end, style in self.marks(y):
            left, right = cell_len(strip.text[:start]), cell_len(strip.text[:end])
            marked = Strip(Segment.apply_style(strip.crop(left, right), post_style=style))
            strip = Strip.join([strip.crop(0, left), marked, strip.crop(right)])
        return strip.crop_extend(0, width, None).apply_style(self.rich_style).apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract("\n".join(strip.text.rstrip() for strip in self.strips)), "\n"

    def selection_updated(self, selection: Selection | None) -> None:
        self.refresh()
