"""A ship's hull, with those aboard under it. It is drawn from plain data."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from app.drawing.text import SIDE_INKS, SIDE_SIGNS, Ink, Line, Span, fit_name, flow, width_of
from app.panes.bars import bar
from app.reports.english import listed
from rules.sheets.values import Side

_LONGEST_NAME, _LONGEST_BAR, _LEAST_BAR = 16, 20, 5
_FIGURES = len(" 12/30 ")


class Ship(NamedTuple):
    name: str
    side: Side
    hull: tuple[int, int] | None = None  # Boxes marked, and boxes in all.
    helm: str = ""
    crew: tuple[tuple[str, Side], ...] = ()  # All aboard but the one at the helm.
    remark: Span | None = None
    subject: int | None = None


def hull_spans(ship: Ship, width: int) -> tuple[Span, ...]:
    name = fit_name(ship.name, min(_LONGEST_NAME, width_of(ship.name)))
    spans = [(f"{SIDE_SIGNS[ship.side]} {name} ", SIDE_INKS[ship.side])]
    room = width - width_of(spans[0][0]) - _FIGURES - (width_of(ship.remark[0]) if ship.remark else 0)
    if ship.hull and room >= _LEAST_BAR + len("hull "):
        spans.append(("hull ", Ink.FAINT))
        room -= len("hull ")
    if ship.hull:
        spans += bar(*ship.hull, max(3, min(_LONGEST_BAR, ship.hull[1], room)))
    return (*spans, ship.remark) if ship.remark else tuple(spans)


def _boarders(ship: Ship) -> Iterator[Span]:
    for side in Side:
        if side is not ship.side and (names := [name for name, own in ship.crew if own is side]):
            yield (f"{SIDE_SIGNS[side]} {listed(names)} on deck", SIDE_INKS[side])


def _aboard(ship: Ship, *, named: bool) -> Iterator[Span]:
    """Boarders come first, so that they are the last to be cut."""
    yield from _boarders(ship)
    own = [name for name, side in ship.crew if side is ship.side]
    if ship.helm:
        yield (f"{ship.helm} at the helm", SIDE_INKS[ship.side])
    if named:
        yield from ((name, Ink.PLAIN) for name in listed(own).split(", ") if name)
    elif own:
        yield (f"+{len(own)} aboard", Ink.PLAIN)


def _crew_lines(ship: Ship, width: int, most: int) -> list[Line]:
    lines = list(flow(_aboard(ship, named=True), width - 2, "  "))
    if len(lines) > most:
        lines = list(flow(_aboard(ship, named=False), width - 2, "  "))[:most]
    return [
        Line((("  " if place else "└ ", Ink.FAINT), *each.spans), ship.subject)
        for place, each in enumerate(lines)
    ]


@lru_cache(maxsize=64)
def lines(ship: Ship, width: int, most: int) -> list[Line]:
    """The hull, and as much of the crew as `most` lines in all will hold."""
    return [Line(hull_spans(ship, width), ship.subject), *_crew_lines(ship, width, most - 1)]


def least_lines(ship: Ship) -> int:
    """Boarders are always worth a line."""
    return 2 if any(side is not ship.side for _, side in ship.crew) else 1
