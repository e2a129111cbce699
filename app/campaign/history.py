"""A campaign's one line of history: its entries, its head, and the state at any entry."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from app.campaign import records
from app.campaign.entry import Entry
from app.campaign.file import CampaignFile, EntryRow, FileFault, Head
from rules.refusal import Refusal
from rules.sheets.house import Rules
from rules.state.events import Kind
from rules.state.state import State, new_campaign

_KEPT_ENTRIES = 400
_PAGE = 50


class History:
    state: State
    head: int
    last: int  # Past the head while there is something to redo.
    revision: int
    touched: int

    def __init__(self, path: Path, new_rules: Callable[[], Rules] | None = None) -> None:
        """With `new_rules`, a missing campaign is created. Without, the file is only viewed."""
        self.file = CampaignFile(path, viewing=new_rules is None)
        self.batching = False
        self._entries: dict[int, Entry] = {}
        try:
            if self.file.is_blank:
                if new_rules is None:
                    raise FileFault(f"{path} is empty")
                self.file.create(records.changes(None, new_campaign(new_rules())))
            self.reload()
        except BaseException:
            self.file.close()
            raise

    def close(self) -> None:
        self.file.close()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except FileFault:
            raise
        except (ValueError, LookupError, TypeError) as fault:
            raise self.file.damaged() from fault

    def reload(self) -> None:
        with self.file.snapshot(), self._reading():
            mark, self.last = self.file.mark(), self.file.last_entry()
            self.state = records.restored(None, self.file.live_records(mark.head))
            if mark.head > self.last or self.state.world.fight not in self.state.fights:
                raise self.file.damaged()
        self.head, self.revision, self.touched = mark
        self._entries.clear()
        self._saved = (self.state, self.last, mark)
        self._visited = (self.head, self.state)

    def catch_up(self) -> bool:
        """Follow another writer, and say whether anything changed."""
        changed = self.file.mark().revision != self.revision
        if changed:
            self.reload()
        return changed

    def follow(self) -> bool:
        """As `catch_up`, and also take up a file that has been put in this one's place."""
        if not self.file.is_replaced:
            return self.catch_up()
        old, self.file = self.file, CampaignFile(self.file.path, viewing=self.file.viewing)
        old.close()
        self.reload()
        return True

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
                self._keep(Entry.model_validate_json(self.file.bodies(number, number)[0]))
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
            with self._reading():
                page = [Entry.model_validate_json(body) for body in self.file.bodies(high - _PAGE + 1, high)]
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

    def append(self, entry: Entry, state: State) -> None:
        """A new entry drops whatever was undone."""
        begins = entry.round if entry.has(Kind.ROUND) else None
        jump = None if entry.base == self.head else entry.base
        body = entry.model_dump_json(exclude_defaults=True)
        row = EntryRow(
            entry.number,
            entry.fight,
            begins,
            jump,
            entry.is_quiet,
            entry.has(Kind.NOTE, Kind.SAID),
            entry.line,
            body,
        )
        bodies = records.changes(self.state, state)
        with self._writing():
            if self.last > self.head:
                self.file.drop_after(self.head)
                self._entries = {
                    number: each for number, each in self._entries.items() if number <= self.head
                }
            self.file.append(row, bodies)
            self._keep(entry)
            self.state, self.head, self.last = state, entry.number, entry.number

    def step(self, steps: int) -> Entry:
        """Undo with -1 or redo with 1, and return the entry in question."""
        head = self.head + steps
        if not 0 <= head <= self.last:
            raise Refusal(f"there is nothing to {'undo' if steps < 0 else 'redo'}")
        with self._writing():
            entry = self.entry(max(head, self.head))
            bodies = self.file.records_at(head, self.head)
            self.file.move_head(bodies)
            with self._reading():
                self.state, self.head = records.restored(self.state, bodies), head
        return entry

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._all_or_nothing():
            if not self.file.writing:
                self.file.begin(self.revision)
            yield
            self.revision, self._visited = self.revision + 1, (self.head, self.state)
        if not self.batching:
            self.commit()

    def commit(self) -> None:
        if self.file.writing:
            mark = Head(self.head, self.revision, int(time.time()))
            with self._all_or_nothing():
                self.file.commit(mark)
            self.touched, self._saved = mark.touched, (self.state, self.last, mark)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.abandon()
            raise

    def abandon(self) -> None:
        """Drop what is not committed, so that memory holds only what the file does."""
        self.state, self.last, (self.head, self.revision, self.touched) = self._saved
        self._visited = (self.head, self.state)
        self._entries.clear()
        self.file.roll_back()
