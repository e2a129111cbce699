"""The ways in which a campaign file can fail."""

import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.campaign import backups
from rules.refusal import Refusal

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "it is read-only, or was moved or replaced while open",
    sqlite3.SQLITE_CANTOPEN: "it or its folder is read-only or missing",
    sqlite3.SQLITE_BUSY: "another program is holding it",
}


class FileFault(Refusal):
    """The campaign file cannot be read or written."""


class Stale(FileFault):
    """Another program has written since this one last read."""


class Foreign(FileFault):
    """The file is something other than a campaign."""


class Damaged(FileFault):
    """The campaign is damaged, empty or gone. The message offers the newest backup, if there is one."""

    def __init__(self, path: Path, trouble: str = "is damaged") -> None:
        self.path, self.trouble, self.backup = path, trouble, backups.newest(path)
        offer = (
            f"; :restore backup puts back the backup of {backups.made(self.backup)}" if self.backup else ""
        )
        super().__init__(f"{path.name} {trouble}{offer}")

    def in_full(self) -> str:
        name = shlex.quote(str(self.path))
        advice = [f"{self.path} {self.trouble}"]
        if self.backup:
            advice.append(f"skyrune restore {name} puts back the backup of {backups.made(self.backup)}")
            advice.append(f"that backup is {self.backup}")
        if self.path.is_file() and self.path.stat().st_size:
            advice.append(f"skyrune repair {name} -o NEW copies all that can be read to a new file")
        return "\n  ".join(advice)


@contextmanager
def translated(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ours."""
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as fault:
        code = getattr(fault, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code not in _CAUSES:
            raise Damaged(path) from fault
        raise FileFault(f"cannot use {path}: {_CAUSES[code]}; nothing was saved") from fault
