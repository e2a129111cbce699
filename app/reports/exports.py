"""A chronicle as text, Markdown or JSON."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from app.reports import state_json
from app.reports.chronicle import Chronicle, Told
from app.reports.review import Totals
from rules.calendar import date

CORRECTED = "(corrected later)"


def round_title(number: int) -> str:
    return f"Round {number}" if number else "Outside the rounds"


def columns(story: Chronicle) -> tuple[str, ...]:
    """What the party dealt, and how it rolled against the foes, would tell of the foes' numbers."""
    return ("taken", "drain", "edge") if story.players else ("dealt", "taken", "drain", "edge", "luck")


def cells(totals: Totals, names: tuple[str, ...]) -> list[str]:
    return [f"{totals.luck:+z.1f}" if name == "luck" else str(getattr(totals, name)) for name in names]


def as_text(story: Chronicle) -> Iterator[str]:
    for chapter in story.chapters:
        yield f"== {chapter.name} =="
        for number, run in chapter.rounds():
            if number:
                yield f"-- {round_title(number)} --"
            for told in run:
                label = "" if story.players else f"{told.entry.number:>4}  "
                yield f"{label}{told.text}" + ("" if told.stands else f" {CORRECTED}")
        yield ""


def _literal(text: str) -> str:
    """Escape whatever Markdown, or a chat that reads it, would act on."""
    text = re.sub(r"([\\`*_\[\]|~#$@]|^[-+=]|(?<=:)/|(?<=www)\.)", r"\\\1", text)
    text = re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def as_markdown(story: Chronicle) -> Iterator[str]:
    yield f"# {_literal(story.title)}"
    for chapter in story.chapters:
        yield f"\n## {_literal(chapter.name)}"
        for number, run in chapter.rounds():
            yield f"\n### {round_title(number)}\n" if number else ""
            for told in run:
                yield (
                    f"- {_literal(told.text)}" if told.stands else f"- ~~{_literal(told.text)}~~ {CORRECTED}"
                )
        if chapter.totals:
            names = columns(story)
            yield f"\n| Combatant | {' | '.join(name.capitalize() for name in names)} |"
            yield "|---|" + "--:|" * len(names)
            yield from (
                f"| {_literal(each.name)} | {' | '.join(cells(each, names))} |" for each in chapter.totals
            )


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
    fields = {"round": entry.round, "time": date(entry.clock), "at": at, "text": told.text, "events": events}
    if players:
        return fields
    return {
        "number": entry.number,
        "command": entry.line,
        "stands": told.stands,
        **fields,
        "rolls": state_json.rolls(entry),
    }


def as_json(story: Chronicle) -> Iterator[str]:
    fights = [
        {
            "name": chapter.name,
            "entries": [_entry(told, players=bool(story.players)) for told in chapter.told],
            "totals": {
                each.name: {name: round(getattr(each, name), 1) for name in columns(story)}
                for each in chapter.totals
            },
        }
        for chapter in story.chapters
    ]
    yield json.dumps({"campaign": story.title, "fights": fights}, ensure_ascii=False)
