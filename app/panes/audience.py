"""The players' panes. They are drawn from what `Players` allows, and from nothing else."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from app.campaign.entry import Entry
from app.campaign.history import History
from app.drawing.scrolling import Drawing, Scroll
from app.drawing.text import SIDE_INKS, SIDE_SIGNS, Ink, Line, Span, fit_name, flow, line, wrap
from app.panes import heat
from app.panes.damage import tracks
from app.panes.ladder import Rung, rungs
from app.panes.layout import FRAME, Picture, Placed, between
from app.reports.players import Seen, showing
from app.reports.sentences import listed, sentence
from rules.state.events import Kind

_HEALTH_INKS = {"unhurt": Ink.FAINT, "scratched": Ink.GOOD, "hurt": Ink.WARM}


def _row(seen: Seen, names: int, width: int) -> Line:
    spans: list[Span] = [
        ("▶ " if seen.acting else "  ", Ink.ACCENT),
        (f"{SIDE_SIGNS[seen.side]} ", SIDE_INKS[seen.side]),
        (fit_name(seen.name, names), Ink.BANNER if seen.acting else SIDE_INKS[seen.side]),
        (" ", Ink.PLAIN),
    ]
    if seen.own:
        spans += tracks(seen.own, min(65, width - names - 12))
        spans += [(f" {seen.health}", Ink.HOT)] * (not seen.own.is_up)
        spans += [(f" {effect.name}", Ink.WARM) for effect in seen.own.effects]
    else:
        spans.append((seen.health, _HEALTH_INKS.get(seen.health, Ink.HOT)))
    return Line(tuple(spans))


def _order(everyone: list[Seen], width: int, height: int) -> tuple[list[Line], int | None]:
    """The lines, and which holds the turn. Short of room, only the party keeps a line each."""
    names = min(20, max((len(seen.name) for seen in everyone), default=0))
    lines: list[Line] = []
    acting = None
    for alone, run in groupby(
        everyone, lambda seen: len(everyone) <= height or seen.acting or bool(seen.own)
    ):
        if alone:
            for seen in run:
                acting = len(lines) if seen.acting else acting
                lines.append(_row(seen, names, width))
        else:
            pieces = (
                (
                    f"  {SIDE_SIGNS[seen.side]} {seen.name}" + f": {seen.health}" * (seen.health != "unhurt"),
                    SIDE_INKS[seen.side],
                )
                for seen in run
            )
            lines += flow(pieces, width, "")
    return lines, acting


def _ladder(everyone: list[Seen], top: int, height: int) -> Drawing:
    def flyer(seen: Seen, label: str) -> Line:
        return Line(((label, Ink.STRONG), (f"{SIDE_SIGNS[seen.side]} {seen.name}", SIDE_INKS[seen.side])))

    occupied: dict[int, list[Rung]] = {}
    for seen in everyone:
        if seen.position is not None and seen.aboard is None:
            occupied.setdefault(seen.position, []).append(partial(flyer, seen))
            if crew := listed([each.name for each in everyone if each.aboard == seen.name]):
                occupied[seen.position].append(
                    partial(lambda names, label: line(f"{label}  {names}", Ink.FAINT), crew)
                )
    return Scroll().drawing("Position", rungs(top, occupied, height), lambda rung: rung(), height)


def _story(newest_first: Iterator[Entry], width: int, height: int) -> Drawing:
    lines: list[Line] = []
    while len(lines) < height and (entry := next(newest_first, None)):
        lines = wrap(sentence(entry), width, Ink.ACCENT if entry.has(Kind.SAID) else Ink.PLAIN, 2) + lines
    return Drawing("Story", lines[-height:])


def picture(history: History, width: int, height: int, scroll: Scroll, foot: list[Line]) -> Picture:
    shown = showing(history)
    everyone, placed = shown.combatants(), []
    main = between(width, height, foot)
    if any(seen.position is not None for seen in everyone):
        main, side = main.left(width - max(width // 4, min(24, width // 3)))
        placed.append(Placed("position", side, _ladder(everyone, history.state.rules.air.top, side.inner[1])))
    runes = [
        each
        for seen in everyone
        if seen.own and seen.own.sheet.runes
        for each in heat.bearer_lines(seen.own, seen.name, main.inner[0])
    ][:6]
    room = max(1, main.height - FRAME - 3 - (len(runes) + FRAME if runes else 0))
    rows, acting = _order(everyone, main.inner[0], room)
    box, main = main.top(max(1, min(len(rows), room)) + FRAME)
    placed.append(Placed("order", box, scroll.text("Order", rows, box.inner[1], acting)))
    if runes and main.height >= len(runes) + FRAME:
        box, main = main.top(len(runes) + FRAME)
        placed.append(Placed("heat", box, Drawing("Rune heat", runes)))
    placed.append(Placed("story", main, _story(shown.story(history), *main.inner)))
    stage = f"  Round {shown.round}" if shown.round else ""
    return Picture(Line(((f" {shown.title}", Ink.ACCENT), (stage, Ink.STRONG))), placed, foot)
