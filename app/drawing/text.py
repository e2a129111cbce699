"""Lines of inked text. Users' words are only ever text here: nothing is read as markup."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from itertools import islice
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from rules.sheets.values import Side


class Ink(IntEnum):
    """What a piece of text is for. The theme decides its colour."""

    PLAIN = auto()
    FAINT = auto()
    STRONG = auto()
    STRUCK = auto()
    PARTY = auto()
    FOES = auto()
    NEUTRAL = auto()
    COOL = auto()
    GOOD = auto()
    WARM = auto()
    HOT = auto()
    GLITCH = auto()
    ALARM = auto()
    BANNER = auto()
    ACCENT = auto()
    FRAME = auto()
    CURSOR = auto()


SIDE_INKS = {Side.PARTY: Ink.PARTY, Side.FOES: Ink.FOES, Side.NEUTRAL: Ink.NEUTRAL}
SIDE_SIGNS = {Side.PARTY: "◆", Side.FOES: "▲", Side.NEUTRAL: "◇"}

Span = tuple[str, Ink]
CHANGED = ("•", Ink.ACCENT)


class GroupKey(NamedTuple):
    """Stands for a whole group, where a plain id stands for one combatant."""

    group: int


RowKey = int | GroupKey


class Line(NamedTuple):
    spans: tuple[Span, ...] = ()
    subject: RowKey | None = None  # What a click on it picks.
    selected: bool = False
    picks: tuple[tuple[int, int | None], ...] = ()  # If it has several subjects, the column of each.

    def at(self, column: int) -> "Line":
        """The line with the subject that stands at this column."""
        before = [subject for start, subject in self.picks if start <= column]
        return self._replace(subject=before[-1]) if before else self

    @property
    def plain(self) -> str:
        return "".join([text for text, _ in self.spans])


def line(text: str, ink: Ink = Ink.PLAIN) -> Line:
    return Line(((text, ink),))


def width_of(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def fit(text: str, width: int) -> str:
    """Exactly this wide: padded, or cut with an ellipsis."""
    spare = width - width_of(text)
    if spare >= 0:
        return text + " " * spare
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def fit_name(name: str, width: int) -> str:
    """A cut name keeps its copy number, which is all that tells copies apart."""
    stem, _, number = name.rpartition(" ")
    if width_of(name) > width > len(number) + 2 and stem and number.isdigit():
        return fit(stem, width - len(number)) + number
    return fit(name, width)


def fitted(spans: Iterable[Span], width: int) -> list[Span]:
    kept: list[Span] = []
    for text, ink in spans:
        size = width_of(text)
        if size > width:
            if not width and kept and text.strip():
                # The cut falls between two spans, so the one before must carry the ellipsis.
                before, ink = kept.pop()
                text, width = before + text, width_of(before)
            return [*kept, (fit(text, width), ink)]
        kept.append((text, ink))
        width -= size
    return [*kept, (" " * width, Ink.PLAIN)] if width else kept


def flow(pieces: Iterable[Span], width: int, gap: str = " ", indent: int = 0) -> Iterator[Line]:
    """Lay pieces out in lines. One too long for a line of its own is broken at its spaces."""
    spans: list[Span] = []
    used, room = 0, max(2, width - indent)
    for whole, ink in pieces:
        broken = width_of(whole) > room
        for place, text in enumerate(_words(whole, room) if broken else (whole,)):
            lead, size = (" " if place else gap) if spans else "", width_of(text)
            if spans and used + len(lead) + size > width:
                yield Line(tuple(spans))
                spans, lead = [], " " * indent
                used = 0
            spans.append((lead + text, ink))
            used += len(lead) + size
    if spans:
        yield Line(tuple(spans))


def _words(text: str, width: int) -> Iterator[str]:
    for word in re.split(r"(?<=\S) ", text):
        yield from chop_cells(word, width) if width_of(word) > width else (word,)


def wrap(text: str, width: int, ink: Ink = Ink.PLAIN, indent: int = 0) -> list[Line]:
    if width_of(text) <= width:
        return [line(text, ink)]
    return [line(each.plain, ink) for each in flow([(text, ink)], width, indent=indent)]


def clipped(text: str, width: int, most: int, ink: Ink = Ink.PLAIN) -> list[Line]:
    """Wrapped to at most this many lines, ending in an ellipsis if there was more."""
    lines = wrap(text[: width * (most + 1)], width, ink)
    if len(lines) > most:
        lines[most - 1 :] = [line(fit(f"{lines[most - 1].plain} …", width).rstrip(), ink)]
    return lines


def _breaks(text: str, width: int) -> Iterator[tuple[int, int]]:
    """Where each line of wrapped text starts and stops."""
    start = 0
    while start < len(text):
        fitting = text[start : start + width]
        if not fitting.isascii() and width_of(fitting) > width:
            fitting = chop_cells(fitting, width)[0]
        stop = start + max(1, len(fitting))
        if stop < len(text) and (space := text.rfind(" ", start, stop + 1)) > start:
            yield start, space
            start = space + 1
        else:
            yield start, stop
            start = stop


def _between(spans: Iterable[Span], start: int, stop: int) -> Iterator[Span]:
    for text, ink in spans:
        if piece := text[max(0, start) : max(0, stop)]:
            yield (piece, ink)
        start, stop = start - len(text), stop - len(text)


def wrap_spans(spans: Sequence[Span], width: int, most: int) -> list[tuple[Span, ...]]:
    """Wrapped to at most this many lines, each word in its own ink, with an ellipsis if there was more."""
    text = "".join([text for text, _ in spans])
    if width_of(text) <= width:
        return [tuple(spans)]
    breaks = list(islice(_breaks(text, width), most + 1))
    lines = [tuple(_between(spans, *each)) for each in breaks[:most]]
    if len(breaks) > most:
        lines[-1] = tuple(fitted(_between(spans, breaks[most - 1][0], len(text)), width))
    return lines


def hints(keys: Mapping[str, str], width: int) -> Line:
    """Keys with what they do. Those before the last give way when the line is short."""
    pairs = list(keys.items())
    while len(pairs) > 1 and sum(width_of(key + does) + 3 for key, does in pairs) > width:
        del pairs[-2]
    return Line(
        tuple(span for key, does in pairs for span in ((f" {key}", Ink.ACCENT), (f" {does} ", Ink.FAINT)))
    )
