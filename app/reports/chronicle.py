"""The part of the history that an export asks for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from app.campaign.entry import Entry
from app.campaign.history import History
from app.reports import review
from app.reports.players import Players
from app.reports.sentences import sentence
from rules.naming import fold, pick
from rules.sheets.values import Side
from rules.state.events import Kind


class Selection(NamedTuple):
    players: bool = False
    fight: str | None = None
    since: float = 0
    brief: bool = False


class Told(NamedTuple):
    entry: Entry
    text: str
    stands: bool


@dataclass
class Chapter:
    """One fight, with every sitting of it."""

    fight: int
    name: str
    told: list[Told] = field(default_factory=list)
    totals: list[review.Totals] = field(default_factory=list)

    def rounds(self) -> list[tuple[int, list[Told]]]:
        runs = groupby(self.told, lambda told: told.entry.round)
        return [(number, [told for told in run if told.text]) for number, run in runs]


@dataclass
class Chronicle:
    title: str
    history: History
    players: Players | None
    chapters: list[Chapter]

    def series(self, chapter: Chapter) -> list[review.Series]:
        return review.series(self.history, chapter.fight, self.players)


def _chosen_fights(history: History, name: str | None) -> set[int]:
    fights = history.state.fights.values()
    chosen = name and pick("fight", name, (fight.name for fight in fights))
    return {fight.id for fight in fights if not chosen or fold(fight.name) == fold(chosen)}


def chronicle(
    history: History, selection: Selection, progress: Callable[[int], None] = lambda _: None
) -> Chronicle:
    """The game master's copy marks what was later corrected. The players' copy leaves it out."""
    players = Players(history.state) if selection.players else None
    fights = _chosen_fights(history, selection.fight)
    kept: list[Told] = []
    for done, (whole, stands) in enumerate(history.with_standing(min(fights) if len(fights) == 1 else None)):
        progress(done)
        if whole.fight not in fights or whole.at < selection.since or (players and not stands):
            continue
        if entry := players.entry(whole) if players else whole:
            kept.append(Told(entry, "", stands))
    chapters: list[Chapter] = []
    latest: dict[int, Chapter] = {}
    for told in reversed(kept):
        fight = history.state.fights[told.entry.fight]
        # Each spell between fights is a chapter of its own, in its place.
        if fight.id not in latest or (not fight.id and chapters[-1].fight):
            chapters.append(Chapter(fight.id, fight.name))
            latest[fight.id] = chapters[-1]
        latest[fight.id].told.append(told)
    for chapter in chapters:
        totals = review.totals(history.state, (told.entry for told in reversed(chapter.told) if told.stands))
        chapter.totals = [
            each for each in totals if chapter.fight and (not players or each.side is Side.PARTY)
        ]
        shown = (
            told
            for told in chapter.told
            if not selection.brief or (told.stands and review.is_highlight(told.entry))
        )
        chapter.told = [told._replace(text=_text(told.entry)) for told in shown]
    return Chronicle(history.file.path.stem, history, players, [each for each in chapters if each.told])


def _text(entry: Entry) -> str:
    """Rounds have headings of their own, so an entry that only moves the turn has no text."""
    events = [event for event in entry.events if event.kind not in (Kind.ROUND, Kind.PASS, Kind.TURN)]
    if len(events) == len(entry.events):
        return sentence(entry)
    return sentence(entry.but(events=events)) if events else ""
