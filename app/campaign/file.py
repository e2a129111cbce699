"""The present line of play in the file. Entries and records are text here."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from app.campaign import backups, figures, schema
from app.campaign.database import Database, connect, sight
from app.campaign.entry import Entry
from app.campaign.faults import Damaged, translated
from app.campaign.records import Bodies
from rules.state.events import Kind

_PAGE = 500
_NEWEST = "SELECT body FROM versions WHERE key = keys.key AND entry <= :entry ORDER BY entry DESC LIMIT 1"
_KEYS_BETWEEN = "SELECT DISTINCT key FROM versions INDEXED BY by_entry WHERE entry > :low AND entry <= :high"


class Head(NamedTuple):
    head: int
    revision: int
    touched: int
    stamp: str = ""


class EntryRow(NamedTuple):
    number: int
    fight: int
    begins_round: int | None
    jumps_to: int | None  # Its base, if that is not the entry before.
    quiet: bool
    spoken: bool  # A note or narration.
    line: str
    body: str

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(
            entry.number,
            entry.fight,
            entry.round if entry.has(Kind.ROUND) else None,
            None if entry.base == entry.number - 1 else entry.base,
            entry.is_quiet,
            entry.has(Kind.NOTE, Kind.SAID),
            entry.line,
            entry.model_dump_json(exclude_defaults=True),
        )


class CampaignFile(Database):
    @classmethod
    def open(cls, path: Path, *, viewing: bool = False, creating: bool = False) -> Self:
        """With `creating`, the file may be missing or empty."""
        seen = sight(path)
        if seen is None and not creating and backups.newest(path):
            raise Damaged(path, "is missing")
        file = cls(path, connect(path, viewing=viewing))
        try:
            if file.is_small:
                file.check_whole()
            # An empty file that has backups was once a campaign, and must not become a new one.
            if file.is_blank and (not creating or (seen and backups.newest(path))):
                raise Damaged(path, "is empty")
        except BaseException:
            file.close()
            raise
        # Opening rolls back a commit that a crash left unfinished.
        file.seen = sight(path)
        return file

    def mark(self) -> Head:
        rows = self.query("SELECT * FROM campaign")
        if len(rows) != 1 or tuple(map(type, rows[0])) not in ((int, int, int), (int, int, int, str)):
            raise Damaged(self.path)
        return Head(*rows[0])

    def set_mark(self, mark: Head) -> None:
        self.write("UPDATE campaign SET head = ?, revision = ?, touched = ?, stamp = ?", mark)

    def create(self, bodies: Bodies, stamp: str) -> None:
        self.begin()
        if self.is_blank:
            for statement in schema.FORMAT_1:
                self.write(statement)
            self.upgrade()
            self._put_versions(0, bodies)
            self.move_head(bodies)
            self.set_mark(Head(0, 0, 0, stamp))
        self.commit()

    def upgrade(self) -> None:
        """Bring the file to the newest format, as part of the transaction that first changes it."""
        if self.format < schema.FORMAT:
            self.query("DROP TABLE IF EXISTS temp.tallies")
            for statement in (*schema.TO_FORMAT_2, *figures.SCHEMA):
                self.write(statement)
            self.write_each(figures.INSERT, self._every_tally())

    def _every_tally(self) -> Iterator[figures.Tally]:
        for low in range(1, self.last_entry() + 1, _PAGE):
            for body in self.bodies(low, low + _PAGE - 1):
                yield from figures.tallies(self.parsed(body))

    def parsed(self, body: str) -> Entry:
        try:
            return Entry.model_validate_json(body)
        except ValueError as fault:
            raise Damaged(self.path) from fault

    def need_figures(self) -> None:
        """Format 1 has no tallies, so they are worked out into a temporary table."""
        if self.format > 1 or self.query("SELECT 1 FROM sqlite_temp_master"):
            return
        tallies = list(self._every_tally())
        with self._scratching():
            for statement in figures.SCHEMA:
                self.query(statement.replace("CREATE TABLE", "CREATE TEMP TABLE"))
            self.connection.executemany(figures.INSERT, tallies)

    def forget_figures(self) -> None:
        if self.query("SELECT 1 FROM sqlite_temp_master"):
            with self._scratching():
                self.query("DROP TABLE temp.tallies")

    @contextmanager
    def _scratching(self) -> Iterator[None]:
        """Let even a viewer write temporary tables."""
        (viewing,) = self.query("PRAGMA query_only")[0]
        self.query("PRAGMA query_only = 0")
        self.query("SAVEPOINT scratch")
        try:
            with translated(self.path):
                yield
        finally:
            self.query("RELEASE scratch")
            self.query(f"PRAGMA query_only = {viewing}")

    def append(self, entry: Entry, bodies: Bodies, row: EntryRow | None = None) -> None:
        """An entry that was stored before comes with its `row`, which stays as it was written."""
        self.write("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row or EntryRow.of(entry))
        self._put_versions(entry.number, bodies)
        self.write_each(figures.INSERT, figures.tallies(entry))

    def _put_versions(self, entry: int, bodies: Bodies) -> None:
        self.write_each("INSERT INTO versions VALUES (?, ?, ?)", ((entry, *each) for each in bodies.items()))

    def drop_after(self, number: int) -> None:
        self.write("DELETE FROM entries WHERE number > ?", (number,))
        self.write("DELETE FROM versions WHERE entry > ?", (number,))
        self.write("DELETE FROM tallies WHERE entry > ?", (number,))

    def move_head(self, bodies: Bodies) -> None:
        """Note which records come and go as the head takes on these versions."""
        self.write_each("INSERT OR IGNORE INTO live VALUES (?)", ((key,) for key in bodies if bodies[key]))
        self.write_each("DELETE FROM live WHERE key = ?", ((key,) for key in bodies if not bodies[key]))

    def live_records(self, head: int) -> Bodies:
        return dict(self.query(f"SELECT key, ({_NEWEST}) FROM live AS keys", {"entry": head}))

    def records_at(self, entry: int, since: int) -> Bodies:
        """The records that differ between two entries, as they stood at the first."""
        bounds = {"entry": entry, "low": min(entry, since), "high": max(entry, since)}
        return dict(self.query(f"SELECT key, ({_NEWEST}) FROM ({_KEYS_BETWEEN}) AS keys", bounds))

    def versions(self, key: str, low: int, high: int) -> list[tuple[int, str]]:
        sql = "SELECT entry, body FROM versions WHERE key = ? AND entry BETWEEN ? AND ? AND body IS NOT NULL"
        return self.query(sql, (key, low, high))

    def last_entry(self) -> int:
        return int(self.query("SELECT coalesce(max(number), 0) FROM entries")[0][0])

    def bodies(self, low: int, high: int) -> list[str]:
        return [
            body
            for (body,) in self.query("SELECT body FROM entries WHERE number BETWEEN ? AND ?", (low, high))
        ]

    def lines(self, low: int, high: int) -> list[str]:
        """The commands as typed, newest first."""
        sql = "SELECT line FROM entries WHERE number BETWEEN ? AND ? ORDER BY number DESC"
        return [line for (line,) in self.query(sql, (low, high))]

    def notable(self, start: int, stop: int, count: int) -> list[int]:
        """The numbers of entries that are not quiet, going from `start` towards `stop`."""
        sql = (
            "SELECT number FROM entries WHERE number BETWEEN ? AND ? AND NOT quiet ORDER BY number {} LIMIT ?"
        )
        rows = self.query(
            sql.format("DESC" if stop < start else ""), (min(start, stop), max(start, stop), count)
        )
        return [number for (number,) in rows]

    def jumps(self, low: int, high: int) -> list[tuple[int, int]]:
        sql = "SELECT number, jumps_to FROM entries WHERE jumps_to IS NOT NULL AND number BETWEEN ? AND ?"
        return sorted(self.query(sql, (low, high)), reverse=True)

    def span(self, fight: int, head: int) -> tuple[int, int]:
        """A fight's first and last entries, or zeros."""
        end = "(SELECT coalesce({}(number), 0) FROM entries WHERE fight = :fight AND number <= :head)"
        first, last = self.query(
            f"SELECT {end.format('min')}, {end.format('max')}", {"fight": fight, "head": head}
        )[0]
        return first, last

    def spoken(self, head: int, count: int) -> list[int]:
        sql = "SELECT number FROM entries WHERE spoken AND number <= ? ORDER BY number DESC LIMIT ?"
        return [number for (number,) in self.query(sql, (head, count))]

    def next_round_start(self, number: int, direction: int, head: int) -> int | None:
        """The nearest entry that began a round, of any fight, before or after this one."""
        bounds = (1, number - 1) if direction < 0 else (number + 1, head)
        sql = "SELECT {}(number) FROM entries WHERE begins_round IS NOT NULL AND number BETWEEN ? AND ?"
        found: int | None = self.query(sql.format("max" if direction < 0 else "min"), bounds)[0][0]
        return found

    def round_start(self, fight: int, round_number: int, head: int) -> int | None:
        sql = "SELECT max(number) FROM entries WHERE fight = ? AND begins_round = ? AND number <= ?"
        found: int | None = self.query(sql, (fight, round_number, head))[0][0]
        return found
