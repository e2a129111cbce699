"""Values that change action by action, as stepped lines. plotext draws them, and its colours become inks."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

import plotext  # type: ignore[import-untyped]

from app.drawing.text import Ink, Line, Span

CRASH = ("×", Ink.ALARM)
_BELOW_CANVAS = 2  # The axis and its labels.
_DASH = 2  # Columns.
_HEAVY = str.maketrans("─│╭╮╰╯╴", "━┃┏┓┗┛╸")
_COLOUR = re.compile(r"\x1b\[(?:38;5;(\d+)|\d+)m")

Dot = tuple[int, int, str]  # A column, a row and a sign.


class Curve(NamedTuple):
    name: str
    ink: Ink
    points: Sequence[tuple[int, float | None]]  # An entry's number, and the value from then on, if any.
    crashes: Sequence[int] = ()
    limits: Mapping[int, Span] = {}  # Values at which something happens, ruled across the plot.

    def at(self, entry: int) -> float | None:
        place = bisect_right(self.points, entry, key=lambda point: point[0])
        return self.points[place - 1][1] if place else None


class Scale(NamedTuple):
    top: int
    unit: str = ""

    @property
    def margin(self) -> int:
        return len(f"{self.top}{self.unit}┤")


class Canvas(NamedTuple):
    entries: Sequence[int]  # The actions along the foot, evenly spaced. There is at most one a column.
    scale: Scale
    columns: int
    rows: int

    def column(self, entry: int) -> int:
        return bisect_left(self.entries, entry) * self.columns // len(self.entries)

    def row(self, value: float) -> int:
        return round(min(1, value / self.scale.top) * (self.rows - 1))


def even_height(scale: Scale, height: int) -> int:
    """The most of this height in which the values stand evenly apart."""
    steps = height - _BELOW_CANVAS - 1
    return height - steps % scale.top if steps > scale.top else height


def canvas(entries: Sequence[int], scale: Scale, width: int, height: int) -> Canvas:
    return Canvas(entries, scale, max(2, width - scale.margin), max(2, height - _BELOW_CANVAS))


def _levels(curve: Curve, on: Canvas) -> Iterator[tuple[int, int, int | None]]:
    """Each stretch at one height: its first column, the column where the next begins, and its row."""
    first, last = on.entries[0], on.entries[-1]
    changes = [(first, curve.at(first)), *(point for point in curve.points if first < point[0] <= last)]
    columns = [on.column(entry) for entry, _ in changes]
    for (start, end), (_, value) in zip(pairwise([*columns, on.columns - 1]), changes, strict=True):
        yield start, end, None if value is None else on.row(value)


def _put(dots: Sequence[Dot], ink: Ink, *, joined: bool = False) -> None:
    """Where they are `joined`, the line from each dot to the next is drawn in the sign of the first."""
    if dots:
        columns, rows, signs = map(list, zip(*dots, strict=True))
        (plotext.plot if joined else plotext.scatter)(columns, rows, marker=signs, color=int(ink))


def _paths(curve: Curve, on: Canvas) -> Iterator[list[Dot]]:
    """Each unbroken part of a curve, as the ends of its level stretches."""
    for is_gap, run in groupby(_levels(curve, on), lambda level: level[2] is None):
        if not is_gap:
            yield [dot for start, end, row in run for dot in ((start, row or 0, "─"), (end, row or 0, "│"))]


def _corners(path: list[Dot]) -> list[Dot]:
    corners = [(*path[-1][:2], "╴")]
    for (column, old, _), (_, new, _) in zip(path[1::2], path[2::2], strict=False):
        leaving, arriving = ("╯", "╭") if new > old else ("╮", "╰")
        corners += [(column, old, leaving), (column, new, arriving)] if new != old else [(column, old, "─")]
    return corners


def _heavy(dots: list[Dot]) -> list[Dot]:
    return [(column, row, sign.translate(_HEAVY)) for column, row, sign in dots]


def _draw_shared(curves: Sequence[Curve], on: Canvas) -> None:
    """Lines that run together take turns, so that none hides another."""
    sharing: dict[tuple[int, int], list[Ink]] = {}
    for curve in curves:
        for start, end, row in _levels(curve, on):
            if row is not None:
                for column in range(start + 1, end):
                    sharing.setdefault((column, row), []).append(curve.ink)
    turns: dict[Ink, list[Dot]] = {}
    for (column, row), inks in sharing.items():
        if len(inks) > 1:
            turns.setdefault(inks[column // _DASH % len(inks)], []).append((column, row, "─"))
    for ink, dots in turns.items():
        _put(dots, ink)


def _draw_crashes(curve: Curve, on: Canvas) -> None:
    for entry in curve.crashes:
        if on.entries[0] <= entry <= on.entries[-1]:
            column, row = on.column(entry), on.row(curve.at(entry - 1) or 0)
            _put([(column, 0, "┊"), (column, row, "╮")], curve.ink, joined=True)
            _put([(column, 0, CRASH[0])], CRASH[1])


def _draw_limits(curve: Curve, on: Canvas) -> None:
    for value, (words, ink) in curve.limits.items():
        rule = f"┈ {words} ".ljust(on.columns, "┈")[: on.columns]
        _put([(column, on.row(value), sign) for column, sign in enumerate(rule)], ink)


def _set_axes(on: Canvas, rounds: Mapping[int, int]) -> None:
    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(on.columns + on.scale.margin, on.rows + _BELOW_CANVAS)
    plotext.theme("clear")
    plotext.xaxes(True, False)
    plotext.yaxes(True, False)
    plotext.xlim(0, on.columns - 1)
    plotext.ylim(0, on.rows - 1)
    # Of the rounds that began before the first action in sight, the last is the one in play.
    begun = {on.column(start): number for number, start in rounds.items() if start <= on.entries[-1]}
    ticks, free = {}, 0
    for column, number in begun.items():
        if column >= free:
            ticks[column], free = f"R{number}", column + len(f"R{number}") + 3
    plotext.xticks(list(ticks), list(ticks.values()))
    top, unit = on.scale
    step = next(step for step in (1, 2, 5, 25, 50, top) if top / step < min(on.rows, 16) or step == top)
    values = [*range(0, top + 1 - ceil(top / on.rows), step), top]
    plotext.yticks([on.row(value) for value in values], [f"{value}{unit}" for value in values])
    # With nothing plotted, plotext would leave out the axes.
    _put([(0, 0, " ")], Ink.PLAIN)


def _inked(row: str) -> Line:
    pieces = _COLOUR.split(row)
    spans: list[Span] = []
    for code, text in zip([None, *pieces[1::2]], pieces[::2], strict=True):
        if text:
            spans.append((text, Ink(int(code)) if code else Ink.FAINT))
    return Line(tuple(spans))


def lines(curves: Sequence[Curve], front: Curve, on: Canvas, rounds: Mapping[int, int]) -> list[Line]:
    """`rounds` gives the entry that began each. The curve in `front` is heavy, and has its limits ruled."""
    _set_axes(on, rounds)
    _draw_limits(front, on)
    behind = [curve for curve in curves if curve is not front]
    paths = [(path, curve.ink) for curve in behind for path in _paths(curve, on)]
    for path, ink in paths:
        _put(path, ink, joined=True)
    _draw_shared(behind, on)
    for path, ink in paths:
        _put(_corners(path), ink)
    for path in _paths(front, on):
        _put(_heavy(path), front.ink, joined=True)
        _put(_heavy(_corners(path)), front.ink)
    for curve in curves:
        _draw_crashes(curve, on)
    return [_inked(row) for row in plotext.build().splitlines()]
