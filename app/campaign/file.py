"""The SQLite file. It knows entries and record versions as text, and nothing of the game."""

import os
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from app.campaign.records import Bodies
from rules.refusal import Refusal

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"SkyR")
# A larger file is checked as it is read, so that opening never waits on the length of the history.
CHECKED_WHOLE_BYTES = 4_000_000

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE campaign (head INTEGER NOT NULL, revision INTEGER NOT NULL, touched INTEGER NOT NULL)",
    """CREATE TABLE entries (
        number INTEGER PRIMARY KEY, fight INTEGER NOT NULL, begins_round INTEGER, jumps_to INTEGER,
        quiet INTEGER NOT NULL, spoken INTEGER NOT NULL, line TEXT NOT NULL, body TEXT NOT NULL)""",
    "CREATE INDEX fights ON entries (fight)",
    "CREATE INDEX speeches ON entries (number) WHERE spoken",
    "CREATE INDEX rounds ON entries (fight, begins_round) WHERE begins_round IS NOT NULL",
    "CREATE INDEX jumps ON entries (number, jumps_to) WHERE jumps_to IS NOT NULL",
    "CREATE TABLE versions (entry INTEGER NOT NULL, key TEXT NOT NULL, body TEXT)",
    "CREATE UNIQUE INDEX by_key ON versions (key, entry)",
    "CREATE INDEX by_entry ON versions (entry)",
    # The records that exist at the head, so that opening never visits those of old fights.
    "CREATE TABLE live (key TEXT PRIMARY KEY) WITHOUT ROWID",
    "INSERT INTO campaign VALUES (0, 0, 0)",
)
_NEWEST = "SELECT body FROM versions WHERE key = keys.key AND entry <= :entry ORDER BY entry DESC LIMIT 1"
_ENLIST, _STRIKE_OFF = "INSERT OR IGNORE INTO live VALUES (?)", "DELETE FROM live WHERE key = ?"
_KEYS_BETWEEN = "SELECT DISTINCT key FROM versions INDEXED BY by_entry WHERE entry > :low AND entry <= :high"


class FileFault(Refusal):
    """The campaign file cannot be read or written."""


class Stale(FileFault):
    """Another program has written since this one last read."""


class Head(NamedTuple):
    head: int
    revision: int
    touched: int


class EntryRow(NamedTuple):
    number: int
    fight: int
    begins_round: int | None
    jumps_to: int | None  # Its base, if that is not the entry before.
    quiet: bool
    spoken: bool  # A note or narration.
    line: str
    body: str


def _check_header(path: Path) -> None:
    """Merely opening a foreign database can change it, so its header is read as plain bytes first."""
    with path.open("rb") as stream:
        header = stream.read(100)
    if not header:
        return
    if len(header) < 100 or not header.startswith(b"SQLite format 3\0"):
        raise FileFault(f"{path} is not a Skyrune campaign")
    version, _, application = struct.unpack_from(">III", header, 60)
    if application != APPLICATION_ID:
        raise FileFault(f"{path} is not a Skyrune campaign")
    if version > FORMAT:
        raise FileFault(f"{path} was saved by a newer Skyrune (format {version}); upgrade to open it")


class CampaignFile:
    def __init__(self, path: Path, *, viewing: bool = False) -> None:
        self.path, self.viewing = path, viewing
        try:
            if viewing or path.exists():
                _check_header(path)
            elif not path.parent.is_dir():
                raise FileFault(f"cannot create {path}: there is no folder {path.parent}")
        except OSError as fault:
            raise FileFault(f"cannot open {path}: {fault.strerror}") from None
        with self._faults():
            self._db = sqlite3.connect(path.absolute(), isolation_level=None, timeout=3)
            try:
                self._status = path.stat()
                # The rollback journal keeps a copy of the one file whole; WAL does not.
                self._db.execute("PRAGMA synchronous = FULL")
                self._db.execute(f"PRAGMA query_only = {viewing}")
                if self._status.st_size <= CHECKED_WHOLE_BYTES and self.query("PRAGMA quick_check(1)") != [
                    ("ok",)
                ]:
                    raise self.damaged()
            except BaseException:
                self._db.close()
                raise

    @property
    def is_replaced(self) -> bool:
        """Whether another file now has this one's name, as after a sync."""
        return self.path.exists() and not os.path.samestat(self._status, self.path.stat())

    def damaged(self) -> FileFault:
        return FileFault(f"{self.path} is damaged, and was left as it is; restore it from a copy")

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as fault:
            code = getattr(fault, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            causes = {
                sqlite3.SQLITE_FULL: "the disk is full",
                sqlite3.SQLITE_IOERR: "the disk is full or failing",
                sqlite3.SQLITE_READONLY: "it is read-only, or was moved or replaced while open",
                sqlite3.SQLITE_CANTOPEN: "it or its folder is read-only or missing",
                sqlite3.SQLITE_BUSY: "another program is holding it",
            }
            if code not in causes:
                raise self.damaged() from fault
            raise FileFault(f"cannot use {self.path}: {causes[code]}; nothing was saved") from fault

    def query(self, sql: str, parameters: Any = ()) -> list[Any]:
        with self._faults():
            return self._db.execute(sql, parameters).fetchall()

    def close(self) -> None:
        self._db.close()

    @property
    def is_blank(self) -> bool:
        return not self.query("SELECT 1 FROM sqlite_master LIMIT 1")

    @property
    def writing(self) -> bool:
        return self._db.in_transaction

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads that must agree with each other, whatever another writer does."""
        if self.writing:
            yield
            return
        self.query("BEGIN")
        try:
            yield
        finally:
            self._db.rollback()

    def mark(self) -> Head:
        rows = self.query("SELECT head, revision, touched FROM campaign")
        if len(rows) != 1:
            raise self.damaged()
        return Head(*rows[0])

    def create(self, bodies: Bodies) -> None:
        self.query("BEGIN IMMEDIATE")
        if self.is_blank:
            for statement in _SCHEMA:
                self.query(statement)
            self._put_versions(0, bodies)
        self.commit(self.mark())

    def begin(self, revision: int) -> None:
        self.query("BEGIN IMMEDIATE")
        if self.mark().revision != revision:
            self.roll_back()
            raise Stale(f"another program has changed {self.path.name}, so nothing was done")

    def drop_after(self, head: int) -> None:
        self.query("DELETE FROM entries WHERE number > ?", (head,))
        self.query("DELETE FROM versions WHERE entry > ?", (head,))

    def append(self, row: EntryRow, bodies: Bodies) -> None:
        with self._faults():
            self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        self._put_versions(row.number, bodies)

    def _put_versions(self, entry: int, bodies: Bodies) -> None:
        with self._faults():
            self._db.executemany(
                "INSERT INTO versions VALUES (?, ?, ?)", [(entry, *each) for each in bodies.items()]
            )
        self.move_head(bodies)

    def move_head(self, bodies: Bodies) -> None:
        """Note which records come and go as the head takes on these versions."""
        with self._faults():
            for key, body in bodies.items():
                self._db.execute(_ENLIST if body else _STRIKE_OFF, (key,))

    def commit(self, mark: Head) -> None:
        with self._faults():
            self._db.execute("UPDATE campaign SET head = ?, revision = ?, touched = ?", mark)
            self._db.commit()

    def roll_back(self) -> None:
        with self._faults():
            self._db.rollback()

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
