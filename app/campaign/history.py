"""Changing a campaign's history: new entries, undo and redo, and abandoned lines."""

from dataclasses import dataclass, field

from app.campaign import lines, records
from app.campaign.entry import Entry
from app.campaign.lines import AbandonedLine, Line
from app.campaign.saving import SavedTimeline, entries_in_words
from rules.refusal import Refusal
from rules.state.events import Kind
from rules.state.state import State


@dataclass
class Bookmark:
    """A moment to return to, and for each entry added since, the line that it set aside."""

    head: int
    added: list[tuple[int, Line | None]] = field(default_factory=list)


class History(SavedTimeline):
    _bookmark: Bookmark | None = None

    def _reload(self) -> None:
        super()._reload()
        self._bookmark = None

    def append(self, entry: Entry, state: State) -> int:
        """Add an entry. Whatever was undone is set aside, and the count of those entries is returned."""
        bodies = records.changes(self.state, state)
        with self._writing():
            undone = self.last - self.head
            line = self._set_aside(self.head, self.head) if undone else None
            self.file.append(entry, bodies)
            self.file.move_head(bodies)
            self._keep(entry)
            self._stand_at(entry.number, state)
            self.last = entry.number
            self._backup_is_due |= entry.has(Kind.FIGHT_ENDED)
        if self._bookmark:
            self._bookmark.added.append((entry.number, line))
        return undone

    def step(self, steps: int) -> Entry:
        """Undo with -1 or redo with 1, and return the entry in question."""
        head = self.head + steps
        if not 0 <= head <= self.last:
            raise Refusal(f"there is nothing to {'undo' if steps < 0 else 'redo'}")
        with self._writing():
            entry = self.entry(max(head, self.head))
            self._move_head(head)
        return entry

    def _move_head(self, head: int) -> None:
        bodies = self.file.records_at(head, self.head)
        self.file.move_head(bodies)
        with self._reading():
            self._stand_at(head, records.restored(self.state, bodies))

    def _set_aside(self, fork: int, head: int) -> Line | None:
        self._entries = {number: entry for number, entry in self._entries.items() if number <= fork}
        return lines.set_aside(self.file, fork, head)

    # Abandoned lines

    def abandoned(self) -> list[AbandonedLine]:
        with self._reading():
            return lines.listed(self.file)

    def _line(self, number: int) -> Line:
        known = lines.newest_first(self.file)
        if not known:
            raise Refusal("no play has been set aside; redo brings back what is only undone")
        if not 1 <= number <= len(known):
            raise Refusal(f"there is no line {number}; the history screen lists {len(known)}")
        return known[number - 1]

    def abandoned_entries(self, number: int, limit: int = 200) -> list[Entry]:
        rows = lines.rows(self.file, self._line(number).id, 0, limit)
        return [self.file.parsed(row.body) for row in rows]

    def restore(self, number: int = 1) -> str:
        """Make an abandoned line the present one, and say what was done."""
        line, head = self._line(number), self.head
        with self._writing():
            with self._reading():
                way = lines.route(self.file, line)
            fork = way[0].fork
            self._move_head(fork)
            left = self._set_aside(fork, head)
            lines.follow(self.file, way)
            self._move_head(line.head)
            self.last = line.last
        self._bookmark = None
        remark = f"Restored {entries_in_words(line.last - fork)}"
        if left:
            remark += f", and set aside {left.last - fork}; restore swaps them again"
        return remark

    def bookmark(self) -> Bookmark:
        self._bookmark = Bookmark(self.head)
        return self._bookmark

    def take_back(self, bookmark: Bookmark) -> None:
        """Erase every entry, undo and redo since the newest bookmark, as if none had been given."""
        if bookmark is not self._bookmark:
            raise Refusal("the campaign has changed since, so those keys were not taken back")
        if not bookmark.added and bookmark.head == self.head:
            return
        with self._writing():
            for number, line in reversed(bookmark.added):
                self._move_head(number - 1)
                self.file.drop_after(number - 1)
                if line:
                    lines.bring_back(self.file, line)
            self._entries.clear()
            self._move_head(bookmark.head)
            self.last = self.file.last_entry()
        bookmark.added.clear()
