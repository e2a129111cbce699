"""Each rune's timers: warm-up, grace, ignition, cooling and locks. The most dangerous comes first."""

from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from functools import partial
from math import ceil
from typing import NamedTuple

from app.drawing.scrolling import Drawing, Memo, Scroll
from app.drawing.text import CHANGED, SIDE_INKS, Ink, Line, Span, fit, fit_name, flow, width_of
from app.panes.view import View
from app.reports.english import counted
from rules.calendar import duration
from rules.runes.heat import grace_period, ignition_heat, outlook
from rules.state.combatant import Combatant, Phase, RuneState

_GAUGE, _SHORT_GAUGE = 10, 4
_ROOM_FOR_GAUGE = 60
_LONGEST_NAME = 12
_drawn = Memo[list[Line]]()


class Urgency(IntEnum):
    IGNITING = auto()
    OVERHEATING = auto()
    DUE = auto()  # It overheats or runs dry as this round ends.
    RUNNING = auto()
    WARMING = auto()
    RESTING = auto()


class Active(NamedTuple):
    """A rune that is not idle."""

    urgency: Urgency
    ignites: int
    who: Combatant
    rune: str


def _urgency(who: Combatant, rune: RuneState) -> tuple[Urgency, int]:
    if not rune.running:
        return (Urgency.WARMING if rune.on else Urgency.RESTING), 0
    ahead = outlook(who, rune)
    if ahead.ignites == 1:
        return Urgency.IGNITING, 1
    if rune.heat:
        return Urgency.OVERHEATING, ahead.ignites
    return (Urgency.DUE if 1 in (ahead.overheats, ahead.runs_dry) else Urgency.RUNNING), ahead.ignites


def _active(bearers: Iterable[Combatant]) -> list[Active]:
    found = [
        Active(*_urgency(who, rune), who, known.rune.name)
        for who in bearers
        for known in who.sheet.runes
        if (rune := who.runes.get(known.rune.name)) and rune.phase is not Phase.IDLE
    ]
    return sorted(found, key=lambda each: (each.urgency, each.ignites))


def _gauge(who: Combatant, rune: RuneState, cells: int) -> list[Span]:
    """Grace fills from cool to warm, and then heat fills in red."""
    used = min(cells, ceil(rune.rounds_used * cells / max(1, grace_period(who)))) if rune.on else 0
    cool = min(used, cells * 3 // 5)
    levels = min(cells // 2, ignition_heat(who))
    heat = min(levels, ceil(rune.heat * levels / ignition_heat(who)))
    return [
        ("■" * cool, Ink.COOL),
        ("■" * (used - cool), Ink.WARM),
        ("·" * (cells - used) + "│", Ink.FAINT),
        ("■" * heat, Ink.HOT),
        (("·" * (levels - heat)).ljust(cells // 2 - heat), Ink.FAINT),
    ]


def _running_timers(who: Combatant, rune: RuneState) -> Iterator[Span]:
    ahead = outlook(who, rune)
    dry = ahead.runs_dry if ahead.runs_dry and ahead.runs_dry <= ahead.ignites else None
    if ahead.ignites == 1:
        yield ("IGNITES this round", Ink.ALARM)
    elif rune.heat:
        yield (f"IGNITES in {ahead.ignites}", Ink.HOT)
    elif ahead.overheats == 1:
        yield ("OVERHEATS this round", Ink.WARM)
    if dry == 1:
        yield ("DRY this round", Ink.ALARM)
    if not rune.heat and ahead.ignites > 1:
        if ahead.overheats > 1:
            yield (f"grace {ahead.overheats - 1}", Ink.COOL)
        yield (f"ignites in {ahead.ignites}", Ink.PLAIN)
    if dry and dry > 1:
        yield (f"dry in {dry}", Ink.WARM)
    if rune.stalled:
        yield ("stalled", Ink.WARM)


def timers(who: Combatant, rune: RuneState) -> Iterator[Span]:
    if rune.running:
        yield from _running_timers(who, rune)
    elif rune.on:
        yield (f"warming, {counted(rune.warm_up, 'round')}", Ink.COOL)
    if rune.locked:
        yield (f"locked {duration(rune.locked)}", Ink.HOT)
    if rune.cooling and rune.ignited:
        yield (f"burnt, cooling {duration(rune.cooling)}", Ink.HOT)
    elif rune.cooling:
        yield (f"cooling {duration(rune.cooling)}", Ink.COOL)
    yield _keyings(who, rune)


def _keyings(who: Combatant, rune: RuneState) -> Span:
    safe = who.rules.runes.safe_keyings
    return (f"keyed {rune.keyings}/{safe}", Ink.WARM if rune.keyings >= safe else Ink.FAINT)


def _rune_lines(who: Combatant, name: str, rune_name: str, label: str, width: int) -> list[Line]:
    """The first line always holds the most pressing timer. The gauge gives way to it."""
    rune = who.rune(rune_name)
    shown = list(timers(who, rune))
    lead = [(f"{name} ", SIDE_INKS[who.side]), (f"{label} ", Ink.STRONG)]
    gauge = [*_gauge(who, rune, _GAUGE if width >= _ROOM_FOR_GAUGE else _SHORT_GAUGE), (" ", Ink.PLAIN)]
    if width_of(Line((*lead, *gauge, shown[0])).plain) <= width:
        lead += gauge
    margin = width_of(Line(tuple(lead)).plain)
    first, *rest = flow(shown, max(width - margin, width_of(shown[0][0])), "  ")
    more = flow([(text.strip(), ink) for each in rest for text, ink in each.spans], width - 2, "  ")
    return [
        Line((*lead, *first.spans), who.id),
        *(Line((("  ", Ink.PLAIN), *each.spans), who.id) for each in more),
    ]


def _reserves(who: Combatant, name: str, width: int) -> list[Line]:
    """What a bearer has left to spend, and its runes at rest."""
    pieces = [
        (name, SIDE_INKS[who.side]),
        (f"energy {who.energy}/{who.sheet.energy}", Ink.PLAIN),
        (f"Willpower {who.willpower}", Ink.PLAIN),
    ]
    for known in who.sheet.runes:
        rune = who.rune(known.rune.name)
        if rune.phase is Phase.IDLE:
            keyed, ink = _keyings(who, rune)
            pieces.append(
                (f"{known.rune.name} idle, {keyed}" if rune.keyings else f"{known.rune.name} idle", ink)
            )
    return [each._replace(subject=who.id) for each in flow(pieces, width, "  ", indent=2)]


def _lines(named: list[tuple[Combatant, str]], width: int, height: int | None = None) -> list[Line]:
    """Short of `height`, each rune keeps one line, so that none pushes another out of sight."""
    names = {who.id: name for who, name in named}
    active = _active(who for who, _ in named)
    name_width = min(
        _LONGEST_NAME, width // 4, max([width_of(names[each.who.id]) for each in active], default=0)
    )
    rune_width = min(_LONGEST_NAME, width // 4, max([width_of(each.rune) for each in active], default=0))
    runes = []
    for _, _, who, rune in active:
        shape = (fit_name(names[who.id], name_width), rune, fit(rune, rune_width), width)
        runes.append(_drawn.get((who,), shape, partial(_rune_lines, who, *shape)))
    if height is not None and sum(map(len, runes)) >= height:
        runes = [lines[:1] for lines in runes]
    first = {each.who.id: place for place, each in reversed(list(enumerate(active)))}
    reserves = [
        _drawn.get((who,), (name, width), partial(_reserves, who, name, width))
        for who, name in sorted(named, key=lambda bearer: first.get(bearer[0].id, len(active)))
    ]
    return [line for lines in (*runes, *reserves) for line in lines]


def bearer_lines(who: Combatant, name: str, width: int) -> list[Line]:
    return _lines([(who, name)], width)


def urgent_count(view: View) -> int:
    """The runes that must stay in sight."""
    return sum([each.urgency <= Urgency.DUE for each in _active(view.census.bearers)])


def is_busy(view: View) -> bool:
    return any(rune.on or rune.heat for who in view.census.bearers for rune in who.runes.values())


def lines(view: View, width: int, height: int | None = None) -> list[Line]:
    named = [
        (who, f"{CHANGED[0]} {who.name}" if view.has_changed(who, "runes", "energy") else who.name)
        for who in view.census.bearers
    ]
    return _lines(named, width, height)


def draw(view: View, scroll: Scroll, width: int, height: int) -> Drawing:
    return scroll.text("Rune heat", lines(view, width, height), height)
