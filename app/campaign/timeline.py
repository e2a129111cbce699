"""Reading a campaign's present line of play: its entries, and the state at any of them."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.campaign import records
from app.campaign.entry import Entry
from app.campaign.faults import Damaged, FileFault
from app.campaign.file import CampaignFile, Head
from rules.state.state import State

_KEPT_ENTRIES = 400
_PAGE = 50


class Timeline:
    file: CampaignFile
    state: State
    head: int
    last: int  # Past the head while there is something to redo.
    _entries: dict[int, Entry]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except FileFault:
            raise
        except (ValueError, LookupError, TypeError) as fault:
            raise Damaged(self.file.path) from fault

    def _read(self) -> Head:
        """Take the head and its state from the file."""
        with self.file.snapshot(), self._reading():
            mark, last = self.file.mark(), self.file.last_entry()
            state = records.restored(None, self.file.live_records(mark.head))
            if not 0 <= mark.head <= last or state.world.fight not in state.fights:
                raise Damaged(self.file.path)
        self._stand_at(mark.head, state)
        self.last, self._entries = last, {}
        return mark

    def _stand_at(self, head: int, state: State) -> None:
        self.head, self.state, self._visited = head, state, (head, state)

    def state_at(self, number: int) -> State:
        since, state = min((self.head, self.state), self._visited, key=lambda known: abs(known[0] - number))
        if since != number:
            with self._reading():
                state = records.restored(state, self.file.records_at(number, since))
            self._visited = (number, state)
        return state

    def entry(self, number: int) -> Entry:
        if number not in self._entries:
            with self._reading():
                self._keep(self.file.parsed(self.file.bodies(number, number)[0]))
        return self._entries[number]

    def latest(self) -> Entry | None:
        return self.entry(self.head) if self.head else None

    def _keep(self, entry: Entry) -> None:
        if len(self._entries) >= _KEPT_ENTRIES:
            del self._entries[next(iter(self._entries))]
        self._entries[entry.number] = entry

    def with_standing(self, fight: int | None = None) -> Iterator[tuple[Entry, bool]]:
        """Newest first, each entry and whether it still counts: not amended, retracted or rewound past."""
        first, last = (1, self.head) if fight is None else self.file.span(fight, self.head)
        wanted, retracted = self._in_line_at(last), self.state.world.retracted
        for high in range(last, max(1, first) - 1, -_PAGE):
            page = [self.file.parsed(body) for body in self.file.bodies(high - _PAGE + 1, high)]
            for entry in reversed(page):
                in_line = entry.number == wanted
                wanted = entry.base if in_line else wanted
                if fight in (None, entry.fight):
                    yield entry, in_line and entry.number not in retracted

    def standing(self, fight: int | None = None) -> Iterator[Entry]:
        return (entry for entry, stands in self.with_standing(fight) if stands)

    def _in_line_at(self, number: int) -> int:
        """The newest entry, up to this one, that the present builds on."""
        wanted = self.head
        for jump, base in self.file.jumps(number + 1, self.head):
            if jump <= wanted:
                wanted = base
        return min(wanted, number)

    def stands(self, number: int) -> bool:
        """Whether no later entry has amended this one or rewound past it."""
        return self._in_line_at(number) == number

    def least_since(self, number: int, who: int, field: str) -> int:
        """The lowest that one of a combatant's counts has stood, from that entry to the present."""
        versions = self.file.versions(records.combatant_key(who), number, self.head)
        with self._reading():
            counts = sorted((records.count(body, field), entry) for entry, body in versions)
        return next(count for count, entry in counts if self.stands(entry))

    def recent_lines(self, count: int) -> list[str]:
        return self.file.lines(self.head - count + 1, self.head)

    def latest_fight(self) -> int:
        """The current fight or, between fights, the one that ended last."""
        ended = (fight for fight in self.state.fights.values() if fight.ended_at is not None)
        last = max(ended, key=lambda fight: fight.ended_at or 0, default=self.state.fight)
        return last.id if self.state.between_fights else self.state.fight.id

    def round_start(self, fight: int, round_number: int) -> int | None:
        return self.file.round_start(fight, round_number, self.head)
