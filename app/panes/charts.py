"""A fight's Position, damage and heat as charts, each with a cursor that walks its actions."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import ceil
from typing import NamedTuple

from app.campaign.history import History
from app.drawing.scrolling import Drawing, Scroll
from app.drawing.text import SIDE_INKS, SIDE_SIGNS, Ink, Line, fit_name, line
from app.panes import plot
from app.panes.plot import Curve, Scale
from app.reports.series import Charted, Course, Series, series
from rules.sheets.values import Side

# Each side has the hues nearest its own, for as long as they last.
_COOL_INKS = (Ink.PARTY, Ink.GOOD, Ink.COOL, Ink.NEUTRAL)
_WARM_INKS = (Ink.FOES, Ink.WARM, Ink.GLITCH, Ink.PLAIN)
AT_A_TIME = len(_COOL_INKS) + len(_WARM_INKS)
_FULL = 100


class ChartKind(NamedTuple):
    name: str
    explanation: str
    lacking: str
    applies: Callable[[Charted], bool]
    curves: Callable[[Series, Ink], Iterator[Curve]]
    scale: Callable[[History, Sequence[Curve]], Scale]


def _position(own: Series, ink: Ink) -> Iterator[Curve]:
    yield Curve(own.name, ink, own.position, own.crashes)


def _damage(own: Series, ink: Ink) -> Iterator[Curve]:
    points = [(entry, None if share is None else share * _FULL) for entry, share in own.damage]
    yield Curve(own.name, ink, points, limits={_FULL: ("down", Ink.FAINT)})


def _heat(own: Series, ink: Ink) -> Iterator[Curve]:
    limits = {own.grace: (f"{own.name}'s grace ends", Ink.FAINT), own.ignition: ("ignites", Ink.HOT)}
    for rune, points in own.heat.items():
        if any(value for _, value in points):
            yield Curve(rune, ink, points, limits=limits)


CHART_KINDS = (
    ChartKind(
        "Position",
        f"{plot.CRASH[0]} a crash",
        "Nobody flew in this fight.",
        lambda who: who.flew,
        _position,
        lambda history, _: Scale(max(1, history.state.rules.air.top)),
    ),
    ChartKind(
        "Damage",
        "How full the fuller track is",
        "Nobody was hurt in this fight.",
        lambda who: who.hurt,
        _damage,
        lambda *_: Scale(_FULL, "%"),
    ),
    ChartKind(
        "Heat",
        "Rounds of grace used, and then of heat",
        "No rune ran in this fight.",
        lambda who: who.ran_runes,
        _heat,
        lambda _, curves: Scale(max([1, *(limit for curve in curves for limit in curve.limits)])),
    ),
)


def _inks(charted: Sequence[Charted]) -> list[Ink]:
    cool, warm = list(_COOL_INKS), list(_WARM_INKS)
    return [((cool or warm) if who.side is Side.PARTY else (warm or cool)).pop(0) for who in charted]


class Chart:
    """One chart. It plots a few combatants at a time, and as many of their actions as it has columns."""

    def __init__(self, history: History, course: Course, kind: ChartKind) -> None:
        self._history, self._course, self.kind = history, course, kind
        self.charted = [who for who in course.cast if kind.applies(who)]
        self.chosen = 0
        self._batches: dict[int, dict[int, list[Curve]]] = {}
        self._plotted: tuple[object, list[Line]] = (None, [])
        self._scroll = Scroll()

    def choose(self, place: int) -> None:
        self.chosen = max(0, min(len(self.charted) - 1, place))
        self.__dict__.pop("actions", None)

    @property
    def _batch(self) -> dict[int, list[Curve]]:
        """The curves of those plotted with the chosen one, by their place in the key."""
        first = self.chosen - self.chosen % AT_A_TIME
        if first not in self._batches:
            charted = self.charted[first : first + AT_A_TIME]
            self._batches[first] = {
                place: list(self.kind.curves(series(self._history, self._course, who), ink))
                for place, (who, ink) in enumerate(zip(charted, _inks(charted), strict=True), first)
            }
        return self._batches[first]

    @property
    def _curves(self) -> list[Curve]:
        return [curve for own in self._batch.values() for curve in own]

    @cached_property
    def actions(self) -> list[int]:
        """The entries that changed a plotted line, or began a round."""
        changes = {entry for curve in self._curves for entry, _ in curve.points}
        crashes = {entry for curve in self._curves for entry in curve.crashes}
        return sorted({self._course.first, *self._course.rounds.values(), *changes, *crashes})

    def place_of(self, entry: int) -> int:
        return max(0, bisect_right(self.actions, entry) - 1)

    def fitting_height(self, height: int) -> int:
        """The cursor takes a line below the plot."""
        return plot.even_height(self.kind.scale(self._history, self._curves), height - 1) + 1

    def plot(self, entry: int, width: int, height: int) -> Drawing:
        curves, title = self._curves, f"{self.kind.name}, action by action"
        if not curves:
            return Drawing(title, [line(self.kind.lacking, Ink.FAINT)])
        scale, place = self.kind.scale(self._history, curves), self.place_of(entry)
        pages = ceil(len(self.actions) / max(2, width - scale.margin))
        size = ceil(len(self.actions) / pages)
        start = place - place % size
        canvas = plot.canvas(self.actions[start : start + size], scale, width, height - 1)
        if self._plotted[0] != (canvas, self.chosen):
            front = (self._batch[self.chosen] or curves)[0]
            self._plotted = ((canvas, self.chosen), plot.lines(curves, front, canvas, self._course.rounds))
        cursor = line("▲".rjust(scale.margin + canvas.column(self.actions[place]) + 1), Ink.ACCENT)
        footer = f"part {start // size + 1} of {ceil(len(self.actions) / size)}" if pages > 1 else ""
        return Drawing(title, [*self._plotted[1], cursor], footer, ((self.kind.explanation, Ink.FAINT),))

    def _key_lines(self, place: int, entry: int, width: int) -> Iterator[Line]:
        who, selected = self.charted[place], place == self.chosen
        unit = self.kind.scale(self._history, ()).unit
        if not (curves := self._batch.get(place)):
            spans = (
                (f"{SIDE_SIGNS[who.side]} ", SIDE_INKS[who.side]),
                (fit_name(who.name, width - 2), Ink.FAINT),
            )
            yield Line(spans, place, selected)
        for curve in curves or ():
            value = curve.at(entry)
            name = who.name if curve.name == who.name else f"{who.name}: {curve.name}"
            figure = "-" if value is None else f"{value:.0f}{unit}"
            label = f"{'━' if selected else '─'} {fit_name(name, width - 3 - len(figure))} "
            yield Line(((label, curve.ink), (figure, Ink.STRONG)), place, selected)

    def key(self, entry: int, width: int, height: int) -> Drawing:
        """Everyone who has a line, with the values at the cursor."""
        lines = [each for place in range(len(self.charted)) for each in self._key_lines(place, entry, width)]
        cursor = next((place for place, each in enumerate(lines) if each.selected), None)
        more = (("↓ plots the rest", Ink.FAINT),) if len(self.charted) > AT_A_TIME else ()
        return self._scroll.text("Who", lines, height, cursor)._replace(legend=more)
