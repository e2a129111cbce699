"""What a reader shows: the recap, an entry's dice, and a fight's charts and totals."""

from collections.abc import Iterator, Mapping, Sequence

from app.campaign.entry import Entry
from app.drawing.text import SIDE_INKS, Ink, Line, Span, clipped, fit_name, line
from app.panes.bars import share_ink, spark
from app.reports import dice
from app.reports.review import Series, Totals
from app.reports.sentences import phrases
from rules import limits

_NAME = 16


def sections(headed: Mapping[str, Sequence[str]], width: int, most: int = limits.LINE) -> Iterator[Line]:
    """Each text takes at most `most` lines."""
    for heading, texts in headed.items():
        yield line(heading, Ink.ACCENT)
        for text in texts:
            for place, each in enumerate(clipped(text, width - 4, most)):
                yield line(f"{'    ' if place else '  '}{each.plain}")


def one_screen(headed: Mapping[str, Sequence[str]], width: int, height: int) -> list[Line]:
    """Short of room, each text is cut shorter, and then each section keeps only its first few."""
    for most, kept in ((4, None), (2, None), (1, None), (1, 3), (1, 2)):
        lines = list(sections({heading: texts[:kept] for heading, texts in headed.items()}, width, most))
        if len(lines) <= height:
            break
    return lines


def entry_text(entry: Entry, width: int) -> Iterator[Line]:
    headed = {"Command": [entry.line], "What happened": phrases(entry), "Dice": list(dice.roll_lines(entry))}
    return sections({heading: lines for heading, lines in headed.items() if lines}, width)


def _totals(totals: list[Totals]) -> Iterator[Line]:
    yield line(
        f"{'Totals':<{_NAME}}"
        + "".join(f"{name:>8}" for name in ("Dealt", "Taken", "Drain", "Edge", "Rolls", "Luck")),
        Ink.ACCENT,
    )
    for each in totals:
        counts = "".join(
            f"{count:>8}" for count in (each.dealt, each.taken, each.drain, each.edge, each.rolls)
        )
        luck = (
            f"{each.luck:>+z8.1f}",
            Ink.GOOD if each.luck >= 1 else Ink.HOT if each.luck <= -1 else Ink.PLAIN,
        )
        yield Line(((fit_name(each.name, _NAME), SIDE_INKS[each.side]), (counts, Ink.PLAIN), luck))
    yield line("Damage is in boxes. Luck is hits over what the odds expect.", Ink.FAINT)


def _point(value: int | None, most: int, *, harm: bool) -> Span:
    if value is None:
        return (" " * 4, Ink.PLAIN)
    return (f" {spark(value / most)}{value:<2}"[:4], share_ink(value / most) if harm else Ink.COOL)


def charts(totals: list[Totals], series: list[Series], top: int, width: int) -> Iterator[Line]:
    yield from _totals(totals)
    last = max((number for each in series for number in each.damage), default=0)
    per_line = max(1, (width - _NAME) // 4)
    for title, harm in (("Position", False), ("Damage", True)):
        drawn = [each for each in series if harm or each.positions]
        for first in range(1, last + 1, per_line) if drawn else ():
            rounds = range(first, min(last + 1, first + per_line))
            yield Line()
            yield line(
                f"{title + ', round':<{_NAME}}"
                + "".join(f" {'now' if n == last else n:<3}"[:4] for n in rounds),
                Ink.ACCENT,
            )
            for each in drawn:
                values, most = (each.damage, each.most) if harm else (each.positions, top)
                points = (_point(values.get(number), most, harm=harm) for number in rounds)
                yield Line(((fit_name(each.name, _NAME), SIDE_INKS[each.side]), *points))
