"""A page of Markdown with links to follow. It is drawn a section at a time, so a long page opens at once."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from typing import ClassVar, NamedTuple

from rich import box
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown, MarkdownElement, TableElement
from rich.padding import Padding
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text
from rich.theme import Theme
from textual import events
from textual.message import Message
from textual.strip import Strip

from app.drawing.text import Ink
from app.manual.sections import Section
from app.screens.widgets import inks
from app.screens.widgets.text_view import TextView

_WIDEST = 110
_INKS = {
    "h1": Ink.ACCENT,
    "h2": Ink.ACCENT,
    "h3": Ink.STRONG,
    "h4": Ink.STRONG,
    "code": Ink.COOL,
    "code_block": Ink.COOL,
    "block_quote": Ink.FAINT,
    "table.border": Ink.FRAME,
    "table.header": Ink.STRONG,
    "item.bullet": Ink.FAINT,
    "item.number": Ink.FAINT,
}
_PICKED = Style(reverse=True)


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield self.text
        if self.tag == "h1":
            yield Text("━" * options.max_width, "markdown.table.border")


class _Code(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Padding(Text(str(self.text).rstrip(), "markdown.code_block", overflow="fold"), (0, 2))


class _Table(TableElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            if isinstance(table, Table):
                table.box, table.show_edge = box.SIMPLE_HEAD, False
                for column in table.columns:
                    column.overflow = "fold"
            yield table


class _Markdown(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = Markdown.elements | {
        "heading_open": _Heading,
        "fence": _Code,
        "code_block": _Code,
        "table_open": _Table,
    }


class Link(NamedTuple):
    y: int
    start: int
    end: int
    target: str


class MarkdownView(TextView):
    @dataclass
    class Followed(Message):
        target: str

    def __init__(self) -> None:
        super().__init__()
        self.starts: list[int] = []  # The line of each section drawn so far.
        self._links: list[Link] = []
        self._picked: Link | None = None
        self._sought: list[str] = []
        self._width = 0
        self.section = 0  # The one being read.

    def open(self, sections: Sequence[Section], sought: Sequence[str] = ()) -> None:
        """The `sought` words are marked wherever they stand."""
        self._sought, self.section = list(sought), 0
        self.show(lambda width: self._render_sections(sections, min(_WIDEST, width - 1)))

    def _render_sections(self, sections: Sequence[Section], width: int) -> Iterator[Strip]:
        styles = inks.styles(self.app)
        theme = {f"markdown.{part}": styles[ink] for part, ink in _INKS.items()}
        theme["markdown.link_url"] = styles[Ink.PARTY] + Style(underline=True)
        console = Console(file=StringIO(), width=width, theme=Theme(theme))
        self.starts, self._links, self._picked, y = [], [], None, 0
        for section in sections:
            self.starts.append(y)
            for segments in [*console.render_lines(_Markdown(section.text), pad=False), []]:
                yield Strip(self._without_links(segments, y))
                y += 1

    def _without_links(self, segments: list[Segment], y: int) -> Iterator[Segment]:
        """The terminal would open `rules.md` as an address, so links are noted here instead."""
        x = 0
        for text, style, _ in segments:
            if style and style.link:
                self._links.append(Link(y, x, x + len(text), style.link))
            yield Segment(text, style.update_link(None) if style else None)
            x += len(text)

    def go_to_section(self, place: int) -> None:
        """To its heading, or to the first sought word in it if that would be out of sight."""
        self.draw_until(lambda: len(self.starts) > place + 1)
        start, end = [*self.starts, len(self.strips)][place : place + 2]
        found = next((y for y in range(start, min(end, len(self.strips))) if any(self._found(y))), start)
        self.go_to(start if found < start + self.size.height - 2 else found - 2)
        self.section = place

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        self.section = max(0, bisect_right(self.starts, new_value) - 1)
        super().watch_scroll_y(old_value, new_value)

    def on_resize(self) -> None:
        """Lines wrap anew, so the place is kept by its section."""
        before, self._width = self._width, self.size.width
        if before and before != self._width:
            self.go_to_section(self.section)

    def _found(self, y: int) -> Iterator[re.Match[str]]:
        for word in self._sought:
            yield from re.finditer(re.escape(word), self.strips[y].text, re.IGNORECASE)

    def marks(self, y: int) -> Iterator[tuple[int, int, Style]]:
        yield from ((*found.span(), inks.styles(self.app)[Ink.BANNER]) for found in self._found(y))
        if self._picked and self._picked.y == y:
            yield self._picked.start, self._picked.end, _PICKED
        yield from super().marks(y)

    def pick_link(self) -> Link | None:
        """The next link from here on, and then the first again."""
        self.draw_until()
        top = self.scroll_offset.y
        in_sight = self._picked and top <= self._picked.y < top + self.size.height
        after = self._picked[:2] if self._picked and in_sight else (top, -1)
        self._picked = next(iter([each for each in self._links if each[:2] > after] or self._links), None)
        if self._picked and not top <= self._picked.y < top + self.size.height:
            self.go_to(self._picked.y - self.size.height // 2)
        self.refresh()
        return self._picked

    def key_enter(self) -> None:
        if self._picked:
            self.post_message(self.Followed(self._picked.target))

    def on_click(self, event: events.Click) -> None:
        if at := event.get_content_offset(self):
            for link in self._links:
                if link.y == at.y + self.scroll_offset.y and link.start <= at.x < link.end:
                    self.post_message(self.Followed(link.target))
