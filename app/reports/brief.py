"""The story cut to fit one chat message: each fight's outcome, and the highlights that there is room for."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from app.reports import writeup
from app.reports.chronicle import Chapter, Chronicle
from app.reports.english import counted
from app.reports.phrase import Phrase, Tone
from rules.state.events import Kind

MOST_CHARACTERS = 2000  # What Discord takes in one message, which is less than the other chats do.
_LONGEST_LINE = 300
_RANKS = {Tone.DEATH: 0, Tone.CRASH: 0, Tone.FALL: 1, Tone.SPEECH: 2, Tone.GLITCH: 3}


class _Line(NamedTuple):
    text: str
    rank: int  # The highest go first when room runs out. An outcome is below all highlights.


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else f"{text[: _LONGEST_LINE - 1]}…"


def _rank(phrase: Phrase) -> int | None:
    return _RANKS.get(phrase.tone, 3 if phrase.kind is Kind.EDGE else None)


def _highlights(chapter: Chapter) -> Iterator[tuple[str, int]]:
    """Each keeps the deed that led to it, and drops the rest."""
    for number, passages in writeup.highlights(chapter):
        for passage in passages:
            first, *rest = passage.phrases
            kept = [
                first,
                *(phrase for phrase in rest if _rank(phrase) is not None or first.kind is Kind.EDGE),
            ]
            text = " ".join(phrase.text for phrase in kept)
            ranks = (rank for rank in map(_rank, kept) if rank is not None)
            yield f"Round {number}: {text}" if number else text, min(ranks, default=3)


def _lines(chapter: Chapter, literal: Callable[[str], str], bold: str) -> list[_Line]:
    lines = [_Line(f"- {literal(_cut(text))}", rank) for text, rank in _highlights(chapter)]
    if not lines and not (chapter.outcome and chapter.played):
        return []
    told = [chapter.outcome.headline, *chapter.outcome.lines] if chapter.outcome else []
    heading = f"{bold}{literal(chapter.title)}{bold}"
    outcome = literal(" ".join(map(_cut, told))[: MOST_CHARACTERS // 4])
    return [_Line("", -1), _Line(f"{heading}: {outcome}" if told else heading, -1), *lines]


def _size(lines: list[_Line]) -> int:
    """As chats count, in UTF-16 units, with each line's end."""
    return sum(len(line.text.encode("utf-16-le")) // 2 + 1 for line in lines)


def brief(story: Chronicle, literal: Callable[[str], str] = str, bold: str = "") -> Iterator[str]:
    """`literal` escapes text for the format, and `bold` is what it puts around a heading."""
    room = MOST_CHARACTERS - len("(999999 earlier parts left out)\n\n")
    parts: list[list[_Line]] = []
    for place, chapter in reversed(list(enumerate(story.chapters, 1))):
        lines = _lines(chapter, literal, bold)
        if parts and _size(lines[:2]) > room:
            yield from (f"({counted(place, 'earlier part')} left out)", "")
            break
        if lines:
            parts.insert(0, lines)
            room -= _size(lines[:2])
    lines = [line for part in parts for line in part]
    kept = {place for place, line in enumerate(lines) if line.rank < 0}
    for place in sorted(set(range(len(lines))) - kept, key=lambda place: (lines[place].rank, -place)):
        if (size := _size([lines[place]])) <= room:
            kept.add(place)
            room -= size
    yield from [lines[place].text for place in sorted(kept)][1:]
