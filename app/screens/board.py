"""The fight's one widget. It draws a picture through the Line API, and repaints only changed lines."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from app.drawing.text import Ink, Line, Span, fit, fitted, width_of
from app.panes.layout import Picture, Placed
from app.screens import palette

_KEPT_CELLS = 4000
_BLANK = Line()
_REVERSED = frozenset((Ink.ALARM, Ink.BANNER, Ink.CURSOR))


class Cell(NamedTuple):
    """One pane's part of one screen line."""

    line: Line
    width: int
    edge: Ink | None = None


@lru_cache(maxsize=64)
def _top(title: str, ink: Ink, frame: Ink, width: int) -> Cell:
    label = f" {fit(title, width - 5).rstrip()} " if title and width > 6 else ""
    fill = "─" * (width - 3 - width_of(label))
    return Cell(Line((("╭─", frame), (label, ink), (f"{fill}╮", frame))), width)


def _legend(spans: tuple[Span, ...], room: int) -> tuple[Span, ...]:
    """Two spaces part the items of a legend. Those that do not fit are left out."""
    while spans and width_of(Line(spans).plain.rstrip()) + 2 > room:
        text, ink = spans[-1]
        shorter = text.rstrip().rpartition("  ")[0]
        spans = (*spans[:-1], (shorter, ink)) if shorter else spans[:-1]
    if not spans:
        return ()
    return ((" ", Ink.FRAME), *spans[:-1], (spans[-1][0].rstrip(), spans[-1][1]), (" ", Ink.FRAME))


@lru_cache(maxsize=64)
def _bottom(legend: tuple[Span, ...], footer: str, frame: Ink, width: int) -> Cell:
    label = f" {fit(footer, width - 6).rstrip()} " if footer and width > 7 else ""
    shown = _legend(legend, width - 4 - width_of(label))
    fill = "─" * (width - 4 - width_of(label + Line(shown).plain))
    return Cell(Line((("╰─", frame), *shown, (fill, frame), (label, Ink.ACCENT), ("─╯", frame))), width)


def _framed(placed: Placed, *, past: bool) -> list[Cell]:
    (_, _, width, height), drawing = placed.box, placed.drawing
    frame = Ink.FAINT if placed.focused else Ink.FRAME
    frame = Ink.WARM if past else frame
    lines = [*drawing.lines, *[_BLANK] * (height - 2 - len(drawing.lines))][: max(0, height - 2)]
    title, ink = (f"▸ {drawing.title}", Ink.ACCENT) if placed.focused else (drawing.title, Ink.STRONG)
    return [
        _top(title, ink, frame, width),
        *[Cell(line, width, frame) for line in lines],
        _bottom(drawing.legend, drawing.footer, frame, width),
    ][:height]


def _gaps_trailing(spans: list[Span]) -> list[Span]:
    """Hang each gap on the text before it. Some SVG viewers drop the spaces that lead a screenshot's text."""
    hung: list[Span] = []
    for text, ink in spans:
        word = text if ink in _REVERSED else text.lstrip(" ")
        if gap := text[: len(text) - len(word)]:
            before, before_ink = hung.pop() if hung and hung[-1][1] not in _REVERSED else ("", Ink.FRAME)
            hung.append((before + gap, before_ink))
        if word:
            hung.append((word, ink))
    return hung


class Board(Widget):
    ALLOW_SELECT = False

    class Resized(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture(_BLANK, [], [])
        self._rows: list[list[Cell]] = []
        self._strips: dict[int, Strip] = {}
        self._segments: dict[Cell, list[Segment]] = {}
        self._inks: tuple[dict[Ink, Style], dict[Ink, Style]] | None = None

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def restyle(self) -> None:
        self._inks, self._segments, self._strips = None, {}, {}
        self.refresh()

    def show(self, picture: Picture, width: int, height: int) -> None:
        rows: list[list[Cell]] = [[] for _ in range(height)]
        for placed in sorted(picture.placed, key=lambda each: each.box.x):
            for row, cell in zip(rows[placed.box.y :], _framed(placed, past=picture.past), strict=False):
                row.append(cell)
        foot = [[Cell(line, width)] for line in picture.foot[-(height - 1) :]]
        rows = [[Cell(picture.heading, width)], *rows[1 : height - len(foot)], *foot][:height]
        old, self._rows, self.picture = self._rows, rows, picture
        changed = [y for y, row in enumerate(rows) if y >= len(old) or row != old[y]]
        for y in changed:
            self._strips.pop(y, None)
        if changed:
            self.refresh(*_runs(changed, width))

    @property
    def text(self) -> str:
        return "\n".join(self.render_line(y).text for y in range(len(self._rows)))

    def at(self, x: int, y: int) -> tuple[Placed, Line] | None:
        for placed in self.picture.placed:
            if Region(*placed.box).contains(x, y):
                place, lines = y - placed.box.y - 1, placed.drawing.lines
                if 0 <= place < min(len(lines), placed.box.inner[1]):
                    return placed, lines[place].at(x - placed.box.x - 1)
                return placed, _BLANK
        return None

    def _draw(self, cell: Cell) -> list[Segment]:
        if self._inks is None:
            self._inks = palette.styles(self.app.current_theme, self.app.theme_variables)
        inks = self._inks[cell.line.selected]
        spans = fitted(cell.line.spans, max(0, cell.width - 2) if cell.edge else cell.width)
        segments = [Segment(text, inks[ink]) for text, ink in _gaps_trailing(spans)]
        if cell.edge:
            edge = Segment("│", self._inks[0][cell.edge])
            segments = [edge, *segments, edge]
        for line_filter in self.get_line_filters() if self.app.no_color else ():
            segments = line_filter.apply(segments, Color(0, 0, 0))
        if len(self._segments) >= _KEPT_CELLS:
            self._segments.clear()
        self._segments[cell] = segments
        return segments

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            cells = self._rows[y] if y < len(self._rows) else []
            segments = [segment for cell in cells for segment in self._segments.get(cell) or self._draw(cell)]
            self._strips[y] = Strip(segments, sum([cell.width for cell in cells]))
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        """The board has no border or padding of Textual's, so it needs none of the styles cache's work."""
        strips = map(self.render_line, crop.line_range)
        return [
            each if (0, each.cell_length) == crop.column_span else each.crop_extend(crop.x, crop.right, None)
            for each in strips
        ]


def _runs(lines: list[int], width: int) -> list[Region]:
    regions: list[Region] = []
    for y in lines:
        if regions and regions[-1].bottom == y:
            regions[-1] = Region(0, regions[-1].y, width, regions[-1].height + 1)
        else:
            regions.append(Region(0, y, width, 1))
    return regions
