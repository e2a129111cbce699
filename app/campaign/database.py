"""One connection to a campaign file: reading, writing, and noticing other writers."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from app.campaign import guard
from app.campaign.faults import Damaged, FileFault, translated

# A larger file is checked as it is read, so that opening never waits on the length of the history.
CHECKED_WHOLE_BYTES = 4_000_000

Statement = tuple[str, list[Any]]  # SQL, and the parameters for each time that it runs.


class Sighting(NamedTuple):
    """What the file system says of a file."""

    identity: tuple[int, int]
    size: int
    modified: int


def sight(path: Path) -> Sighting | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Sighting((status.st_dev, status.st_ino), status.st_size, status.st_mtime_ns)


def connect(path: Path, *, viewing: bool) -> sqlite3.Connection:
    try:
        if viewing or path.exists():
            guard.check(path)
        elif not path.parent.is_dir():
            raise FileFault(f"cannot create {path}: there is no folder {path.parent}")
    except OSError as fault:
        raise FileFault(f"cannot open {path}: {fault.strerror}") from None
    with translated(path):
        connection = sqlite3.connect(path.absolute(), isolation_level=None, timeout=3)
        try:
            # The rollback journal keeps a copy of the one file whole; WAL does not.
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA fullfsync = ON")
            # Nothing reaches the file before its commit, so any other change is another writer's.
            connection.execute("PRAGMA cache_spill = OFF")
            # Deleted rows are wiped, so that a repair cannot take them for present ones.
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute(f"PRAGMA query_only = {viewing}")
        except BaseException:
            connection.close()
            raise
    return connection


class Database:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path, self.connection = path, connection
        self.seen = sight(path)
        self.written: list[Statement] = []  # Since the transaction began.

    def close(self) -> None:
        self.connection.close()

    def query(self, sql: str, parameters: Any = ()) -> list[Any]:
        with translated(self.path):
            return self.connection.execute(sql, parameters).fetchall()

    def write(self, sql: str, parameters: Any = ()) -> None:
        self.query(sql, parameters)
        self.written.append((sql, [parameters]))

    def write_each(self, sql: str, rows: Iterable[Any]) -> None:
        if listed := list(rows):
            with translated(self.path):
                self.connection.executemany(sql, listed)
            self.written.append((sql, listed))

    def check_whole(self) -> None:
        if self.query("PRAGMA quick_check(1)") != [("ok",)]:
            raise Damaged(self.path)

    @property
    def is_small(self) -> bool:
        return self.seen is None or self.seen.size <= CHECKED_WHOLE_BYTES

    @property
    def is_blank(self) -> bool:
        return not self.query("SELECT 1 FROM sqlite_master LIMIT 1")

    @property
    def format(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])

    @property
    def looks_untouched(self) -> bool:
        return self.seen is not None and sight(self.path) == self.seen

    def forget_pages(self) -> None:
        """SQLite trusts its cache while the count of commits is the same, as a copy's can be."""
        self.query("PRAGMA shrink_memory")

    @property
    def writing(self) -> bool:
        return self.connection.in_transaction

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
            self.roll_back()

    def begin(self) -> None:
        self.written = []
        self.query("BEGIN IMMEDIATE")

    def commit(self) -> None:
        with translated(self.path):
            self.connection.commit()
        self.seen = sight(self.path)

    def roll_back(self) -> None:
        with translated(self.path):
            self.connection.rollback()
