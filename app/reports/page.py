"""A chronicle as one self-contained HTML page."""

from collections.abc import Iterator
from html import escape
from importlib import resources

from app.reports import dice
from app.reports.chronicle import Chapter, Chronicle, Told
from app.reports.exports import CORRECTED, cells, columns, round_title
from app.reports.review import Series, is_highlight
from rules.state.events import Kind

_WIDTH, _HEIGHT, _LEFT, _TOP = 200, 60, 24, 8


def _chart(line: Series, values: dict[int, int], top: int, last: int, what: str) -> str:
    def point(number: int) -> tuple[float, float]:
        return (
            _LEFT + _WIDTH * (number - 1) / max(1, last - 1),
            _TOP + _HEIGHT * (1 - min(top, values[number]) / top),
        )

    # The pen lifts over rounds spent off the ladder or out of the fight.
    path = "".join(
        "{}{:.1f} {:.1f}".format("L" if each - 1 in values else "M", *point(each)) for each in values
    )
    dots = "".join(
        '<circle cx="{:.1f}" cy="{:.1f}" r="2.5">'.format(*point(each))
        + f"<title>{'End' if each == last else round_title(each)}: {value}</title></circle>"
        for each, value in values.items()
        if last <= 30
    )
    bottom, right = _TOP + _HEIGHT, _LEFT + _WIDTH
    return (
        f'<figure class="{line.side}"><figcaption>{escape(line.name)}</figcaption>'
        f'<svg viewBox="0 0 {right + 8} {bottom + 18}" role="img" aria-label="{what} by round">'
        f'<path class="grid" d="M{_LEFT} {_TOP}H{right}M{_LEFT} {bottom}H{right}"/>'
        f'<text x="{_LEFT - 6}" y="{_TOP + 4}" text-anchor="end">{top}</text>'
        f'<text x="{_LEFT - 6}" y="{bottom + 3}" text-anchor="end">0</text>'
        f'<text x="{_LEFT}" y="{bottom + 15}">round 1</text>'
        f'<text x="{right}" y="{bottom + 15}" text-anchor="end">end of {last - 1}</text>'
        f'<path class="line" d="{path}"/>{dots}</svg></figure>'
    )


def _charts(story: Chronicle, chapter: Chapter) -> Iterator[str]:
    lines = story.series(chapter)
    last = max((number for line in lines for number in (*line.positions, *line.damage)), default=0)
    top = story.history.state.rules.air.top
    charts = {
        "Position": [_chart(line, line.positions, top, last, "Position") for line in lines if line.positions],
        "Damage, in boxes": [
            _chart(line, line.damage, line.most, last, "Damage") for line in lines if line.damage
        ],
    }
    for title, drawn in charts.items():
        if drawn:
            yield f'<h3>{title}</h3><div class="charts">{"".join(drawn)}</div>'


def _line(told: Told) -> str:
    text = escape(told.text) if told.stands else f"<s>{escape(told.text)}</s> {CORRECTED}"
    if told.entry.rolls:
        rolls = escape("\n".join(dice.roll_lines(told.entry)))
        text = f"<details><summary>{text}</summary><pre>{rolls}</pre></details>"
    kind = "said" if told.entry.has(Kind.SAID) else "highlight" if is_highlight(told.entry) else "plain"
    return f'<li class="{kind}">{text}</li>'


def as_html(story: Chronicle) -> Iterator[str]:
    style = resources.files("app.reports").joinpath("page.css").read_text(encoding="utf-8")
    yield '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    title = escape(story.title)
    yield f"<title>{title}</title><style>{style}</style></head><body><h1>{title}</h1>"
    if len(story.chapters) > 1:
        links = (
            f'<a href="#part-{place}">{escape(each.name)}</a>' for place, each in enumerate(story.chapters)
        )
        yield f"<nav>{' '.join(links)}</nav>"
    for place, chapter in enumerate(story.chapters):
        yield f'<section id="part-{place}"><h2>{escape(chapter.name)}</h2>'
        for number, run in chapter.rounds():
            yield f'<div class="round"><h4>{round_title(number) if number else ""}</h4><ul>'
            yield from map(_line, run)
            yield "</ul></div>"
        if chapter.totals:
            names = columns(story)
            yield "<h3>Totals</h3><table><tr><th>Combatant"
            yield from (f"<th>{name.capitalize()}" for name in names)
            for each in chapter.totals:
                row = "".join(f"<td>{cell}" for cell in cells(each, names))
                yield f'<tr><th class="{each.side}">{escape(each.name)} <small>{each.side}</small>{row}'
            yield "</table>"
            yield from _charts(story, chapter)
        yield "</section>"
    yield "</body></html>"
