"""What a reader shows: the recap, and an entry's dice."""

from collections.abc import Iterator, Mapping, Sequence

from app.campaign.entry import Entry
from app.drawing.text import Ink, Line, clipped, line
from app.reports import dice
from app.reports.sentences import phrases
from rules import limits


def sections(headed: Mapping[str, Sequence[str]], width: int, most: int = limits.LINE) -> Iterator[Line]:
    """Each text takes at most `most` lines."""
    for heading, texts in headed.items():
        yield line(heading, Ink.ACCENT)
        for text in texts:
            for place, each in enumerate(clipped(text, width - 4, most)):
                yield line(f"{'    ' if place else '  '}{each.plain}")


def entry_text(entry: Entry, width: int) -> Iterator[Line]:
    headed = {"Command": [entry.line], "What happened": phrases(entry), "Dice": list(dice.roll_lines(entry))}
    return sections({heading: lines for heading, lines in headed.items() if lines}, width)
