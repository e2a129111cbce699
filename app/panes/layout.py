"""Where each pane goes. A pane with nothing to show gives up its room."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from app.drawing.pane_names import PaneName
from app.drawing.scrolling import Drawing, Scroll
from app.drawing.text import Ink, Line, Span
from app.panes import damage, heat, initiative, position, sheet
from app.panes.log import Log
from app.panes.view import View

_WIDE, _TALL = 112, 24
FRAME = 2
_LOG_LEGEND = (("Enter shows the dice  † death  ! crash  ↓ down  ~ glitch", Ink.FAINT),)
# Sizes of panes, with their frames.
_ORDER = 44
_LEAST_LOG, _GOOD_LOG, _LEAST_SKY = 6, 10, 10


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def top(self, height: int) -> tuple["Box", "Box"]:
        return self._replace(height=height), self._replace(y=self.y + height, height=self.height - height)

    def left(self, width: int) -> tuple["Box", "Box"]:
        return self._replace(width=width), self._replace(x=self.x + width, width=self.width - width)

    @property
    def inner(self) -> tuple[int, int]:
        return max(1, self.width - FRAME), max(1, self.height - FRAME)


class Placed(NamedTuple):
    name: str
    box: Box
    drawing: Drawing
    focused: bool = False


class Picture(NamedTuple):
    """A whole screen: a heading, framed panes, and lines at the foot."""

    heading: Line
    placed: list[Placed]
    foot: list[Line]
    past: bool = False


class Browsing(NamedTuple):
    """In the history, the log always has the cursor, and is labelled otherwise."""

    title: str
    legend: tuple[Span, ...]


def between(width: int, height: int, foot: list[Line]) -> Box:
    """The room that a heading and this foot leave."""
    return Box(0, 1, width, max(FRAME + 1, height - 1 - len(foot)))


def available(view: View) -> list[PaneName]:
    has = {
        PaneName.POSITION: view.has_flyers,
        PaneName.SHEET: view.subject is not None,
        PaneName.HEAT: bool(view.census.bearers),
    }
    return [name for name in PaneName if has.get(name, True)]


@dataclass
class Panes:
    """The panes, with how each is scrolled."""

    log: Log
    focus: PaneName = PaneName.INITIATIVE
    zoomed: bool = False
    scrolls: dict[PaneName, Scroll] = field(default_factory=lambda: {name: Scroll() for name in PaneName})

    def __post_init__(self) -> None:
        # The tracks stand row for row beside the order.
        self.scrolls[PaneName.DAMAGE] = self.scrolls[PaneName.INITIATIVE]

    def cycle(self, view: View, steps: int) -> None:
        names = [name for name in available(view) if self.zoomed or name is not PaneName.DAMAGE]
        self.focus = names[((names.index(self.focus) if self.focus in names else 0) + steps) % len(names)]

    def boxes(self, view: View, area: Box) -> dict[PaneName, Box]:
        shown = available(view)
        if self.focus not in shown:
            self.focus, self.zoomed = PaneName.INITIATIVE, False
        if self.zoomed:
            return {self.focus: area}
        if area.width >= _WIDE and area.height >= _TALL:
            return dict(_wide(view, area, shown))
        return dict(_narrow(view, area, shown, self.focus))

    def place(self, view: View, area: Box, end: int, browsing: Browsing | None = None) -> list[Placed]:
        """`end` is the entry that the view shows the outcome of."""
        placed = []
        for name, box in self.boxes(view, area).items():
            focused = name is self.focus
            if browsing and name in (PaneName.LOG, PaneName.INITIATIVE):
                focused = name is PaneName.LOG
            if name is PaneName.LOG:
                title, legend = browsing or ("Log", _LOG_LEGEND)
                drawing = self.log.draw(title, *box.inner, end, focused=focused)
                drawing = drawing._replace(legend=legend if drawing.lines else ())
            else:
                drawing = _DRAWERS[name](view, self.scrolls[name], *box.inner)
            placed.append(Placed(name, box, drawing, focused))
        return placed


_DRAWERS = {
    PaneName.INITIATIVE: initiative.draw,
    PaneName.DAMAGE: damage.draw,
    PaneName.POSITION: position.draw,
    PaneName.SHEET: sheet.draw,
    PaneName.HEAT: heat.draw,
}


def _order_and_tracks(view: View, area: Box, spare: int) -> tuple[list[tuple[PaneName, Box]], Box]:
    """They take the height that they need, leaving at least `spare` below."""
    top, rest = area.top(min(max(3, len(view.rows)) + FRAME, max(5, area.height - spare)))
    if rest.height <= FRAME:
        top, rest = area.top(area.height)
    order, tracks = top.left(max(min(_ORDER, area.width * 21 // 40), area.width * 2 // 5))
    return [(PaneName.INITIATIVE, order), (PaneName.DAMAGE, tracks)], rest


def _heat_height(view: View, width: int, room: int) -> int:
    """All its lines if `room` holds them, and whatever the room, a line for each urgent rune."""
    wanted = len(heat.lines(view, width - FRAME))
    return max(1, heat.urgent_count(view), min(wanted, room - FRAME)) + FRAME


def _side_width(width: int, shown: list[PaneName]) -> int:
    if PaneName.POSITION in shown:
        return max(38, min(68, (width - 30) * 2 // 5))
    return max(36, min(52, width * 2 // 7)) if PaneName.SHEET in shown else 0


def _wide(view: View, area: Box, shown: list[PaneName]) -> Iterator[tuple[PaneName, Box]]:
    main, side = area.left(area.width - _side_width(area.width, shown))
    heat_height = 0
    if PaneName.HEAT in shown:
        idle_room = main.height - len(view.rows) - FRAME - _GOOD_LOG
        heat_height = _heat_height(view, main.width, max(5, idle_room))
        heat_height = min(heat_height, main.height - 5 - _LEAST_LOG)
    boxes, rest = _order_and_tracks(view, main, heat_height + max(_LEAST_LOG, main.height // 4))
    yield from boxes
    if heat_height:
        box, rest = rest.top(heat_height)
        yield PaneName.HEAT, box
    yield PaneName.LOG, rest
    if PaneName.POSITION in shown and PaneName.SHEET in shown:
        wanted = position.wanted_height(view, side.inner[0]) + FRAME
        box, side = side.top(min(wanted, side.height * 2 // 3))
        yield PaneName.POSITION, box
    if side.width:
        yield PaneName.SHEET if PaneName.SHEET in shown else PaneName.POSITION, side


def _narrow(view: View, area: Box, shown: list[PaneName], focus: PaneName) -> Iterator[tuple[PaneName, Box]]:
    """Beside the log stands the pane in focus, or else the one that matters most now."""
    urgent = heat.urgent_count(view)
    spare = _LEAST_SKY if PaneName.POSITION in shown else max(_LEAST_LOG, urgent + FRAME)
    boxes, rest = _order_and_tracks(view, area, min(max(spare, area.height // 3), area.height // 2))
    yield from boxes
    if not rest.height:
        return
    ranked = [PaneName.POSITION, PaneName.SHEET]
    ranked.insert(1 if heat.is_busy(view) else 2, PaneName.HEAT)
    others = sorted((name for name in ranked if name in shown), key=lambda name: name is not focus)
    split = boxes[0][1].width
    if len(others) > 1 and rest.height >= 18 and not urgent:
        row, rest = rest.top(rest.height * 3 // 5)
        yield from zip((others.pop(0), others.pop(0)), row.left(split), strict=True)
    if others and focus is not PaneName.LOG:
        box, rest = rest.left(split)
        yield others.pop(0), box
    if urgent and PaneName.HEAT in others:
        height = _heat_height(view, rest.width, rest.height - _GOOD_LOG)
        if focus is PaneName.LOG:
            height = min(height, rest.height // 2)
        elif rest.height - height <= FRAME:
            height = rest.height
        if height > FRAME:
            box, rest = rest.top(height)
            yield PaneName.HEAT, box
    if rest.height:
        yield PaneName.LOG, rest
