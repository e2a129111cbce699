"""A chronicle as one self-contained HTML page. It is whole as it stands; its script only adds the replay."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from html import escape
from importlib import resources

from app.campaign.entry import Entry
from app.reports import dice, frames, writeup
from app.reports.beats import SPOKEN
from app.reports.chronicle import Chapter, Chronicle
from app.reports.exports import in_full
from app.reports.page_charts import charts
from app.reports.phrase import Part, Phrase, Tag
from app.reports.telling import phrases
from app.reports.writeup import Passage, Rounds
from rules.state.events import Kind

_MOST_FRAMES = 500  # In a longer fight, the slider moves several lines at a step.
_ROOMY_LANES = 4  # More than this are narrow, with their names on end.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
_CONTROLS = (
    '<div class="controls" hidden><button class="back" aria-label="Step back">◀</button>'
    '<button class="play">Play</button><button class="on" aria-label="Step on">▶</button>'
    '<input type="range" min="0" max="{last}" value="{last}" aria-label="Moment of the fight"></div>'
    '<p class="now" aria-live="polite" hidden></p>'
)


def _asset(name: str) -> str:
    return resources.files("app.reports").joinpath(name).read_text(encoding="utf-8")


def _part(part: Part) -> str:
    text = escape(part.text)
    if part.side:
        return f'<b class="{part.side}">{text}</b>'
    return {Tag.ACTION: f"<i>{text}</i>", Tag.RESULT: f"<strong>{text}</strong>"}.get(part.tag, text)


def _phrases(told: Iterable[Phrase]) -> str:
    return " ".join(f'<span class="{each.tone}">{"".join(map(_part, each.parts))}</span>' for each in told)


def _passage(passage: Passage, frame: int | None) -> str:
    rolled = [told.entry for told in passage.sources if told.entry.rolls]
    workings = [line for entry in rolled for line in (in_full(entry), *dice.roll_lines(entry))]
    details = f"<details><summary>dice</summary><pre>{escape(chr(10).join(workings))}</pre></details>"
    at = "" if frame is None else f' data-frame="{frame}"'
    return f"<li{at}><p>{_phrases(passage.phrases)}</p>{details if workings else ''}</li>"


def _story(rounds: Rounds, sources: list[int]) -> Iterator[str]:
    yield '<div class="story">'
    for number, passages in rounds:
        yield f"<div><h3>Round {number}</h3><ul>" if number else "<div><ul>"
        for passage in passages:
            frame = _frame_of(passage, sources) if sources and number else None
            yield _passage(passage, frame)
        yield "</ul></div>"
    yield "</div>"


def _frame_of(passage: Passage, sources: list[int]) -> int:
    return min(len(sources) - 1, bisect_left(sources, passage.sources[-1].source))


def _sources(chapter: Chapter, rounds: Rounds) -> list[int]:
    """The entries after which the replay has a frame: the first of the sitting, and each passage's last."""
    start = next((told.source for told in chapter.played if told.entry.round and told.stands), None)
    ends = sorted({each.sources[-1].source for number, passages in rounds if number for each in passages})
    if start is None or not ends:
        return []
    return sorted({start, *ends[:: -(len(ends) // _MOST_FRAMES + 1)]})


def _variables(stance: frames.Stance) -> str:
    height = "" if stance.position is None else f"--at:{stance.position};"
    return (
        f'style="{height}--physical:{stance.physical};--stun:{stance.stun}" data-standing="{stance.standing}"'
    )


def _sky(replay: frames.Replay, top: int) -> Iterator[str]:
    flyers = {
        who for changes in replay.changes for who, stance in changes.items() if stance.position is not None
    }
    if not flyers:
        return
    crowded = " crowded" if len(flyers) > _ROOMY_LANES else ""
    yield f'<div class="sky{crowded}" style="--top:{top}"><ol aria-hidden="true">'
    yield "".join(f"<li>{rung}" for rung in range(top, -1, -1)) + '</ol><div class="lanes">'
    for place, (who, role) in enumerate(replay.cast.items()):
        if who in flyers:
            stance = replay.last[who]
            height = "" if stance.position is None else stance.position
            yield (
                f'<div class="lane {role.side}" data-who="{place}" {_variables(stance)}>'
                f'<span class="token">{height}</span><b>{escape(role.name)}</b></div>'
            )
    yield "</div></div>"


def _stage(replay: frames.Replay, top: int) -> Iterator[str]:
    # A row is known by its place, as an id would count those whom the players never saw.
    places = {who: place for place, who in enumerate(replay.cast)}
    changes = [sorted((places[who], *stance) for who, stance in each.items()) for each in replay.changes]
    yield f'<div class="stage" data-frames="{escape(json.dumps(changes, separators=(",", ":")))}">'
    yield from _sky(replay, top)
    yield '<ul class="tracks">'
    for who, role in replay.cast.items():
        stance = replay.last[who]
        yield (
            f'<li class="{role.side}" data-who="{places[who]}" {_variables(stance)}>'
            f"<b>{escape(role.name)}</b>"
            f'<span class="label">{escape(stance.label)}</span><span class="bar"></span></li>'
        )
    yield f"</ul>{_CONTROLS.format(last=len(changes) - 1)}</div>"


def _crashes(rounds: Rounds, sources: list[int]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for passage in (each for number, passages in rounds if number for each in passages):
        for event in passage.events:
            if event.kind is Kind.CRASHED and event.who is not None:
                found.setdefault(event.who, []).append(_frame_of(passage, sources))
    return found


def _totals(story: Chronicle, chapter: Chapter) -> Iterator[str]:
    if rows := [each for each in chapter.totals if each.did_anything]:
        yield "<h3>Totals</h3><table><tr><th>Combatant"
        yield "".join(f"<th>{name.capitalize()}" for name in story.columns)
        for each in rows:
            cells = "".join(f"<td>{cell}" for cell in story.cells(each))
            yield f'<tr><th class="{each.side}">{escape(each.name)}{cells}'
        yield "</table>"


def _set_up_step(entry: Entry) -> str:
    """Its notes and narration are in the story."""
    return " ".join(phrase.text for phrase in phrases(entry) if phrase.kind not in SPOKEN)


def _heading(chapter: Chapter) -> Iterator[str]:
    yield f"<h2>{escape(chapter.title)}</h2>"
    if outcome := chapter.outcome:
        yield f'<div class="outcome {outcome.winner or "open"}"><p><strong>{outcome.headline}</strong></p>'
        yield "".join(f"<p>{escape(line)}</p>" for line in outcome.lines) + "</div>"
    if steps := [step for told in chapter.set_up if told.stands and (step := _set_up_step(told.entry))]:
        line_up = writeup.line_up(chapter) or "Set-up"
        yield f'<details class="set-up"><summary>{escape(line_up)}</summary><ul>'
        yield "".join(f"<li>{escape(step)}</li>" for step in steps) + "</ul></details>"


def _chapter(story: Chronicle, chapter: Chapter, rounds: Rounds) -> Iterator[str]:
    yield from _heading(chapter)
    sources, top = _sources(chapter, rounds), story.history.state.rules.air.top
    if not sources:
        yield from _story(rounds, sources)
        yield from _totals(story, chapter)
        return
    replay = frames.replay(story, chapter.fight, sources)
    yield '<div class="replay">'
    yield from _stage(replay, top)
    yield from _story(rounds, sources)
    yield "</div>"
    yield from _totals(story, chapter)
    yield from charts(replay, top, _crashes(rounds, sources))


def _contents(chapters: list[Chapter]) -> Iterator[str]:
    links = [
        f'<a href="#part-{place}">{escape(chapter.name)} <small>{chapter.outcome.headline}</small></a>'
        for place, chapter in enumerate(chapters)
        if chapter.outcome
    ]
    if len(links) > 1:
        yield f"<nav>{''.join(links)}</nav>"


def as_html(story: Chronicle) -> Iterator[str]:
    title = escape(story.title)
    yield '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield f"<title>{title}</title><style>{_asset('page.css')}</style></head>"
    yield f"<body><header><h1>{title}</h1><p>{story.dates}</p></header>"
    parts = [
        (
            chapter,
            writeup.highlights(chapter) if story.brief else writeup.rounds(chapter, in_strict_order=True),
        )
        for chapter in story.chapters
    ]
    parts = [(chapter, rounds) for chapter, rounds in parts if rounds or chapter.outcome]
    yield from _contents([chapter for chapter, _ in parts])
    for place, (chapter, rounds) in enumerate(parts):
        yield f'<section id="part-{place}">'
        yield from _chapter(story, chapter, rounds)
        yield "</section>"
    yield f"<script>{_asset('page.js')}</script></body></html>"
