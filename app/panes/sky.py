"""The ladder as a picture of the sky. It is drawn from plain data, so the players' view can share it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from app.drawing.scrolling import Drawing, Scroll
from app.drawing.text import SIDE_INKS, Ink, Line, Span, width_of
from app.panes import ships
from app.panes.flyers import GAP, Flyer, Label, packed
from app.panes.ships import Ship

__all__ = ["Flyer", "Ship", "Sky", "draw", "wanted_height"]

_MOST_ROWS = 3  # Of one rung, or of one ship and its crew, unless there is room to spare.
_LEAST_FOR_FLYERS = 10


class Sky(NamedTuple):
    top: int
    flyers: Sequence[Flyer]
    ships: Sequence[Ship] = ()
    reach: int | None = None  # The rungs above are shaded.
    notes: Mapping[int | None, Span] = {}  # Written at the end of each rung. None is the ground.
    legend: tuple[Span, ...] = ()


@dataclass
class Band:
    """One rung, or several drawn as one. The ground has no rungs."""

    rungs: list[int]
    flyers: tuple[Flyer, ...]
    shaded: bool = False
    note: Span | None = None
    rows: int = 1

    @property
    def name(self) -> str:
        if len(self.rungs) > 1:
            return f"{self.rungs[-1]}–{self.rungs[0]}"
        return str(self.rungs[0]) if self.rungs else "gnd"

    def labels(self, width: int) -> list[list[Label]]:
        if not self.flyers:
            return [[]]
        return packed(self.flyers, width - _note_width(self.note, width), width, self.rows)


def _note_width(note: Span | None, width: int) -> int:
    """A note gives way where it would leave no room for the flyers."""
    size = width_of(note[0]) + 2 if note else 0
    return size if width - size >= _LEAST_FOR_FLYERS else 0


def _rungs(sky: Sky) -> list[Band]:
    """Every rung from the top, and the ground."""
    at: dict[int | None, list[Flyer]] = {}
    acting = next((flyer.side for flyer in sky.flyers if flyer.acting), None)
    # The actor's targets come first on their rung, beside its note.
    for flyer in sorted(sky.flyers, key=lambda flyer: flyer.side is acting):
        at.setdefault(flyer.position, []).append(flyer)
    top = max([sky.top, *(rung for rung in at if rung is not None)])
    air = [
        Band([rung], tuple(at.get(rung, ())), sky.reach is not None and rung > sky.reach, sky.notes.get(rung))
        for rung in range(top, -1, -1)
    ]
    return [*air, Band([], tuple(at.get(None, ())), note=sky.notes.get(None))]


def _joined(upper: Band, lower: Band) -> Band:
    return Band(
        upper.rungs + lower.rungs, upper.flyers + lower.flyers, upper.shaded, lower.note or upper.note
    )


def _join_two(bands: list[Band], may_join: Callable[[Band, Band], bool]) -> list[Band] | None:
    """The highest pair that may be drawn as one."""
    for place, pair in enumerate(pairwise(bands)):
        if may_join(*pair):
            return [*bands[:place], _joined(*pair), *bands[place + 2 :]]
    return None


def _both_empty(upper: Band, lower: Band) -> bool:
    return not (upper.flyers or lower.flyers) and upper.shaded == lower.shaded and bool(lower.rungs)


def _without_a_gap(bands: list[Band]) -> list[Band] | None:
    gap = next((band for band in bands if not band.flyers), None)
    return [band for band in bands if band is not gap] if gap else None


def _squeezed(bands: list[Band], height: int, wanted: int) -> list[Band]:
    """Empty rungs give way until `wanted` rows are free. Then those out of reach give way to the targets."""
    while len(bands) + wanted > height and (fewer := _join_two(bands, _both_empty) or _without_a_gap(bands)):
        bands = fewer
    wanted = min(wanted, sum([band.rows - 1 for band in bands if not band.shaded]))
    while len(bands) + wanted > height and (fewer := _join_two(bands, lambda _, lower: lower.shaded)):
        bands = fewer
    return bands


def _margin(bands: list[Band]) -> int:
    return max([3, *(len(band.name) for band in bands)]) + 2


def _spread(bands: list[Band], width: int, spare: int, most: int) -> int:
    """Give crowded rungs up to `spare` more rows, those in reach first. Returns how many they took."""
    width, taken = width - _margin(bands), 0
    for band in sorted(bands, key=lambda band: band.shaded):
        if len(band.flyers) > 1:
            band.rows = min(most, 1 + max(0, spare - taken))
            band.rows = len(band.labels(width))
            taken += band.rows - 1
    return taken


def _bands(sky: Sky, width: int, height: int) -> list[Band]:
    bands = _rungs(sky)
    crowded = sum([len(band.flyers) > 1 for band in bands])
    most = max(_MOST_ROWS, (height - len(bands)) // max(1, crowded))
    wanted = _spread(bands, width, height, most)
    if len(bands) + wanted > height:
        bands = _squeezed(bands, height, wanted)
        _spread(bands, width, height - len(bands), most)
    return bands


class Row(NamedTuple):
    band: Band
    first: bool
    labels: list[tuple[int, Label]]  # Each with its column.
    trails: dict[int, Span]


def _lanes(sky: Sky, width: int) -> dict[str, int]:
    """A column for each flyer, so that it only ever moves up and down."""
    names = [flyer.name for flyer in sky.flyers if flyer.position is not None]
    return {name: place * width // max(1, len(names) - 1) for place, name in enumerate(names)}


def _placed(labels: list[Label], lanes: Mapping[str, int], width: int) -> list[tuple[int, Label]]:
    """Each stands as near to its lane as its neighbours allow."""
    placed, free = [], 0
    needed = sum([label.width + GAP for label in labels]) - GAP
    for label in labels:
        column = max(free, min(lanes.get(label.flyers[0].name, 0), width - needed))
        placed.append((column, label))
        free, needed = column + label.width + GAP, needed - label.width - GAP
    return placed


def _rows(sky: Sky, bands: list[Band], width: int) -> list[Row]:
    widest = max([width_of(flyer.name) for flyer in sky.flyers[:12]], default=0) + len("▲  #00")
    noted = max([_note_width(note, width) for note in sky.notes.values()], default=0)
    lanes, rows = _lanes(sky, max(0, width - noted - widest)), []
    for band in bands:
        for place, labels in enumerate(band.labels(width)):
            room = width if place else width - _note_width(band.note, width)
            rows.append(Row(band, not place, _placed(labels, lanes, room), {}))
    return rows


def _add_trails(rows: list[Row]) -> None:
    """A dotted line from where each flyer was to where it is."""
    heights = [row.band.rungs or [-1] for row in rows]
    for here, row in enumerate(rows):
        for column, label in row.labels:
            flyer = label.flyers[0]
            start = flyer.came_from
            if len(label.flyers) > 1 or start is None or start in heights[here]:
                continue
            step, ink = 1 if start < heights[here][0] else -1, SIDE_INKS[flyer.side]
            for place in range(here + step, len(rows) if step > 0 else -1, step):
                if start in heights[place]:
                    rows[place].trails[column] = ("○", ink)
                    break
                if (heights[place][0] - start) * step < 0:
                    break
                rows[place].trails[column] = ("┊", ink)


def _backdrop(row: Row, start: int, stop: int, sign: str) -> Iterator[Span]:
    """The sky between two labels, with the trails that cross it."""
    for column in sorted(row.trails):
        if start <= column < stop:
            yield (sign * (column - start), Ink.FRAME)
            yield row.trails[column]
            start = column + 1
    yield (sign * (stop - start), Ink.FRAME)


def _line(sky: Sky, row: Row, margin: int, width: int) -> Line:
    band, noted = row.band, _note_width(row.band.note, width) if row.first else 0
    sign = "░" if band.shaded else " " if band.rungs else "▁"
    name = band.name if row.first else ""
    spans = [(name.rjust(margin - 2), Ink.STRONG if band.flyers else Ink.FAINT)]
    spans.append(("┤" if name else "│", Ink.FRAME))
    picks, free = [], -1
    for column, label in row.labels:
        spans += [*_backdrop(row, free, column - 1, sign), (" ", Ink.FRAME), *label.spans]
        free = column + label.width
        if free < width:
            spans.append((" ", Ink.FRAME))
            free += 1
        if (subject := label.flyers[0].subject) is not None:
            picks.append((margin + column, subject))
    # A dotted line leads the eye from the flyers to their note.
    spans += _backdrop(row, free, width - max(0, noted - 1), "┈" if noted and sign == " " else sign)
    if noted and band.note:
        spans.append((f" {band.note[0]}", band.note[1]))
    return Line(tuple(span for span in spans if span[0]), picks[0][1] if picks else None, picks=tuple(picks))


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
    bands = _rungs(sky)
    crews = sum(len(ships.lines(ship, width, 1 + _MOST_ROWS)) for ship in sky.ships)
    return len(bands) + _spread(bands, width, _MOST_ROWS * len(bands), _MOST_ROWS) + crews


def lines(sky: Sky, width: int, height: int) -> tuple[list[Line], list[Line], int | None]:
    """The rungs, which may be too many; the ships, which stay in sight below; and the actor's row."""
    occupied = len({flyer.position for flyer in sky.flyers})
    below = _ship_lines(sky, width, height - occupied - 1)[: max(height // 3, height - occupied)]
    bands = _bands(sky, width, height - len(below))
    margin = _margin(bands)
    rows = _rows(sky, bands, max(1, width - margin))
    _add_trails(rows)
    acting = (
        place for place, row in enumerate(rows) if any(label.flyers[0].acting for _, label in row.labels)
    )
    return [_line(sky, row, margin, max(1, width - margin)) for row in rows], below, next(acting, None)


def draw(sky: Sky, scroll: Scroll, width: int, height: int) -> Drawing:
    rungs, below, acting = lines(sky, width, height)
    drawing = scroll.text("Position", rungs, height - len(below), acting)
    return drawing._replace(lines=[*drawing.lines, *below], legend=sky.legend)
