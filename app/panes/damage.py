"""Damage tracks and wound penalties, row for row beside the order."""

from functools import partial

from app.drawing.scrolling import Drawing, Memo, Scroll
from app.drawing.text import CHANGED, SIDE_INKS, Ink, Line, Span, fit_name, width_of
from app.panes.bars import bar, share_ink, spark
from app.panes.position import ships_of
from app.panes.ships import hull_spans
from app.panes.view import Row, View
from rules.sheets.values import Side
from rules.state.combatant import Combatant, Status

_LONGEST_BAR, _LEAST_NAMED_BAR = 30, 8
_BESIDE_BARS = len("P  12/20 S  12/20 -2")
_LONGEST_NAME, _LEAST_NAME = 24, 10
_ROOM_FOR_LEVEL_NAMES = 42
_BESIDE_LEVELS = len(" Wounded -2")
_LEGEND = (("P Physical  S Stun  H hull  ▮ wound step", Ink.FAINT),)
_drawn = Memo[tuple[Span, ...]]()


def _levels(who: Combatant, width: int) -> list[Span]:
    """A level is a box in brackets, or one cell where the track is too long for that."""
    marks = "*" * who.aggravated + "X" * (who.physical - who.aggravated) + "/" * who.stun
    marked, ink = marks[: who.physical_max], share_ink(who.spent_share)
    left, names = who.physical_max - len(marked), who.rules.damage.level_names
    if len("[ ]") * who.physical_max + _BESIDE_LEVELS <= width:
        full, empty = "".join([f"[{mark}]" for mark in marked]), "[ ]" * left
    else:
        full, empty = marked, "·" * left + f" {len(marked)}/{who.physical_max}"
    named = marks and who.is_up and (width >= _ROOM_FOR_LEVEL_NAMES or not who.pain)
    return [
        (full, ink),
        (f"{empty} ", Ink.FAINT if marks else Ink.FRAME),
        (f"{names[min(len(marks), len(names)) - 1]} " if named else "", ink),
    ]


def tracks(who: Combatant, width: int) -> list[Span]:
    room = max(3, min(_LONGEST_BAR, (width - _BESIDE_BARS) // 2))
    if who.unhurt.health.in_levels:
        spans = _levels(who, width)
    else:
        physical = bar(who.physical, who.physical_max, room, who.wound_step)
        if who.sheet.is_craft:
            spans = [("H ", Ink.FAINT), *physical, (" " * (room + len("S  12/20 ")), Ink.FAINT)]
        else:
            stun = bar(who.stun, who.stun_max, room, who.wound_step)
            spans = [("P ", Ink.FAINT), *physical, ("S ", Ink.FAINT), *stun]
    if who.wound_penalty and who.status is not Status.DEAD:
        spans.append((f"-{who.wound_penalty}", Ink.HOT))
    if who.pain:
        spans.append((f" pain {who.pain}", Ink.HOT))
    return spans if who.is_up else [(text, Ink.FAINT) for text, _ in spans]


def _members(row: Row, width: int) -> list[Span]:
    """A group's members by number, each with how full its track is."""
    numbered = len(row.members) * (len(str(row.members[-1].seat.number)) + 2) <= width
    spans: list[Span] = []
    for who in row.members:
        if numbered:
            spans.append((f" {who.seat.number}" if spans else str(who.seat.number), Ink.FAINT))
        spans.append((spark(who.spent_share), share_ink(who.spent_share)) if who.is_up else ("×", Ink.HOT))
    return spans


def _spans(row: Row, width: int, names: int, digits: int, mark: Span | None) -> tuple[Span, ...]:
    """A row goes by its name where there is room for names, and else by its number."""
    if names:
        label = fit_name(row.name, names) + " "
    else:
        label = f"{'' if row.members else row.who.seat.number:>{digits}} "
    marks = (mark,) if mark else ()
    width -= width_of(label) + len(marks)
    drawn = _members(row, width) if row.members else tracks(row.who, width)
    return (*marks, (label, SIDE_INKS[row.who.side] if row.who.is_up else Ink.FAINT), *drawn)


def _line(view: View, row: Row, width: int, names: int) -> Line:
    mark = None
    if view.before:
        changed = any(view.has_changed(each, "physical", "stun") for each in row.everyone)
        mark = CHANGED if changed else (" ", Ink.PLAIN)
    shape = (width, names, view.digits, mark)
    return Line(_drawn.get(row.everyone, shape, partial(_spans, row, *shape)), row.key, view.is_selected(row))


def _name_width(view: View, width: int) -> int:
    spare = width - 1 - _BESIDE_BARS - 2 * _LEAST_NAMED_BAR
    return min(spare, view.longest_name, _LONGEST_NAME) if spare >= min(_LEAST_NAME, view.longest_name) else 0


def _legend(view: View, shown: Drawing, width: int) -> tuple[Span, ...]:
    """The hull of the party's ship takes the legend's place while its row is out of sight."""
    if shown.footer:
        rows = {line.subject for line in shown.lines}
        for ship in ships_of(view):
            if ship.side is Side.PARTY and ship.subject not in rows:
                return hull_spans(ship, width - len(shown.footer) - 6)
    return _LEGEND if view.rows else ()


def draw(view: View, scroll: Scroll, width: int, height: int) -> Drawing:
    names = _name_width(view, width)
    shown = scroll.drawing(
        "Damage", view.rows, lambda row: _line(view, row, width, names), height, view.cursor
    )
    return shown._replace(legend=_legend(view, shown, width))
