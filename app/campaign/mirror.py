"""A private copy of the open campaign, from which its play is rescued if the file is overwritten or lost.

Backups are made from it too, so that they never hold up the file. Its work is done in a thread.
"""

import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from app.campaign import backups
from app.campaign.database import Statement
from app.campaign.faults import FileFault
from app.campaign.file import CampaignFile, Head

_BATCH = 1000
Commit = tuple[Head, list[Statement]]  # What a commit started from, and what it wrote.


class Mirror:
    def __init__(self, file: CampaignFile) -> None:
        self._path = file.path.absolute()
        self._backups = backups.folder(file.path)
        # With no name, SQLite keeps it in a temporary file that goes with the program.
        self._copy = CampaignFile(
            file.path, sqlite3.connect("", isolation_level=None, check_same_thread=False)
        )
        self._worker = ThreadPoolExecutor(1)
        self._waiting: list[Commit] = []
        self._statements = 0
        self._fault: Exception | None = None
        if file.is_small:
            self._take_copy()
        else:
            self._worker.submit(self._take_copy)

    def _take_copy(self) -> None:
        try:
            with closing(sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True)) as source:
                source.backup(self._copy.connection)
        except sqlite3.Error as fault:
            self._fault = fault

    def add(self, before: Head, written: list[Statement]) -> None:
        self._waiting.append((before, written))
        self._statements += len(written)
        if self._statements >= _BATCH:
            self._hand_over()

    def _hand_over(self) -> Future[None]:
        commits, self._waiting, self._statements = self._waiting, [], 0
        return self._worker.submit(self._replay, commits)

    def _replay(self, commits: list[Commit]) -> None:
        try:
            for before, written in commits:
                # A copy taken late holds the first commits already.
                if self._fault is None and self._copy.mark() == before:
                    self._copy.begin()
                    for sql, rows in written:
                        for parameters in rows:
                            self._copy.connection.execute(sql, parameters)
                    self._copy.connection.commit()
        except (sqlite3.Error, FileFault) as fault:
            self._fault = fault

    def up_to_date(self) -> CampaignFile | None:
        """The copy with every commit in it, or None if it could not be kept."""
        self._hand_over().result()
        return None if self._fault else self._copy

    def back_up(self) -> Future[Path]:
        self._hand_over()
        return self._worker.submit(self._write_backup)

    def _write_backup(self) -> Path:
        try:
            if self._fault:
                raise self._fault
            mark = self._copy.mark()
            return backups.write(self._copy.connection, mark.stamp, mark.touched, self._backups)
        except (sqlite3.Error, OSError) as fault:
            cause = fault.strerror if isinstance(fault, OSError) else fault
            raise FileFault(f"cannot back up {self._path.name} to {self._backups}: {cause}") from None

    def close(self) -> None:
        self._worker.shutdown()
        self._copy.close()
