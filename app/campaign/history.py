"""Changing a campaign's history: new entries, undo, restoring lines, and living with other writers."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from app.campaign import backups, guard, lines, records, stamps
from app.campaign.database import connect, sight
from app.campaign.entry import Entry
from app.campaign.faults import Damaged, FileFault, Foreign, Stale
from app.campaign.file import CampaignFile, Head
from app.campaign.lines import AbandonedLine, Line
from app.campaign.mirror import Mirror
from app.campaign.timeline import Timeline
from rules.refusal import Refusal
from rules.sheets.house import Rules
from rules.state.events import Kind
from rules.state.state import State, new_campaign


@dataclass
class Bookmark:
    """A moment to return to, and for each entry added since, the line that it set aside."""

    head: int
    added: list[tuple[int, Line | None]] = field(default_factory=list)


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count} entries"


class History(Timeline):
    revision: int
    touched: int

    def __init__(self, path: Path, new_rules: Callable[[], Rules] | None = None) -> None:
        """With `new_rules`, a missing campaign is created. Without, the file is only viewed."""
        self.viewing, self.batching = new_rules is None, False
        self.news = ""  # What the last change by another program came to.
        self._mirror: Mirror | None = None
        self._bookmark: Bookmark | None = None
        self._backup: Future[Path] | None = None
        self._backup_is_due = False
        self.file = CampaignFile.open(path, viewing=self.viewing, creating=not self.viewing)
        try:
            if new_rules and self.file.is_blank:
                self.file.create(records.changes(None, new_campaign(new_rules())), stamps.after(""))
            self._reload()
        except BaseException:
            self.file.close()
            raise

    def close(self) -> None:
        if self._mirror:
            if self._backup_is_due:
                self._mirror.back_up()
            self._mirror.close()
            self._mirror = None
        self.file.close()

    def _reload(self) -> None:
        self.file.forget_figures()
        self._note_saved(self._read())
        self._bookmark = None
        if not self.viewing:
            old, self._mirror = self._mirror, Mirror(self.file)
            if old:
                old.close()

    def _note_saved(self, mark: Head) -> None:
        self._mark, self._saved = mark, (self.state, self.last)
        self.revision, self.touched = mark.revision, mark.touched

    # Playing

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
        remark = f"Restored {_entries(line.last - fork)}"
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

    # Transactions

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if not self.file.writing:
            self._begin()
        with self._all_or_nothing():
            yield
            self.revision += 1
        if not self.batching:
            self.commit()

    def _begin(self) -> None:
        if self.follow():
            raise self._stale()
        with self._all_or_nothing():
            self.file.begin()
            if self.file.mark() == self._mark:
                self.file.upgrade()
                return
        self._give_way()

    def commit(self) -> None:
        if not self.file.writing:
            return
        if not self.file.looks_untouched:
            self._give_way()
        mark = Head(self.head, self.revision, int(time.time()), stamps.after(self._mark.stamp))
        with self._all_or_nothing():
            self.file.set_mark(mark)
            self.file.commit()
        if self._mirror:
            self._mirror.add(self._mark, self.file.written)
        if self._backup_is_due:
            self.back_up_soon()
        self._note_saved(mark)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.roll_back()
            raise

    def roll_back(self) -> None:
        """Drop what is not committed, so that memory holds only what the file does."""
        state, self.last = self._saved
        self._stand_at(self._mark.head, state)
        self.revision = self._mark.revision
        self._entries.clear()
        self.file.roll_back()

    # Other writers

    def _give_way(self) -> None:
        self.roll_back()
        self.follow()
        raise self._stale()

    def _stale(self) -> Stale:
        return Stale(f"Nothing was done. {self.news or f'{self.file.path.name} was being changed.'}")

    def catch_up(self) -> bool:
        """For a viewer inside a snapshot: take up newer commits, and say whether there were any."""
        changed = self.file.mark() != self._mark
        if changed:
            self._reload()
        return changed

    def follow(self) -> bool:
        """Take up whatever another program has done to the file, and say whether anything changed."""
        if self.file.writing:
            return False
        now, seen, mark = sight(self.file.path), self.file.seen, None
        if now and seen and now.identity == seen.identity:
            with suppress(Damaged, OSError):
                if now != seen:
                    guard.drop_foreign_journal(self.file.path)
                self.file.forget_pages()
                mark = self.file.mark()
        if mark == self._mark and now == seen:
            return False
        self.news = f"Another program has changed {self.file.path.name}."
        if mark and self._mark.stamp and stamps.commits_between(self._mark.stamp, mark.stamp):
            self.file.seen = now
            self._reload()
            return True
        before = self._mark
        self._reopen()
        return self._mark != before

    def _reopen(self) -> None:
        """Take up a file that may be another copy, keeping in it whatever play it lacks."""
        old = self.file
        try:
            if sight(old.path) is None:
                raise Damaged(old.path, "is missing")
            self.file = CampaignFile.open(old.path, viewing=self.viewing)
            if self.file.mark() != self._mark:
                self._rescue()
            self._reload()
        except BaseException as fault:
            if self.file is not old:
                self.file.close()
            self.file = old
            if isinstance(fault, FileFault):
                self._stand_by()
            if isinstance(fault, Damaged | Foreign):
                # There is now a newer backup to offer.
                trouble = fault.trouble if isinstance(fault, Damaged) else "was overwritten"
                raise Damaged(old.path, trouble) from None
            raise
        old.close()

    def _rescue(self) -> None:
        ours = self._mirror.up_to_date() if self._mirror else None
        if ours is None:
            return
        self.file.begin()
        with self._reading():
            mark = self.file.mark()
            self.file.upgrade()
            count = lines.graft(self.file, ours)
        if not count:
            self.file.roll_back()
            return
        self.file.set_mark(mark._replace(revision=mark.revision + 1, stamp=stamps.after(mark.stamp)))
        self.file.commit()
        self.news = (
            f"Another copy has replaced {self.file.path.name}. It lacked {_entries(count)}, "
            "now set aside; :restore brings that play back."
        )

    def _stand_by(self) -> None:
        """With the file unusable, back up all that was played, and read from that until it is mended."""
        if self._mirror is None or self.file.seen is None:
            return
        with suppress(FileFault):
            connection = connect(self.back_up(), viewing=True)
            self.file.close()
            self.file.connection, self.file.seen = connection, None

    # Backups

    def back_up_soon(self) -> None:
        """Begin a backup without waiting for it. One asked for meanwhile waits for a later commit."""
        self._backup_is_due = self._backup is not None and not self._backup.done()
        if self._mirror and not self._backup_is_due:
            self._backup = self._mirror.back_up()

    def back_up(self) -> Path:
        if self._mirror is None:
            raise FileFault(f"{self.file.path.name} is only being viewed")
        self._backup_is_due = False
        return self._mirror.back_up().result()

    def recover(self) -> str:
        """Put the newest backup in place of a damaged, emptied or deleted file, and say so."""
        path = self.file.path
        try:
            self.follow()
            self.file.check_whole()
        except Damaged:
            self._stand_by()
        else:
            raise Refusal(f"nothing is wrong with {path.name}")
        backup = backups.newest(path)
        if backup is None:
            raise Refusal(f"{path.name} has no backup; skyrune repair saves what can be read of it")
        remark = backups.put_back(path, backup)
        self._reopen()
        return remark
