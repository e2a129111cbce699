"""What is checked in a file's raw bytes, since merely opening a database can change it."""

import os
import struct
from pathlib import Path

from app.campaign import backups, stamps
from app.campaign.faults import Damaged, FileFault, Foreign
from app.campaign.schema import APPLICATION_ID, FORMAT

_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
_MOST_PAGES = 2000


def check(path: Path) -> None:
    """Refuse a foreign or newer file, and keep another file's journal from being rolled into this one."""
    with path.open("rb") as stream:
        header = stream.read(100)
    if not header:
        return
    is_database = len(header) == 100 and header.startswith(b"SQLite format 3\0")
    if not is_database and (not any(header) or backups.newest(path)):
        raise Damaged(path)
    if not is_database or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise Foreign(f"{path} is not a Skyrune campaign")
    refuse_newer(path, header)
    drop_foreign_journal(path)


def refuse_newer(path: Path, header: bytes) -> None:
    version, application = int.from_bytes(header[60:64]), int.from_bytes(header[68:72])
    if application == APPLICATION_ID and version > FORMAT:
        raise FileFault(f"{path} was saved by a newer Skyrune (format {version}); upgrade to open it")


def drop_foreign_journal(path: Path) -> None:
    if _has_foreign_journal(path):
        backups.move_aside(backups.journal_of(path), "leftover")


def _journal_pages(journal: Path) -> dict[int, bytes]:
    """The file's first two pages as they were before an unfinished commit, where the journal has them."""
    pages: dict[int, bytes] = {}
    try:
        with journal.open("rb") as stream:
            header = stream.read(28)
            if len(header) < 28 or not header.startswith(_JOURNAL_MAGIC):
                return pages
            count, sector, size = struct.unpack_from(">I8xII", header, 8)
            stream.seek(sector)
            for _ in range(min(count, _MOST_PAGES)):
                number = int.from_bytes(stream.read(4))
                if number in (1, 2):
                    pages[number] = stream.read(size)
                    stream.seek(4, os.SEEK_CUR)
                else:
                    stream.seek(size + 4, os.SEEK_CUR)
    except FileNotFoundError:
        pass
    return pages


def _has_foreign_journal(path: Path) -> bool:
    """A file's own journal leaves it as it was, or takes it back by one commit."""
    journal = backups.journal_of(path)
    before = _journal_pages(journal)
    if not before:
        return False
    size = len(next(iter(before.values())))
    with path.open("rb") as stream:
        first, second = stream.read(size), stream.read(size)
    if _journal_pages(journal) != before:
        return False  # Another program is writing at this moment.
    if 1 in before and int.from_bytes(first[24:28]) - int.from_bytes(before[1][24:28]) not in (0, 1):
        return True
    stamp = stamps.on_page(second)
    return (
        bool(stamp) and 2 in before and stamps.commits_between(stamps.on_page(before[2]), stamp) not in (0, 1)
    )
