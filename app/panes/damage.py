"""Damage tracks and wound penalties, row for row beside the order."""

from functools import partial
from math import ceil

from app.drawing.scrolling import Drawing, Memo, Scroll
from app.drawing.text import SIDE_INKS, Ink, Line, Span, fit_name, width_of
from app.panes.initiative import CHANGED, name_width, row_name
from app.panes.view import Row, View
from rules.state.combatant import Combatant

_LONGEST_BAR = 30
_BESIDE_BARS = 20
_ROOM_FOR_NAMES = 72
_EIGHTHS = "▁▂▃▄▅▆▇█"
_drawn = Memo[tuple[Span, ...]]()


def share_ink(share: float) -> Ink:
    return Ink.HOT if share >= 0.75 else Ink.WARM if share >= 0.4 else Ink.GOOD


def spark(share: float) -> str:
    return _EIGHTHS[min(7, ceil(share * 8) - 1)] if share > 0 else "·"


def _bar(letter: str, filled: int, boxes: int, room: int) -> list[Span]:
    """A cell a box where there is room. Otherwise it is scaled, and full only when the track is."""
    cells = min(boxes, room)
    marked = cells if filled >= boxes else min(cells - 1, ceil(filled * cells / boxes))
    ink = share_ink(filled / boxes)
    return [
        (f"{letter} ", Ink.FAINT),
        ("■" * marked, ink),
        ("·" * (cells - marked) + " " * (room - cells), Ink.FAINT),
        (f"{filled:>3}/{boxes:<2} ", ink if filled else Ink.FAINT),
    ]


def _levels(who: Combatant, *, named: bool) -> list[Span]:
    marks = ("X" * who.physical + "/" * who.stun).ljust(who.physical_max)[: who.physical_max]
    names, total = who.rules.damage.level_names, who.physical + who.stun
    spans = [(f"[{mark}]", Ink.FAINT if mark == " " else share_ink(who.spent_share)) for mark in marks]
    name = f" {names[min(total, len(names)) - 1]} " if total and named else " "
    return [*spans, (name, share_ink(who.spent_share))]


def tracks(who: Combatant, width: int) -> list[Span]:
    room = max(3, min(_LONGEST_BAR, (width - _BESIDE_BARS) // 2))
    if who.sheet.is_dreadnought:
        spans = _levels(who, named=width >= 42 or not who.pain)
    elif who.sheet.is_craft:
        spans = _bar("P", who.physical, who.physical_max, 2 * room + 9)
    else:
        spans = _bar("P", who.physical, who.physical_max, room) + _bar("S", who.stun, who.stun_max, room)
    if who.wound_penalty:
        spans.append((f"-{who.wound_penalty}", Ink.HOT))
    return [*spans, (f" pain {who.pain}", Ink.HOT)] if who.pain else spans


def _members(row: Row, width: int) -> list[Span]:
    """A group's members by number, each with how full its track is."""
    numbered = len(row.members) * (len(str(row.members[-1].seat.number)) + 2) <= width
    spans: list[Span] = []
    for who in row.members:
        if numbered:
            spans.append((f"{' ' * bool(spans)}{who.seat.number}", Ink.FAINT))
        spans.append((spark(who.spent_share), share_ink(who.spent_share)) if who.is_up else ("×", Ink.HOT))
    return spans


def _spans(row: Row, width: int, names: int, digits: int, changed: bool | None) -> tuple[Span, ...]:
    """`changed` is None where changes are not being marked."""
    mark = () if changed is None else (CHANGED if changed else (" ", Ink.PLAIN),)
    label = f"{'' if row.members else row.who.seat.number:>{digits}} "
    label += fit_name(row_name(row), names - 1) + " " if names else ""
    width -= width_of(label) + len(mark)
    marks = _members(row, width) if row.members else tracks(row.who, width)
    return (*mark, (label, SIDE_INKS[row.who.side] if row.who.is_up else Ink.FAINT), *marks)


def _line(view: View, row: Row, width: int, names: int) -> Line:
    everyone = row.members or (row.who,)
    changed = any(view.has_changed(each, "physical", "stun") for each in everyone) if view.before else None
    shape = (width, names, len(str(view.state.fight.numbered)), changed)
    return Line(_drawn.get(everyone, shape, partial(_spans, row, *shape)), row.key, view.is_selected(row))


def draw(view: View, scroll: Scroll, width: int, height: int, *, named: bool = False) -> Drawing:
    names = name_width(view, 24) if named or width >= _ROOM_FOR_NAMES else 0
    return scroll.drawing(
        "Damage", view.rows, lambda row: _line(view, row, width, names), height, view.cursor
    )
