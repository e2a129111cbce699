"""The players' panes. They are drawn from what `Players` allows, and from nothing else."""

from collections.abc import Iterator
from itertools import groupby

from app.campaign.entry import Entry
from app.campaign.history import History
from app.drawing.scrolling import Drawing, Scroll
from app.drawing.text import SIDE_INKS, SIDE_SIGNS, Ink, Line, Span, fit_name, flow, wrap
from app.panes import heat, sky
from app.panes.damage import tracks
from app.panes.layout import FRAME, Picture, Placed, between
from app.reports.players import Seen, showing
from app.reports.sentences import sentence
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
        if not seen.up:
            spans.append((f" {seen.health}", Ink.HOT))
        spans += [(f" {effect.name}", Ink.WARM) for effect in seen.own.effects]
    else:
        spans.append(_health(seen))
    return Line(tuple(spans))


def _health(seen: Seen) -> Span:
    return (seen.health, _HEALTH_INKS.get(seen.health, Ink.HOT))


def _in_brief(seen: Seen) -> Span:
    health = "" if seen.health == "unhurt" else f": {seen.health}"
    return (f"  {SIDE_SIGNS[seen.side]} {seen.name}{health}", SIDE_INKS[seen.side])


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
            lines += flow(map(_in_brief, run), width, "")
    return lines, acting


def _ship(craft: Seen, aboard: list[Seen]) -> sky.Ship:
    return sky.Ship(
        craft.name,
        craft.side,
        hull=(craft.own.physical, craft.own.physical_max) if craft.own else None,
        helm=next((seen.name for seen in aboard if seen.at_helm), ""),
        crew=tuple((seen.name, seen.side) for seen in aboard if not seen.at_helm),
        remark=None if craft.own else _health(craft),
    )


def _sky(everyone: list[Seen], top: int) -> sky.Sky:
    flyers, ships = [], []
    for seen in everyone:
        aboard = [each for each in everyone if each.aboard == seen.name] if seen.craft else []
        if aboard:
            ships.append(_ship(seen, aboard))
        if seen.aboard is None:
            acting = any(each.acting for each in (seen, *aboard))
            remark = ("exposed", Ink.WARM) if seen.exposed else None
            flyers.append(sky.Flyer(seen.name, seen.side, seen.position, acting=acting, remark=remark))
    return sky.Sky(top, flyers, ships)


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
        main, side = main.left(width - max(width // 3, min(26, width // 2)))
        ladder = _sky(everyone, history.state.rules.air.top)
        placed.append(Placed("position", side, sky.draw(ladder, Scroll(), *side.inner)))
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
