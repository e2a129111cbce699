"""A track of boxes as a bar, coloured by how full it is."""

from functools import lru_cache
from math import ceil

from app.drawing.text import Ink, Span

NEARLY_DOWN = 0.75
_HURT = 0.4
_EIGHTHS = "▁▂▃▄▅▆▇█"


def share_ink(share: float) -> Ink:
    if share >= NEARLY_DOWN:
        return Ink.HOT
    return Ink.WARM if share >= _HURT else Ink.GOOD


def spark(share: float) -> str:
    """A whole bar in one cell."""
    return _EIGHTHS[min(7, ceil(share * 8) - 1)] if share > 0 else "·"


def _cells_marked(filled: int, boxes: int, cells: int) -> int:
    """A scaled bar shows the least damage, and is full only when the track is."""
    return cells if filled >= boxes else min(cells - 1, ceil(filled * cells / boxes))


@lru_cache(maxsize=1024)
def bar(filled: int, boxes: int, room: int, step: int | None = None) -> tuple[Span, ...]:
    """A cell a box where there is room. The box that completes each wound `step` has its own sign."""
    cells = min(boxes, room)
    marked = _cells_marked(filled, boxes, cells)
    signs = ["■"] * marked + ["·"] * (cells - marked)
    for box in range(step, boxes, step) if step else ():
        cell = _cells_marked(box, boxes, cells) - 1
        if box <= filled:
            signs[cell] = "▮"
        elif ":" not in signs[max(0, cell - 1) :]:
            # Scaling must not show a step as reached before it is, nor run two together.
            signs[max(cell, marked)] = ":"
    ink = share_ink(filled / boxes)
    return (
        ("".join(signs[:marked]), ink),
        ("".join(signs[marked:]).ljust(room - marked), Ink.FAINT if filled else Ink.FRAME),
        (f" {filled:>2}/{boxes:<2} ", ink if filled else Ink.FAINT),
    )
