"""Keeping a timeline safe in its file: transactions, other writers and backups."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path

from app.campaign import backups, guard, lines, records, stamps
from app.campaign.database import connect, sight
from app.campaign.faults import Damaged, FileFault, Foreign, Stale
from app.campaign.file import CampaignFile, Head
from app.campaign.mirror import Mirror
from app.campaign.timeline import Timeline
from rules.refusal import Refusal
from rules.sheets.house import Rules
from rules.state.state import new_campaign


def entries_in_words(count: int) -> str:
    return "1 entry" if count == 1 else f"{count} entries"


class SavedTimeline(Timeline):
    revision: int
    touched: int

    def __init__(self, path: Path, new_rules: Callable[[], Rules] | None = None) -> None:
        """With `new_rules`, a missing campaign is created. Without, the file is only viewed."""
        self.viewing, self.batching = new_rules is None, False
        self.news = ""  # What the last change by another program came to.
        self._mirror: Mirror | None = None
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
        if not self.viewing:
            old, self._mirror = self._mirror, Mirror(self.file)
            if old:
                old.close()

    def _note_saved(self, mark: Head) -> None:
        self._mark, self._saved = mark, (self.state, self.last)
        self.revision, self.touched = mark.revision, mark.touched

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
            if self.file.mark() != self._mark or not self._mark.stamp:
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
            f"Another copy has replaced {self.file.path.name}. It lacked {entries_in_words(count)}, "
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
