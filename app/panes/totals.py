"""Each combatant's totals as a table, with bars for the damage dealt and taken."""

from collections.abc import Sequence
from math import ceil

from app.drawing.scrolling import Drawing, Scroll
from app.drawing.text import SIDE_INKS, SIDE_SIGNS, Ink, Line, Span, fit_name, line, width_of
from app.reports.totals import Totals

_COUNTS = ("Healed", "Drain", "Edge", "Rolls")
_COLUMN, _LONGEST_NAME, _LONGEST_BAR = 7, 20, 30
_BESIDE_BARS = len("◆ ") + 7 * _COLUMN + len("  stable")
_LEGEND = (
    ("Damage is in boxes.  Healed is healing received.  Luck is hits over what the odds expect.", Ink.FAINT),
)


def _figure(count: int) -> Span:
    return (f"{count:>{_COLUMN}}", Ink.PLAIN if count else Ink.FAINT)


def _bar(count: int, most: int, room: int, ink: Ink) -> Span:
    return (" " + ("■" * ceil(count * (room - 1) / most)).ljust(room - 1) if room else "", ink)


def _luck(luck: float) -> Span:
    ink = Ink.PLAIN if abs(luck) < 1 else Ink.GOOD if luck > 0 else Ink.HOT
    return (f"{luck:>+z{_COLUMN}.1f}", ink)


def _row(own: Totals, names: int, most: int, room: int) -> Line:
    return Line(
        (
            (f"{SIDE_SIGNS[own.side]} {fit_name(own.name, names)}", SIDE_INKS[own.side]),
            _figure(own.dealt),
            _bar(own.dealt, most, room, Ink.GOOD),
            _figure(own.taken),
            _bar(own.taken, most, room, Ink.HOT),
            *map(_figure, (own.healed, own.drain, own.edge, own.rolls)),
            _luck(own.luck),
            ("" if own.fate == "up" else f"  {own.fate}", Ink.WARM),
        )
    )


def draw(title: str, totals: Sequence[Totals], scroll: Scroll, width: int, height: int) -> Drawing:
    if not totals:
        return Drawing(title, [line("Nothing has happened yet.", Ink.FAINT)])
    names = max(8, min(_LONGEST_NAME, width - _BESIDE_BARS, max(width_of(own.name) for own in totals)))
    room = max(0, min(_LONGEST_BAR, (width - _BESIDE_BARS - names) // 2))
    most = max(1, *(max(own.dealt, own.taken) for own in totals))
    barred = "".join(f"{name:>{_COLUMN}}{'':{room}}" for name in ("Dealt", "Taken"))
    heading = " " * (names + 2) + barred + "".join(f"{name:>{_COLUMN}}" for name in (*_COUNTS, "Luck"))
    shown = scroll.drawing(title, totals, lambda own: _row(own, names, most, room), max(1, height - 1))
    return shown._replace(lines=[line(heading, Ink.STRONG), *shown.lines], legend=_LEGEND)
