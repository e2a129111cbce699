"""An entry as coloured lines: names by their side, the means, and the result by how it went."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from app.campaign.entry import Entry
from app.drawing.text import SIDE_INKS, Ink, Line, Span, fit, width_of, wrap_spans
from app.reports.phrase import Part, Phrase, Tag, Tone
from app.reports.telling import phrases
from rules.state.events import Kind

_MOST_LINES, _MOST_PROSE = 4, 12
_PROSE = (Tone.SPEECH, Tone.NOTE)
_RESULT_INKS = {
    Tone.MISS: Ink.FAINT,
    Tone.HARM: Ink.HOT,
    Tone.HEAL: Ink.GOOD,
    Tone.GLITCH: Ink.GLITCH,
    Tone.DANGER: Ink.WARM,
    Tone.FALL: Ink.HOT,
    Tone.CRASH: Ink.ALARM,
    Tone.DEATH: Ink.ALARM,
    Tone.SPEECH: Ink.ACCENT,
    Tone.NOTE: Ink.COOL,
}
_QUIET = (Tone.MISS, Tone.ROUTINE, Tone.CORRECTION, Tone.NOTE)
# The gravest first. They tell these apart where there is no colour.
SIGNS = {
    Tone.DEATH: ("†", Ink.ALARM),
    Tone.CRASH: ("!", Ink.ALARM),
    Tone.FALL: ("↓", Ink.HOT),
    Tone.GLITCH: ("~", Ink.GLITCH),
}
_NO_SIGN = (" ", Ink.PLAIN)


def _ink(part: Part, tone: Tone) -> Ink:
    if part.side:
        return SIDE_INKS[part.side]
    if part.tag is Tag.RESULT:
        return _RESULT_INKS.get(tone, Ink.STRONG)
    if tone in _QUIET:
        return Ink.FAINT
    return Ink.COOL if part.tag is Tag.ACTION else Ink.PLAIN


def inked(told: Iterable[Phrase]) -> list[Span]:
    spans: list[Span] = []
    for phrase in told:
        if spans:
            spans.append((" ", spans[-1][1]))
        spans += [(part.text, _ink(part, phrase.tone)) for part in phrase.parts]
    return spans


def _sign(told: Sequence[Phrase]) -> Span:
    tones = {phrase.tone for phrase in told}
    return next((sign for tone, sign in SIGNS.items() if tone in tones), _NO_SIGN)


def _divider(title: str, width: int, ink: Ink) -> tuple[Span, ...]:
    title = fit(f" {title}", max(1, width - 3)).rstrip() + " "
    return (("──", Ink.FRAME), (title, ink), ("─" * (width - 2 - width_of(title)), Ink.FRAME))


def _paragraph(phrase: Phrase) -> object:
    """Phrases that agree in this run on. Each piece of narration and each note stands alone."""
    return phrase if phrase.tone in _PROSE else phrase.kind is Kind.ROUND


def _rows(entry: Entry, width: int, verdict: str) -> Iterator[tuple[Span, ...]]:
    """Each starts with its sign. A new round is a divider, in its place among the phrases."""
    told = [phrase for phrase in phrases(entry) if phrase.tone is not Tone.ROUTINE]
    if not told:
        told = [Phrase((Part(entry.line),), Tone.PLAIN, Kind.REMARK)]
    for _, grouped in groupby(told, _paragraph):
        run = list(grouped)
        if run[0].kind is Kind.ROUND:
            title = verdict + run[-1].text.removesuffix(".")
            yield _divider(title, width, Ink.STRUCK if verdict else Ink.STRONG)
            continue
        spans, sign = inked(run), _sign(run)
        if verdict:
            spans, sign = [(verdict, Ink.FAINT), (Line(tuple(spans)).plain, Ink.STRUCK)], _NO_SIGN
        for each in wrap_spans(spans, width - 2, _MOST_PROSE if run[0].tone in _PROSE else _MOST_LINES):
            yield (sign, (" ", Ink.PLAIN), *each)
            sign = _NO_SIGN


def entry_lines(entry: Entry, width: int, label: str, verdict: str = "") -> list[Line]:
    """`label` stands in the margin. With a `verdict`, such as "(retracted) ", the entry is struck out."""
    rows = _rows(entry, max(10, width - len(label)), verdict)
    return [
        Line(((" " * len(label) if place else label, Ink.FAINT), *spans), entry.number)
        for place, spans in enumerate(rows)
    ]
