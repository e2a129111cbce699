"""The flyers of one rung, named as fully as the room allows."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from app.drawing.text import CHANGED, SIDE_INKS, SIDE_SIGNS, Ink, Span, fit_name, fitted, width_of
from rules.naming import split_copy
from rules.sheets.values import Side

_LONGEST_NAME = 20
_RUNS_A_LABEL = 5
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


Naming = Callable[[Sequence[Flyer]], Iterable[Label]]


def _runs(flyers: Sequence[Flyer]) -> list[list[Flyer]]:
    """Those whose numbers follow on."""
    runs: list[list[Flyer]] = []
    for flyer in sorted(flyers, key=lambda flyer: flyer.number or 0):
        if flyer.number is not None and runs and runs[-1][-1].number == flyer.number - 1:
            runs[-1].append(flyer)
        elif flyer.number is not None:
            runs.append([flyer])
    return runs


def _numbers(flyers: Sequence[Flyer]) -> str:
    """Such as #3-5,8."""
    ranges = [f"{run[0].number}-{run[-1].number}" if run[1:] else str(run[0].number) for run in _runs(flyers)]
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


def _alike(flyers: Sequence[Flyer], kind: Callable[[Flyer], Hashable]) -> Iterable[list[Flyer]]:
    found: dict[Hashable, list[Flyer]] = {}
    for flyer in flyers:
        found.setdefault((flyer.side, flyer.acting, flyer.changed, flyer.remark, kind(flyer)), []).append(
            flyer
        )
    return found.values()


def _by_name(flyers: Sequence[Flyer]) -> Iterator[Label]:
    return map(_own, flyers)


def _by_kind(flyers: Sequence[Flyer]) -> Iterator[Label]:
    for kin in _alike(flyers, lambda flyer: _stem(flyer.name)):
        if len(kin) == 1:
            yield _own(kin[0])
        else:
            yield _label(kin, f"{_short(_stem(kin[0].name))} ×{len(kin)}", _numbers(kin))


def _lone_by_name(flyers: Sequence[Flyer]) -> Iterator[Label]:
    for label in _by_number(flyers):
        yield _own(label.flyer) if label.headcount == 1 else label


def _by_number(flyers: Sequence[Flyer]) -> Iterator[Label]:
    """A long list of numbers is several labels, so that it can wrap."""
    for allies in _alike(flyers, lambda _: None):
        runs = _runs(allies)
        if allies[0].acting:
            yield _own(allies[0])
        elif not runs:
            yield _label(allies, "", f" ×{len(allies)}")
        else:
            for start in range(0, len(runs), _RUNS_A_LABEL):
                some = [flyer for run in runs[start : start + _RUNS_A_LABEL] for flyer in run]
                yield _label(some, "", _numbers(some))


def _by_count(flyers: Sequence[Flyer]) -> Iterator[Label]:
    for allies in _alike(flyers, lambda _: None):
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
def packed(flyers: tuple[Flyer, ...], first: int, width: int, most: int) -> list[list[Label]]:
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
