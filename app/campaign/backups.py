"""A campaign's backups, in the user's folder."""

import os
import re
import shutil
import sqlite3
import time
import zlib
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from app import home
from app.campaign import stamps
from rules.refusal import Refusal

KEPT = 8
KEPT_BYTES = 100_000_000
ALL_BYTES = 1_000_000_000
_ALWAYS_KEPT = 2
_NAME = re.compile(r"(\d+)-.*")


def folder(campaign: Path) -> Path:
    """Campaigns of one name in different places have a folder each."""
    place = Path(os.path.realpath(campaign))
    return home.backups() / f"{place.stem[:40]}-{zlib.crc32(os.fsencode(place)):08x}"


def _numbered(within: Path) -> list[tuple[int, Path]]:
    """Newest first. The number orders them, since clocks are sometimes set back."""
    files = within.glob(f"*{home.SUFFIX}")
    return sorted(((int(name[1]), file) for file in files if (name := _NAME.match(file.name))), reverse=True)


def listed(campaign: Path) -> list[Path]:
    return [file for _, file in _numbered(folder(campaign))]


def newest(campaign: Path) -> Path | None:
    return next(iter(listed(campaign)), None)


def made(backup: Path) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.stat().st_mtime))


def write(source: sqlite3.Connection, stamp: str, touched: int, within: Path) -> Path:
    """Add a backup, unless the newest already holds this very commit."""
    earlier = _numbered(within)
    token = stamps.newest(stamp) or str(touched)  # Format 1 has no stamp.
    if earlier and earlier[0][1].stem.endswith(token):
        return earlier[0][1]
    if source.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise sqlite3.DatabaseError("the campaign is damaged")
    within.mkdir(parents=True, exist_ok=True)
    number = earlier[0][0] + 1 if earlier else 1
    backup = within / f"{number}-{time.strftime('%Y-%m-%d')}-{token}{home.SUFFIX}"
    unfinished = backup.with_suffix(".part")
    try:
        with closing(sqlite3.connect(unfinished, isolation_level=None)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
            if stamp:
                # Two commits on, so that no journal of the campaign can pass for this file's own.
                copy.execute("UPDATE campaign SET stamp = ?", (stamps.after(stamps.after(stamp)),))
        unfinished.replace(backup)
    finally:
        unfinished.unlink(missing_ok=True)
    with suppress(FileNotFoundError):  # Another program may be thinning them out too.
        _thin_out(within)
        _thin_out_the_others(within)
    return backup


def _thin_out(within: Path) -> None:
    total = 0
    for place, (_, file) in enumerate(_numbered(within)):
        total += file.stat().st_size
        if place >= KEPT or (place >= _ALWAYS_KEPT and total > KEPT_BYTES):
            file.unlink()
    for killed_midway in within.glob("*.part"):
        killed_midway.unlink(missing_ok=True)


def _thin_out_the_others(within: Path) -> None:
    """Past the bound on all backups together, other campaigns lose their oldest."""
    found = {file: file.stat() for file in within.parent.glob(f"*/*{home.SUFFIX}")}
    total = sum(status.st_size for status in found.values())
    for file in sorted(found, key=lambda file: found[file].st_mtime_ns):
        if total > ALL_BYTES and file.parent != within:
            file.unlink()
            total -= found[file].st_size


def journal_of(campaign: Path) -> Path:
    return Path(f"{os.path.realpath(campaign)}-journal")


def move_aside(file: Path, label: str) -> Path:
    names = (file.with_name(f"{file.name}.{label}-{number}") for number in count(1))
    return file.rename(next(name for name in names if not name.exists()))


def put_back(campaign: Path, backup: Path) -> str:
    """Make the backup the campaign, and say so. What was there is kept beside it, with its journal."""
    place, journal = Path(os.path.realpath(campaign)), journal_of(campaign)
    remark = f"Put back the backup of {made(backup)}."
    unfinished = place.with_name(f"{place.name}.part")
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        with backup.open("rb") as source, unfinished.open("wb") as copy:
            shutil.copyfileobj(source, copy)
            copy.flush()
            os.fsync(copy.fileno())
        if place.exists() and place.stat().st_size:
            kept = move_aside(place, "replaced")
            remark += f" The file that it replaces is kept as {kept.name}."
            if journal.exists():
                journal.rename(journal_of(kept))
        journal.unlink(missing_ok=True)
        unfinished.replace(place)
    except OSError as fault:
        raise Refusal(f"cannot put {backup} in place of {campaign}: {fault.strerror}") from None
    return remark
