"""The story cut to fit one chat message: each fight's outcome, and the highlights that there is room for."""

from collections.abc import Callable, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from app.reports import writeup
from app.reports.beats import DEEDS
from app.reports.chronicle import Chapter, Chronicle
from app.reports.english import counted
from app.reports.phrase import Phrase, Tone
from rules.sheets.values import Side
from rules.state.events import Kind

MOST_CHARACTERS = 2000  # What Discord takes in one message, which is less than the other chats do.
_LONGEST_LINE = 300
_CAUSES = DEEDS | {Kind.CLIMBED, Kind.SUMMONED, Kind.KEY_FAILED, Kind.OVERHEATED, Kind.IGNITED}
_FATES = (Tone.DEATH, Tone.CRASH, Tone.FALL)


class _Rank(IntEnum):
    """The last go first when room runs out."""

    OUTCOME = auto()
    HERO_FALLS = auto()
    NARRATION = auto()
    FOE_FALLS = auto()
    DICE = auto()


class _Line(NamedTuple):
    text: str
    rank: _Rank


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else f"{text[: _LONGEST_LINE - 1]}…"


def _rank(phrase: Phrase) -> _Rank | None:
    if phrase.tone in _FATES:
        of_the_party = any(part.side is Side.PARTY for part in phrase.parts)
        return _Rank.HERO_FALLS if of_the_party else _Rank.FOE_FALLS
    if phrase.tone is Tone.SPEECH:
        return _Rank.NARRATION
    return _Rank.DICE if phrase.tone is Tone.GLITCH or phrase.kind is Kind.EDGE else None


def _gist(phrases: list[Phrase]) -> _Line:
    """Each highlight keeps the deed that led to it. Beside a fall, the dice are no news."""
    ranks = [_rank(phrase) for phrase in phrases]
    best = min(filter(None, ranks), default=_Rank.DICE)
    if best is _Rank.DICE and phrases[0].kind is Kind.EDGE:
        return _Line(" ".join(phrase.text for phrase in phrases), best)
    kept, cause = set(), 0
    for place, (phrase, rank) in enumerate(zip(phrases, ranks, strict=True)):
        if phrase.kind in _CAUSES:
            cause = place
        if rank is best or (rank and rank < _Rank.DICE):
            kept |= {cause, place}
    return _Line(" ".join(phrases[place].text for place in sorted(kept or {0})), best)


def _highlights(chapter: Chapter) -> Iterator[_Line]:
    for number, passages in writeup.highlights(chapter):
        for passage in passages:
            text, rank = _gist(passage.phrases)
            yield _Line(f"Round {number}: {text}" if number else text, rank)


def _lines(chapter: Chapter, literal: Callable[[str], str], bold: str) -> list[_Line]:
    lines = [_Line(f"- {literal(_cut(text))}", rank) for text, rank in _highlights(chapter)]
    if not lines and not (chapter.outcome and chapter.played):
        return []
    told = [chapter.outcome.headline, *chapter.outcome.lines] if chapter.outcome else []
    heading = f"{bold}{literal(chapter.title)}{bold}"
    outcome = literal(" ".join(map(_cut, told))[: MOST_CHARACTERS // 4])
    return [
        _Line("", _Rank.OUTCOME),
        _Line(f"{heading}: {outcome}" if told else heading, _Rank.OUTCOME),
        *lines,
    ]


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
    kept = {place for place, line in enumerate(lines) if line.rank is _Rank.OUTCOME}
    for place in sorted(set(range(len(lines))) - kept, key=lambda place: (lines[place].rank, -place)):
        if (size := _size([lines[place]])) <= room:
            kept.add(place)
            room -= size
    yield from [lines[place].text for place in sorted(kept)][1:]
