"""The part of the history that an export asks for, in chapters, in the order played."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from app.campaign.entry import Entry
from app.campaign.figures import Tally, tallies
from app.campaign.history import History
from app.reports.outcome import Outcome, outcome
from app.reports.players import Players
from app.reports.totals import Totals, added_up, stored_tallies
from rules.naming import fold, pick
from rules.sheets.values import Side
from rules.state.events import Kind, Role
from rules.state.fight import CAMP

_SETTING_OUT = frozenset(
    {
        *(Kind.FIGHT_OPENED, Kind.FIGHT_RESUMED, Kind.FIGHT_RENAMED, Kind.JOINED, Kind.LEFT, Kind.HIDDEN),
        *(
            Kind.REVEALED,
            Kind.SET,
            Kind.REFRESHED,
            Kind.OVERRULED,
            Kind.RULES_CHANGED,
            Kind.NOTE,
            Kind.REMARK,
        ),
        *(Kind.BOARDED, Kind.TOOK_HELM, Kind.UNBOARDED, Kind.TOOK_OFF, Kind.LANDED, Kind.POSITION),
        *(Kind.GAINED, Kind.LOST, Kind.WIELDED, Kind.AMENDED, Kind.REWOUND),
    }
)


class Selection(NamedTuple):
    players: bool = False
    fight: str | None = None
    since: float = 0
    brief: bool = False


class Told(NamedTuple):
    entry: Entry
    stands: bool
    source: int  # The stored entry that it tells of. The players are never shown this.


@dataclass
class Chapter:
    """One sitting of a fight, or one spell between fights."""

    fight: int
    name: str
    set_up: list[Told] = field(default_factory=list)
    played: list[Told] = field(default_factory=list)
    continued: bool = False
    # These cover the whole fight, and belong to its last chapter.
    outcome: Outcome | None = None
    totals: list[Totals] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"{self.name}, continued" if self.continued else self.name

    @property
    def told(self) -> list[Told]:
        return [*self.set_up, *self.played]


@dataclass
class Chronicle:
    title: str
    history: History
    players: Players | None
    brief: bool
    chapters: list[Chapter]
    cast: dict[int, dict[int, Role]]  # For each fight, all who are named in it, by their newest names.

    @property
    def dates(self) -> str:
        moments = [told.entry.at for chapter in self.chapters for told in chapter.played or chapter.set_up]
        days = [datetime.fromtimestamp(at) for at in (min(moments), max(moments))] if moments else []
        return " to ".join(dict.fromkeys(f"{day.day} {day:%B %Y}" for day in days))

    @property
    def columns(self) -> tuple[str, ...]:
        """What the party dealt, and how it rolled against the foes, would tell of the foes' numbers."""
        return ("taken", "drain", "edge") if self.players else ("dealt", "taken", "drain", "edge", "luck")

    def cells(self, totals: Totals) -> list[str]:
        return [
            f"{totals.luck:+z.1f}" if name == "luck" else str(getattr(totals, name)) for name in self.columns
        ]


def _chosen_fights(history: History, name: str | None, players: Players | None) -> set[int]:
    fights = [fight for fight in history.state.fights.values() if not fight.deleted]
    fights = [fight for fight in fights if not players or players.knows(fight.id)]
    chosen = name and pick("fight", name, (fight.name for fight in fights))
    return {fight.id for fight in fights if not chosen or fold(fight.name) == fold(chosen)}


def _read(
    history: History, fights: set[int], players: Players | None, progress: Callable[[int], None]
) -> list[Told]:
    """The game master's copy marks what was later corrected. The players' copy leaves it out."""

    def stored() -> Iterator[tuple[Entry, bool]]:
        for done, (entry, stands) in enumerate(
            history.with_standing(min(fights) if len(fights) == 1 else None)
        ):
            progress(done)
            if entry.fight in fights:
                yield entry, stands

    if players:
        standing = (entry for entry, stands in stored() if stands)
        found = [Told(entry, True, source) for source, entry in players.sourced(standing)]
    else:
        found = [Told(entry, stands, entry.number) for entry, stands in stored()]
    return found[::-1]


def _is_set_up(entry: Entry) -> bool:
    if entry.fight == CAMP or entry.round:
        return False
    kinds = {event.kind for event in entry.events}
    if Kind.JOINED in kinds:
        kinds.discard(Kind.SAID)  # An encounter brings its narration with it.
    return kinds <= _SETTING_OUT


def _chapters(history: History, everything: Iterable[Told]) -> list[Chapter]:
    """A fight stands where it was played, however long before that it was set out."""
    chapters: list[Chapter] = []
    waiting: dict[int, list[Told]] = {}
    begun: set[int] = set()
    for told in everything:
        fight = history.state.fights[told.entry.fight]
        is_open = bool(chapters) and chapters[-1].fight == fight.id
        if _is_set_up(told.entry):
            (chapters[-1].set_up if is_open else waiting.setdefault(fight.id, [])).append(told)
            continue
        if not is_open:
            chapters.append(
                Chapter(fight.id, fight.name, waiting.pop(fight.id, []), continued=fight.id in begun)
            )
        chapters[-1].played.append(told)
        if told.entry.round:
            begun.add(fight.id)
    unplayed = (Chapter(fight, history.state.fights[fight].name, told) for fight, told in waiting.items())
    return [*chapters, *unplayed]


def _sum_up(history: History, players: Players | None, chapters: list[Chapter]) -> None:
    standing = [told for chapter in chapters for told in chapter.told if told.stands]
    if players:  # Theirs hold only what they were told.
        standing.sort(key=lambda told: told.source)
        everything = [tally for told in standing for tally in tallies(told.entry)]
    else:
        everything = stored_tallies(history, [told.source for told in standing])
    of_fight: dict[int, list[Tally]] = {}
    for tally in everything:
        of_fight.setdefault(tally.fight, []).append(tally)
    for fight, last in {chapter.fight: chapter for chapter in chapters if chapter.fight != CAMP}.items():
        rows = added_up(history.state.rules, of_fight.get(fight, []))
        last.outcome = outcome(history, fight, rows, players)
        last.totals = [each for each in rows if not players or each.side is Side.PARTY]


def chronicle(
    history: History, selection: Selection, progress: Callable[[int], None] = lambda _: None
) -> Chronicle:
    players = Players(history.state) if selection.players else None
    everything = _read(history, _chosen_fights(history, selection.fight, players), players, progress)
    cast: dict[int, dict[int, Role]] = {}
    for told in everything:
        if told.stands:
            cast.setdefault(told.entry.fight, {}).update(told.entry.roles)
    chapters = _chapters(history, (told for told in everything if told.entry.at >= selection.since))
    _sum_up(history, players, chapters)
    return Chronicle(history.file.path.stem, history, players, selection.brief, chapters, cast)
