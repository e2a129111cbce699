"""Sharing out the rows of the sky among its rungs."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from app.drawing.text import Span, width_of
from app.panes.flyers import Flyer, Label, packed

_MOST_ROWS, _MOST_BORROWED = 3, 6  # Of one rung: at any time, and with rows taken from empty rungs.
_LEAST_FOR_FLYERS = 10
_LEAST_MARGIN = len("gnd")


@dataclass
class Band:
    """One rung, or several drawn as one. The ground has no rungs."""

    rungs: list[int]
    flyers: tuple[Flyer, ...]
    shaded: bool = False
    note: Span | None = None
    minor: bool = False  # It holds neither the actor nor anyone to attack.
    rows: int = 1

    @property
    def name(self) -> str:
        if len(self.rungs) > 1:
            return f"{self.rungs[-1]}–{self.rungs[0]}"
        return str(self.rungs[0]) if self.rungs else "gnd"

    def labels(self, width: int) -> list[list[Label]]:
        if not self.flyers:
            return [[]]
        return packed(self.flyers, width - note_width(self.note, width), width, self.rows)


def note_width(note: Span | None, width: int) -> int:
    """A note gives way where it would leave no room for the flyers."""
    size = width_of(note[0]) + 2 if note else 0
    return size if width - size >= _LEAST_FOR_FLYERS else 0


def _joined(upper: Band, lower: Band) -> Band:
    return Band(
        upper.rungs + lower.rungs,
        upper.flyers + lower.flyers,
        upper.shaded,
        lower.note or upper.note,
        upper.minor,
    )


def _join_two(bands: list[Band], may_join: Callable[[Band, Band], bool]) -> list[Band] | None:
    """The highest pair that may be drawn as one."""
    for place, pair in enumerate(pairwise(bands)):
        if may_join(*pair):
            return [*bands[:place], _joined(*pair), *bands[place + 2 :]]
    return None


def _are_alike(upper: Band, lower: Band) -> bool:
    return upper.shaded == lower.shaded and bool(lower.rungs)


def _both_empty(upper: Band, lower: Band) -> bool:
    return not (upper.flyers or lower.flyers) and _are_alike(upper, lower)


def _both_minor(upper: Band, lower: Band) -> bool:
    return upper.minor and lower.minor and _are_alike(upper, lower)


def _without_a_gap(bands: list[Band]) -> list[Band] | None:
    gaps = [band for band in bands if not band.flyers]
    # Bare ground says least of all.
    gap = min(gaps, key=lambda band: bool(band.rungs), default=None)
    return [band for band in bands if band is not gap] if gap else None


def _squeezed(bands: list[Band], height: int, wanted: int) -> list[Band]:
    """Empty rungs give way until `wanted` rows are free. Then the minor ones give way to the targets."""
    while len(bands) + wanted > height and (fewer := _join_two(bands, _both_empty) or _without_a_gap(bands)):
        bands = fewer
    wanted = min(wanted, sum([band.rows - 1 for band in bands if not band.minor]))
    while len(bands) + wanted > height and (fewer := _join_two(bands, _both_minor)):
        bands = fewer
    return bands


def margin_of(bands: list[Band]) -> int:
    """The names of the rungs, the axis and a gap."""
    return max([_LEAST_MARGIN, *[len(band.name) for band in bands if len(band.rungs) > 1]]) + 2


def _spread(bands: list[Band], width: int, spare: int, most: int) -> int:
    """Give crowded rungs up to `spare` more rows, the minor ones last. Returns how many they took."""
    width, taken = width - margin_of(bands), 0
    for band in sorted(bands, key=lambda band: band.minor):
        if len(band.flyers) > 1:
            band.rows = min(most, 1 + max(0, spare - taken))
            band.rows = len(band.labels(width))
            taken += band.rows - 1
    return taken


def fitted_to(bands: list[Band], width: int, height: int) -> list[Band]:
    """Rungs that matter are never joined, so they may still be too many."""
    crowded = sum([len(band.flyers) > 1 for band in bands])
    # Each occupied rung may have a run of empty ones beside it.
    least = 2 * sum([bool(band.flyers) for band in bands]) + 2
    borrowed = min(_MOST_BORROWED, 1 + (height - least) // max(1, crowded))
    most = max(_MOST_ROWS, borrowed, (height - len(bands)) // max(1, crowded))
    wanted = _spread(bands, width, height, most)
    if len(bands) + wanted > height:
        bands = _squeezed(bands, height, wanted)
        _spread(bands, width, height - len(bands), most)
    return bands
