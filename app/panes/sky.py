"""The ladder as a picture of the sky. It is drawn from plain data, so the players' view can share it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from app.drawing.scrolling import Drawing, Memo, Scroll
from app.drawing.text import SIDE_INKS, Ink, Line, Span, width_of
from app.panes import ships
from app.panes.bands import Band, fitted_to, margin_of, note_width
from app.panes.flyers import GAP, Flyer, Label
from app.panes.ships import Ship

__all__ = ["Flyer", "Ship", "Sky", "draw", "wanted_height"]

_MOST_SHIP_LINES = 4
_USUAL_LABEL, _USUAL_NOTE = len("▲ Sky Armor 2 #7"), len("  attack 6→2")
_FLYERS_A_SPARE_ROW = 3


class Sky(NamedTuple):
    top: int
    flyers: Sequence[Flyer]
    ships: Sequence[Ship] = ()
    reach: int | None = None  # The rungs above are shaded.
    notes: Mapping[int | None, Span] = {}  # Written at the end of each rung. None is the ground.
    legend: tuple[Span, ...] = ()


class Stripe(NamedTuple):
    """One line of the sky."""

    rung: str  # Its name, which only the rung's first line has.
    backdrop: str
    note: Span | None
    labels: tuple[tuple[int, Label], ...]  # Each with its column.
    trails: tuple[tuple[int, Span], ...] = ()


class _Drawn(NamedTuple):
    rungs: list[Line]  # They may be too many.
    ships: list[Line]  # They stay in sight below.
    acting: int | None


_drawn = Memo[_Drawn](kept=2)


def _band(sky: Sky, rung: int | None, flyers: tuple[Flyer, ...]) -> Band:
    shaded = rung is not None and sky.reach is not None and rung > sky.reach
    note = sky.notes.get(rung)
    has_targets = note is not None and (not shaded or any(flyer.remark for flyer in flyers))
    minor = bool(sky.notes) and not has_targets and not any(flyer.acting for flyer in flyers)
    return Band([] if rung is None else [rung], flyers, shaded, note, minor)


def _bands(sky: Sky) -> list[Band]:
    """Every rung from the top, and the ground."""
    acting = next((flyer.side for flyer in sky.flyers if flyer.acting), None)
    # A rung's note is about the actor's targets who are not exposed, so they come first.
    ordered = sorted(sky.flyers, key=lambda flyer: (flyer.side is acting, flyer.remark is not None))
    at: dict[int | None, list[Flyer]] = {}
    for flyer in ordered:
        at.setdefault(flyer.position, []).append(flyer)
    top = max([sky.top, *(rung for rung in at if rung is not None)])
    return [_band(sky, rung, tuple(at.get(rung, ()))) for rung in (*range(top, -1, -1), None)]


def _lanes(sky: Sky, width: int) -> dict[str, int]:
    """A column for each flyer, so that it only ever moves up and down."""
    names = [flyer.name for flyer in sky.flyers if flyer.position is not None]
    gaps = max(1, len(names) - 1)
    return {name: place * width // gaps for place, name in enumerate(names)}


def _placed(labels: list[Label], lanes: Mapping[str, int], width: int) -> tuple[tuple[int, Label], ...]:
    """Each stands as near to its lane as its neighbours allow."""
    placed, free = [], 0
    needed = sum([label.width + GAP for label in labels]) - GAP
    for label in labels:
        column = max(free, min(lanes.get(label.flyer.name, 0), width - needed))
        placed.append((column, label))
        free, needed = column + label.width + GAP, needed - label.width - GAP
    return tuple(placed)


def _stripes(sky: Sky, bands: list[Band], width: int) -> Iterator[tuple[Band, Stripe]]:
    lanes = _lanes(sky, max(0, width - _USUAL_LABEL - _USUAL_NOTE if sky.notes else width - _USUAL_LABEL))
    for band in bands:
        backdrop = "░" if band.shaded else " " if band.rungs else "▁"
        noted = note_width(band.note, width)
        first, *rest = band.labels(width)
        yield (
            band,
            Stripe(band.name, backdrop, band.note if noted else None, _placed(first, lanes, width - noted)),
        )
        for labels in rest:
            yield band, Stripe("", backdrop, None, _placed(labels, lanes, width))


def _trail(rungs: list[list[int]], here: int, start: int) -> Iterator[tuple[int, str]]:
    """The lines, and the sign on each, from a flyer back to where it was. `rungs` are those of each line."""
    downward = start < rungs[here][0]
    for place in range(here + 1, len(rungs)) if downward else range(here - 1, -1, -1):
        if start in rungs[place]:
            yield place, "○"
            return
        if not rungs[place] or (rungs[place][0] < start) == downward:
            return
        yield place, "┊"


def _with_trails(rungs: list[list[int]], stripes: list[Stripe]) -> list[Stripe]:
    trails: dict[int, dict[int, Span]] = {}
    for here, stripe in enumerate(stripes):
        for column, label in stripe.labels if rungs[here] else ():
            start = label.flyer.came_from
            if label.headcount == 1 and start is not None and start not in rungs[here]:
                for place, sign in _trail(rungs, here, start):
                    trails.setdefault(place, {})[column] = (sign, SIDE_INKS[label.flyer.side])
    return [
        stripe._replace(trails=tuple(sorted(trails[place].items()))) if place in trails else stripe
        for place, stripe in enumerate(stripes)
    ]


def _backdrop(stripe: Stripe, start: int, stop: int, sign: str) -> Iterator[Span]:
    """The sky between two labels, with the trails that cross it."""
    for column, trail in stripe.trails:
        if start <= column < stop:
            yield (sign * (column - start), Ink.FRAME)
            yield trail
            start = column + 1
    yield (sign * (stop - start), Ink.FRAME)


@lru_cache(maxsize=256)
def _line(stripe: Stripe, margin: int, width: int) -> Line:
    spans = [
        (stripe.rung.rjust(margin - 2), Ink.STRONG if stripe.labels else Ink.FAINT),
        ("┤" if stripe.rung else "│", Ink.FRAME),
    ]
    picks, free = [], -1
    for column, label in stripe.labels:
        spans += [*_backdrop(stripe, free, column - 1, stripe.backdrop), (" ", Ink.FRAME), *label.spans]
        free = column + label.width
        if free < width:
            spans.append((" ", Ink.FRAME))
            free += 1
        # A click on a crowd picks nobody, since it could not say whom.
        picks.append((margin + column, label.flyer.subject if label.headcount == 1 else None))
    if stripe.note:
        # A dotted line leads the eye from the flyers to their note.
        words, ink = stripe.note
        leader = "┈" if stripe.backdrop == " " else stripe.backdrop
        spans += [*_backdrop(stripe, free, width - width_of(words) - 1, leader), (f" {words}", ink)]
    else:
        spans += _backdrop(stripe, free, width, stripe.backdrop)
    return Line(
        tuple([span for span in spans if span[0]]), picks[0][1] if picks else None, picks=tuple(picks)
    )


def _ship_lines(sky: Sky, width: int, room: int) -> list[Line]:
    """Each hull, and then as much of each crew as there is room for."""
    spare = room - sum(map(ships.least_lines, sky.ships))
    lines: list[Line] = []
    for ship in sky.ships:
        least = ships.least_lines(ship)
        own = ships.lines(ship, width, least + max(0, spare))
        spare -= len(own) - least
        lines += own
    return lines


def wanted_height(sky: Sky, width: int) -> int:
    """It does not depend on who is where, so that the panes stay put as flyers move."""
    rungs = sky.top + 2  # With 0 and the ground.
    crews = sum([len(ships.lines(ship, width, _MOST_SHIP_LINES)) for ship in sky.ships])
    crowding = len(sky.flyers) // max(_FLYERS_A_SPARE_ROW, width // _USUAL_LABEL) - 1
    return rungs + crews + max(0, min(sky.top, crowding))


def _draw(sky: Sky, width: int, height: int) -> _Drawn:
    bands = _bands(sky)
    occupied = sum([bool(band.flyers) for band in bands])
    below = _ship_lines(sky, width, height - occupied - 1)[: max(height // 3, height - occupied)]
    bands = fitted_to(bands, width, height - len(below))
    margin = margin_of(bands)
    width = max(1, width - margin)
    drawn = list(_stripes(sky, bands, width))
    stripes = _with_trails([band.rungs for band, _ in drawn], [stripe for _, stripe in drawn])
    acting = (
        place for place, stripe in enumerate(stripes) for _, label in stripe.labels if label.flyer.acting
    )
    return _Drawn([_line(stripe, margin, width) for stripe in stripes], below, next(acting, None))


def draw(sky: Sky, scroll: Scroll, width: int, height: int) -> Drawing:
    rungs, below, acting = _drawn.get((sky,), (width, height), lambda: _draw(sky, width, height))
    drawing = scroll.text("Position", rungs, height - len(below), acting)
    return drawing._replace(lines=[*drawing.lines, *below], legend=sky.legend)
