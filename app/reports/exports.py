"""A chronicle as text, Markdown or JSON."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import Any

from app.campaign.entry import Entry
from app.reports import state_json, writeup
from app.reports.brief import brief
from app.reports.chronicle import Chapter, Chronicle, Told
from app.reports.review import is_highlight
from app.reports.telling import phrases
from rules.calendar import date
from rules.state.events import Kind
from rules.state.fight import CAMP

CORRECTED = "(corrected later)"


def in_full(entry: Entry) -> str:
    """Rounds have headings of their own, so an entry that only moves the turn has no text."""
    if entry.is_quiet:
        return "" if entry.events else entry.line
    told = phrases(entry, arithmetic=True)
    return " ".join(each.text for each in told if each.kind not in (Kind.ROUND, Kind.PASS, Kind.TURN))


def _outcome(chapter: Chapter) -> list[str]:
    return [chapter.outcome.headline, *chapter.outcome.lines] if chapter.outcome else []


def _ledger(chapter: Chapter) -> Iterator[str]:
    """Every entry by its number, which `retract` and `rewind` take."""
    in_order = sorted(chapter.told, key=lambda told: told.source)
    for number, run in groupby(in_order, lambda told: told.entry.round):
        if number:
            yield f"-- Round {number} --"
        for told in run:
            if text := in_full(told.entry):
                yield f"{told.entry.number:>4}  {text}" + ("" if told.stands else f" {CORRECTED}")


def _report(chapter: Chapter) -> Iterator[str]:
    if line_up := writeup.line_up(chapter):
        yield line_up
    for number, passages in writeup.rounds(chapter):
        if number:
            yield f"-- Round {number} --"
        yield from (passage.text for passage in passages)


def as_text(story: Chronicle) -> Iterator[str]:
    if story.brief:
        yield from brief(story)
        return
    for chapter in story.chapters:
        yield f"== {chapter.title} =="
        yield from _outcome(chapter)
        yield from _report(chapter) if story.players else _ledger(chapter)
        yield ""


def _literal(text: str) -> str:
    """Escape whatever Markdown, or a chat that reads it, would act on."""
    text = re.sub(r"([\\`*_\[\]|~#$@]|^[-+=]|(?<=:)/|(?<=www)\.)", r"\\\1", text)
    text = re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _markdown_chapter(story: Chronicle, chapter: Chapter) -> Iterator[str]:
    rounds = writeup.rounds(chapter)
    if not rounds and not chapter.outcome:
        return
    yield f"\n## {_literal(chapter.title)}"
    if told := _outcome(chapter):
        yield " ".join([f"\n**{told[0]}**", *map(_literal, told[1:])])
    if line_up := writeup.line_up(chapter):
        yield f"\n{_literal(line_up)}"
    for number, passages in rounds:
        yield f"\n### Round {number}\n" if number else ""
        yield from (f"- {_literal(passage.text)}" for passage in passages)
    if rows := [each for each in chapter.totals if each.did_anything]:
        yield f"\n| Combatant | {' | '.join(name.capitalize() for name in story.columns)} |"
        yield "|---|" + "--:|" * len(story.columns)
        yield from (f"| {_literal(each.name)} | {' | '.join(story.cells(each))} |" for each in rows)


def as_markdown(story: Chronicle) -> Iterator[str]:
    if story.brief:
        yield from brief(story, _literal, "**")
        return
    yield f"# {_literal(story.title)}"
    if story.dates:
        yield f"\n{story.dates}"
    for chapter in story.chapters:
        yield from _markdown_chapter(story, chapter)


def _entry(told: Told, *, players: bool) -> dict[str, Any]:
    entry = told.entry
    events = [
        event.model_dump(mode="json", exclude_defaults=True)
        | {
            field: entry.name(who)
            for field, who in (("who", event.who), ("other", event.other))
            if who is not None
        }
        for event in entry.events
    ]
    at = datetime.fromtimestamp(entry.at).astimezone().isoformat()
    fields = {
        "round": entry.round,
        "time": date(entry.clock),
        "at": at,
        "text": in_full(entry),
        "events": events,
    }
    if players:
        return fields
    return {
        "number": entry.number,
        "command": entry.line,
        "stands": told.stands,
        **fields,
        "rolls": state_json.rolls(entry),
    }


def _fight(story: Chronicle, sittings: list[Chapter]) -> dict[str, Any]:
    everything = sorted((told for chapter in sittings for told in chapter.told), key=lambda told: told.source)
    shown = (told for told in everything if not story.brief or (told.stands and is_highlight(told.entry)))
    last = sittings[-1]
    return {
        "name": last.name,
        "winner": last.outcome.winner if last.outcome else None,
        "outcome": _outcome(last),
        "entries": [_entry(told, players=bool(story.players)) for told in shown],
        "totals": {
            each.name: {name: round(getattr(each, name), 1) for name in story.columns} for each in last.totals
        },
    }


def as_json(story: Chronicle) -> Iterator[str]:
    """A fight is one item, however many sittings it took. Each spell between fights is its own."""
    sittings: dict[object, list[Chapter]] = {}
    for place, chapter in enumerate(story.chapters):
        sittings.setdefault((CAMP, place) if chapter.fight == CAMP else chapter.fight, []).append(chapter)
    fights = [fight for each in sittings.values() if (fight := _fight(story, each))["entries"]]
    yield json.dumps({"campaign": story.title, "fights": fights}, ensure_ascii=False)
