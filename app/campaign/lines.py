"""Abandoned lines of play. With the present line they form a tree, and no entry is stored twice."""

import time
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from app.campaign.file import CampaignFile, EntryRow
from app.campaign.records import Bodies
from app.campaign.schema import ENTRY_COLUMNS

PRESENT = None


class Line(NamedTuple):
    id: int
    parent: int | None
    fork: int  # The last entry that it shares with its parent.
    head: int  # Where play goes on once it is restored.
    last: int
    place: int  # Higher for a line set aside later.
    at: int


class AbandonedLine(NamedTuple):
    """A line as it is listed."""

    number: int  # As `restore` takes it: 1 is the newest.
    fork: int
    entries: int
    first: str
    last: str
    at: int


def newest_first(file: CampaignFile) -> list[Line]:
    if file.format == 1:
        return []
    return [Line(*row) for row in file.query("SELECT * FROM abandoned ORDER BY place DESC")]


def listed(file: CampaignFile) -> list[AbandonedLine]:
    def typed(line: Line, number: int) -> str:
        sql = "SELECT line FROM abandoned_entries WHERE owner = ? AND number = ?"
        return str(file.query(sql, (line.id, number))[0][0])

    return [
        AbandonedLine(
            number,
            line.fork,
            line.last - line.fork,
            typed(line, line.fork + 1),
            typed(line, line.last),
            line.at,
        )
        for number, line in enumerate(newest_first(file), 1)
    ]


def rows(file: CampaignFile, line: int | None, after: int, limit: int = -1) -> list[EntryRow]:
    source = "entries WHERE" if line is PRESENT else "abandoned_entries WHERE owner = :line AND"
    sql = f"SELECT {ENTRY_COLUMNS} FROM {source} number > :after ORDER BY number LIMIT :limit"
    return [EntryRow(*row) for row in file.query(sql, {"line": line, "after": after, "limit": limit})]


def _played(file: CampaignFile, line: int | None, after: int) -> list[tuple[EntryRow, Bodies]]:
    source = "versions WHERE" if line is PRESENT else "abandoned_versions WHERE owner = :line AND"
    sql = f"SELECT entry, key, body FROM {source} entry > :after"
    changed = defaultdict[int, Bodies](dict)
    for entry, key, body in file.query(sql, {"line": line, "after": after}):
        changed[entry][key] = body
    return [(row, changed[row.number]) for row in rows(file, line, after)]


def add(file: CampaignFile, parent: int | None, played: list[tuple[EntryRow, Bodies]], head: int) -> Line:
    """Store entries as the newest line. Restoring it returns to `head` if that is among them."""
    fork, last = played[0][0].number - 1, played[-1][0].number
    sql = "SELECT coalesce(max(id), 0) + 1, coalesce(max(place), 0) + 1 FROM abandoned"
    new_id, place = file.query(sql)[0]
    line = Line(new_id, parent, fork, head if head > fork else last, last, place, int(time.time()))
    store(file, line, played)
    return line


def store(file: CampaignFile, line: Line, played: list[tuple[EntryRow, Bodies]]) -> None:
    file.write("INSERT INTO abandoned VALUES (?, ?, ?, ?, ?, ?, ?)", line)
    file.write_each(
        "INSERT INTO abandoned_entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ((line.id, *row) for row, _ in played),
    )
    file.write_each(
        "INSERT INTO abandoned_versions VALUES (?, ?, ?, ?)",
        ((line.id, row.number, *each) for row, bodies in played for each in bodies.items()),
    )


def set_aside(file: CampaignFile, fork: int, head: int) -> Line | None:
    """Make the present line end at `fork`, keeping what came after it."""
    played = _played(file, PRESENT, fork)
    if not played:
        return None
    line = add(file, PRESENT, played, head)
    file.write("UPDATE abandoned SET parent = ? WHERE parent IS NULL AND fork > ?", (line.id, fork))
    file.drop_after(fork)
    return line


def bring_back(file: CampaignFile, line: Line) -> None:
    """Add a line to the present one, which must end at its fork."""
    for row, bodies in _played(file, line.id, line.fork):
        file.append(file.parsed(row.body), bodies, row)
    file.write("UPDATE abandoned SET parent = NULL WHERE parent = ?", (line.id,))
    file.write("DELETE FROM abandoned WHERE id = ?", (line.id,))
    file.write("DELETE FROM abandoned_entries WHERE owner = ?", (line.id,))
    file.write("DELETE FROM abandoned_versions WHERE owner = ?", (line.id,))


def route(file: CampaignFile, line: Line) -> list[Line]:
    """The lines that lead to this one, starting with the one that leaves the present line."""
    by_id = {each.id: each for each in newest_first(file)}
    found = [line]
    while found[0].parent is not PRESENT:
        found.insert(0, by_id.pop(found[0].parent))
    return found


def follow(file: CampaignFile, way: list[Line]) -> None:
    """Make a route the present line. What is left of each line on the way keeps its place in the list."""
    for line, onward in zip(way, [*way[1:], None], strict=True):
        bring_back(file, line)
        if onward and (rest := set_aside(file, onward.fork, line.head)):
            file.write("UPDATE abandoned SET place = ?, at = ? WHERE id = ?", (line.place, line.at, rest.id))


def _fingerprinted(file: CampaignFile) -> Iterator[tuple[int | None, int, list[int]]]:
    """Each line, parents first, with its fork and a fingerprint of all play up to each entry from there."""
    prints: dict[int | None, dict[int, int]] = {}
    branches = sorted(newest_first(file), key=lambda line: (line.fork, line.place))
    for line, parent, fork in [
        (PRESENT, PRESENT, 0),
        *((each.id, each.parent, each.fork) for each in branches),
    ]:
        own = {fork: prints[parent][fork] if fork else 0}
        for row in rows(file, line, fork):
            own[row.number] = hash((own[row.number - 1], row.body))
        prints[line] = own
        yield line, fork, list(own.values())


def graft(file: CampaignFile, other: CampaignFile) -> int:
    """Keep, as abandoned lines, whatever the other copy has and this file lacks. Returns how many entries."""
    owners: dict[int, int | None] = {0: PRESENT}
    for line, _, prints in _fingerprinted(file):
        owners |= dict.fromkeys(prints[1:], line)
    heads = {line.id: line.head for line in newest_first(other)}
    beginning, grafted, present = other.records_at(0, -1), 0, None
    for line, fork, prints in _fingerprinted(other):
        shared = sum(each in owners for each in prints[1:])
        played = _played(other, line, fork + shared)
        if not played:
            continue
        if fork + shared == 0:
            # The two may have begun under different house rules.
            played[0] = (played[0][0], beginning | played[0][1])
        added = add(
            file, owners[prints[shared]], played, other.mark().head if line is PRESENT else heads[line]
        )
        owners |= dict.fromkeys(prints[shared + 1 :], added.id)
        grafted += len(played)
        if line is PRESENT:
            present = added
    if present:
        sql = "UPDATE abandoned SET place = (SELECT max(place) + 1 FROM abandoned) WHERE id = ?"
        file.write(sql, (present.id,))
    return grafted
