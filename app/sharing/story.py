"""The latest of the players' story, in the parts that the page colours."""

from itertools import islice

from app.campaign.entry import Entry
from app.campaign.history import History
from app.reports import telling
from app.reports.players import Showing
from app.sharing import limits
from rules.state.events import Kind
from rules.state.state import State

Told = list[dict[str, object]]

# After one of these, what was told before may have to be told otherwise.
_REACHING_BACK = (Kind.SET, Kind.HIDDEN, Kind.REVEALED, Kind.RETRACTED)


def _told(entry: Entry) -> Told:
    return [
        {"tone": phrase.tone, "parts": [[part.text, part.side or part.tag] for part in phrase.parts]}
        for phrase in telling.phrases(entry)
    ]


class Story:
    """Most commands only add to it, so only they are read."""

    def __init__(self) -> None:
        self._newest_first: list[Told] = []
        self._as_of: tuple[Entry, State] | None = None

    def told(self, shown: Showing, history: History) -> list[Told]:
        added = self._added(history)
        entries = shown.story(history) if added is None else shown.players.entries(added)
        fresh = islice(filter(None, map(_told, entries)), limits.STORY_ENTRIES)
        self._newest_first = [*fresh, *([] if added is None else self._newest_first)][: limits.STORY_ENTRIES]
        latest = history.latest()
        self._as_of = (latest, history.state) if latest else None
        return self._newest_first

    def _added(self, history: History) -> list[Entry] | None:
        """The entries since the last telling, newest first; or None if it must be told afresh."""
        if self._as_of is None:
            return None
        (last, before), now = self._as_of, history.state
        if (
            not 0 <= history.head - last.number <= limits.STORY_ENTRIES
            or history.entry(last.number) is not last
        ):
            return None
        if now.fights is not before.fights or now.world.fight != before.world.fight:
            return None
        added = [history.entry(number) for number in range(history.head, last.number, -1)]
        plain = all(entry.base == entry.number - 1 and not entry.has(*_REACHING_BACK) for entry in added)
        return added if plain else None
