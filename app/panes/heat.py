"""Each rune's timers: warm-up, grace, ignition, cooling and locks."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from app.drawing.scrolling import Drawing, Memo, Scroll
from app.drawing.text import SIDE_INKS, Ink, Line, Span, fit, flow
from app.panes.initiative import CHANGED
from app.panes.view import View
from app.reports.sentences import counted
from rules.calendar import duration
from rules.runes.heat import grace_period, ignition_heat, outlook
from rules.state.combatant import Combatant, Phase, RuneState

_GAUGE = 10
_drawn = Memo[list[Line]]()


def _gauge(who: Combatant, rune: RuneState) -> list[Span]:
    """Grace fills from cool to warm, and then heat fills in red."""
    grace = max(1, grace_period(who))
    used = min(_GAUGE, ceil(rune.rounds_used * _GAUGE / grace)) if rune.on else 0
    levels = min(_GAUGE, ignition_heat(who))
    heat = min(levels, ceil(rune.heat * levels / ignition_heat(who)))
    return [
        ("█" * min(used, 6), Ink.COOL),
        ("█" * max(0, used - 6), Ink.WARM),
        ("░" * (_GAUGE - used) + "│", Ink.FAINT),
        ("█" * heat, Ink.HOT),
        ("░" * (levels - heat), Ink.FAINT),
    ]


def _timers(who: Combatant, rune: RuneState) -> Iterator[Span]:
    if rune.phase is Phase.WARMING:
        yield (f"warming, {counted(rune.warm_up, 'round')}", Ink.COOL)
    elif rune.on:
        ahead = outlook(who, rune)
        if rune.heat or ahead.ignites == 1:
            yield (f"IGNITES in {ahead.ignites}", Ink.ALARM if ahead.ignites == 1 else Ink.HOT)
        else:
            yield (
                ("OVERHEATS this round", Ink.WARM)
                if ahead.overheats == 1
                else (f"grace {ahead.overheats - 1}", Ink.COOL)
            )
            yield (f"ignites in {ahead.ignites}", Ink.PLAIN)
        if ahead.runs_dry and ahead.runs_dry <= ahead.ignites:
            yield (f"dry in {ahead.runs_dry}", Ink.ALARM if ahead.runs_dry == 1 else Ink.WARM)
        if rune.stalled:
            yield ("stalled", Ink.WARM)
    if rune.locked:
        yield (f"locked {duration(rune.locked)}", Ink.HOT)
    if rune.cooling:
        yield (
            f"{'burnt, ' * rune.ignited}cooling {duration(rune.cooling)}",
            Ink.HOT if rune.ignited else Ink.COOL,
        )


def bearer_lines(who: Combatant, name: str, width: int) -> list[Line]:
    """Runes at rest share the bearer's line. Each of the others has its own."""
    safe = who.rules.runes.safe_keyings
    head: list[Span] = [
        (name, SIDE_INKS[who.side]),
        (f"energy {who.energy}/{who.sheet.energy}", Ink.PLAIN),
        (f"Willpower {who.willpower}", Ink.PLAIN),
    ]
    lines: list[Line] = []
    names = min(12, max(len(known.rune.name) for known in who.sheet.runes))
    for known in who.sheet.runes:
        rune = who.rune(known.rune.name)
        keyed = (f"keyed {rune.keyings}/{safe}", Ink.WARM if rune.keyings >= safe else Ink.FAINT)
        if rune.phase is Phase.IDLE:
            head.append((f"{known.rune.name} idle" + f", {keyed[0]}" * bool(rune.keyings), keyed[1]))
            continue
        lead = ((f" {fit(known.rune.name, names)} ", Ink.STRONG), *_gauge(who, rune))
        margin = len(Line(lead).plain) + 1
        # Where the timers would be cramped beside the gauge, they go under it.
        beside = width - margin >= 24
        timers = list(flow([*_timers(who, rune), keyed], width - (margin if beside else 2), "  "))
        lines.append(Line((*lead, (" ", Ink.PLAIN), *(timers.pop(0).spans if beside else ()))))
        lines += [Line(((" " * (margin if beside else 2), Ink.PLAIN), *each.spans)) for each in timers]
    return [each._replace(subject=who.id) for each in (*flow(head, width, "  ", indent=1), *lines)]


def bearers(view: View) -> list[Combatant]:
    return [who for who in view.state.present.values() if who.sheet.runes]


def is_busy(view: View) -> bool:
    return any(rune.on or rune.heat for who in bearers(view) for rune in who.runes.values())


def lines(view: View, width: int) -> list[Line]:
    """Those with a rune running come first."""
    found: list[Line] = []
    for who in sorted(bearers(view), key=lambda who: not any(rune.on for rune in who.runes.values())):
        name = f"{CHANGED[0]} " * view.has_changed(who, "runes", "energy") + who.name
        found += _drawn.get((who,), (name, width), partial(bearer_lines, who, name, width))
    return found


def draw(view: View, scroll: Scroll, width: int, height: int) -> Drawing:
    return scroll.text("Rune heat", lines(view, width), height)
