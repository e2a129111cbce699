"""The flyers of one rung, named as fully as the room allows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from app.drawing.text import CHANGED, SIDE_INKS, SIDE_SIGNS, Ink, Span, fit_name, fitted, width_of
from rules.naming import split_copy
from rules.sheets.values import Side

_LONGEST_NAME = 20
_RANGES_A_LABEL = 5
_LOOK = attrgetter("side", "acting", "changed", "remark")
GAP = 2


class Flyer(NamedTuple):
    name: str
    side: Side
    position: int | None  # None is the ground.
    number: int | None = None
    subject: int | None = None  # What a click on it picks.
    came_from: int | None = None
    acting: bool = False
    changed: bool = False
    remark: Span | None = None


class Label(NamedTuple):
    """One flyer, or several that are alike."""

    flyer: Flyer  # The first.
    headcount: int
    spans: tuple[Span, ...]
    width: int


Crowd = tuple[Flyer, ...]
Naming = Callable[[Crowd], Iterable[Label]]


def _ranges(flyers: Sequence[Flyer]) -> list[str]:
    """Their numbers, such as 3-5 and 8."""
    numbers = {flyer.number for flyer in flyers if flyer.number is not None}
    lows = sorted([number for number in numbers if number - 1 not in numbers])
    highs = sorted([number for number in numbers if number + 1 not in numbers])
    return [str(low) if low == high else f"{low}-{high}" for low, high in zip(lows, highs, strict=True)]


def _numbers(flyers: Sequence[Flyer]) -> str:
    ranges = _ranges(flyers)
    return f" #{','.join(ranges)}" if ranges else ""


def _label(flyers: Sequence[Flyer], name: str, detail: str) -> Label:
    first = flyers[0]
    if first.acting:
        spans = [("▶ ", Ink.ACCENT), (name, Ink.BANNER)]
    else:
        spans = [(f"{SIDE_SIGNS[first.side]} {name}".rstrip(), SIDE_INKS[first.side])]
    if detail:
        spans.append((detail, Ink.FAINT if name else SIDE_INKS[first.side]))
    if first.remark:
        spans.append((f" {first.remark[0]}", first.remark[1]))
    if first.changed:
        spans.append((f" {CHANGED[0]}", CHANGED[1]))
    return Label(first, len(flyers), tuple(spans), sum([width_of(text) for text, _ in spans]))


def _short(name: str) -> str:
    return name if width_of(name) <= _LONGEST_NAME else fit_name(name, _LONGEST_NAME)


@lru_cache(maxsize=512)
def _own(flyer: Flyer) -> Label:
    return _label([flyer], _short(flyer.name), _numbers([flyer]))


@lru_cache(maxsize=512)
def _stem(name: str) -> str:
    return split_copy(name)[0]


@lru_cache(maxsize=64)
def _alike(flyers: Crowd) -> list[list[Flyer]]:
    """Those who may share a label."""
    found: dict[object, list[Flyer]] = {}
    for flyer in flyers:
        found.setdefault(_LOOK(flyer), []).append(flyer)
    return list(found.values())


def _by_name(flyers: Crowd) -> Iterator[Label]:
    return map(_own, flyers)


def _by_kind(flyers: Crowd) -> Iterator[Label]:
    for allies in _alike(flyers):
        kinds: dict[str, list[Flyer]] = {}
        for flyer in allies:
            kinds.setdefault(_stem(flyer.name), []).append(flyer)
        for stem, kin in kinds.items():
            yield _own(kin[0]) if len(kin) == 1 else _label(kin, f"{_short(stem)} ×{len(kin)}", _numbers(kin))


def _lone_by_name(flyers: Crowd) -> Iterator[Label]:
    return (_own(label.flyer) if label.headcount == 1 else label for label in _by_number(flyers))


@lru_cache(maxsize=64)
def _by_number(flyers: Crowd) -> list[Label]:
    """A long list of numbers is several labels, so that it can wrap."""
    labels = []
    for allies in _alike(flyers):
        ranges = _ranges(allies)
        if allies[0].acting:
            labels.append(_own(allies[0]))
        elif not ranges:
            labels.append(_label(allies, "", f" ×{len(allies)}"))
        else:
            for start in range(0, len(ranges), _RANGES_A_LABEL):
                labels.append(_label(allies, "", f" #{','.join(ranges[start : start + _RANGES_A_LABEL])}"))
    return labels


def _by_count(flyers: Crowd) -> Iterator[Label]:
    for allies in _alike(flyers):
        if allies[0].acting:
            yield _label(allies, _numbers(allies).lstrip() or _short(allies[0].name), "")
        else:
            yield _label(allies, "", (len(allies) == 1 and _numbers(allies)) or f" ×{len(allies)}")


_NAMINGS: tuple[Naming, ...] = (_by_name, _by_kind, _lone_by_name, _by_number, _by_count)


def _wrapped(labels: Iterable[Label], first: int, width: int, most: int) -> list[list[Label]] | None:
    """Rows of labels, or None if they need more than `most`. The first row has `first` cells."""
    rows: list[list[Label]] = [[]]
    room = first
    for label in labels:
        if label.width > room:
            if not rows[-1] or len(rows) == most or label.width > width:
                return None
            rows.append([])
            room = width
        rows[-1].append(label)
        room -= label.width + GAP
    return rows


def _cut(labels: Iterable[Label], width: int) -> Label:
    """All that fits of a row, as one label."""
    labels = list(labels)
    spans = [span for label in labels for span in (*label.spans, (" ", Ink.PLAIN))]
    return Label(
        labels[0].flyer, sum(label.headcount for label in labels), tuple(fitted(spans, width)), width
    )


@lru_cache(maxsize=256)
def packed(flyers: Crowd, first: int, width: int, most: int) -> list[list[Label]]:
    """At most `most` rows, with the fullest names that fit."""
    if len(flyers) == 1 and _own(flyers[0]).width > first:
        # A name cut short still says more than a number.
        (flyer,) = flyers
        room = width_of(_short(flyer.name)) - (_own(flyer).width - first)
        if room >= 4:
            return [[_label(flyers, fit_name(flyer.name, room), _numbers(flyers))]]
    for naming in _NAMINGS:
        if rows := _wrapped(naming(flyers), first, width, most):
            return rows
    return [[_cut(_by_count(flyers), first)]]
