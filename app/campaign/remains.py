"""What is left of a damaged campaign: its rows, told apart by their shapes and checked one by one."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from app.campaign import records
from app.campaign.entry import Entry
from app.campaign.lines import Line
from app.campaign.records import Bodies
from app.campaign.salvage import Pages, Values

_LEAST_ENTRY_BYTES = 50
_KEY = re.compile(r"rules|world|turn|initiative|(fight|combatant|sheet)/\d+|made/.+")


@dataclass
class Play:
    """One line's entries, and the records that each changed."""

    entries: dict[int, Entry] = field(default_factory=dict)
    changes: defaultdict[int, Bodies] = field(default_factory=lambda: defaultdict(dict))
    indexed: set[tuple[int, str]] = field(default_factory=set)  # The changes that are known to have been.

    def add_entry(self, number: int, body: str) -> None:
        with suppress(ValueError):
            entry = Entry.model_validate_json(body)
            if entry.number == number and 0 <= entry.base < number:
                self.entries[number] = entry

    def add_change(self, entry: int, key: str, body: str | None) -> None:
        self.indexed.add((entry, key))
        if records.is_sound(key, body):
            self.changes[entry][key] = body

    @property
    def incomplete(self) -> set[int]:
        """The entries that are known to have lost changes."""
        return {entry for entry, key in self.indexed if key not in self.changes.get(entry, ())}


class Remains:
    def __init__(self, data: bytes) -> None:
        self.present = Play()
        self.abandoned = defaultdict[int, Play](Play)
        self.lines: dict[int, Line] = {}
        self.head: int | None = None
        self.revision = 0
        self.entry_of_row: dict[int, int] = {}  # For each stored change of the present line.
        self._possible = range(len(data) // _LEAST_ENTRY_BYTES)  # Any other number is itself damaged.
        for row_id, values in Pages(data).rows():
            if row_id is None:
                self._take_from_index(values)
            else:
                self._take(row_id, values)

    def _is_change(self, entry: int, key: str) -> bool:
        return entry in self._possible and bool(_KEY.fullmatch(key))

    def _take(self, row_id: int, values: Values) -> None:
        match values:
            case (None, int(), _, _, int(), int(), str(), str(body)) if row_id in self._possible:
                self.present.add_entry(row_id, body)
            case (int(entry), str(key), str() | None as body) if self._is_change(entry, key):
                self.present.add_change(entry, key, body)
                self.entry_of_row[row_id] = entry
            case (int(owner), int(number), int(), _, _, int(), int(), str(), str(body)):
                self.abandoned[owner].add_entry(number, body)
            case (int(owner), int(entry), str(key), str() | None as body) if self._is_change(entry, key):
                self.abandoned[owner].add_change(entry, key, body)
            case (None, int() | None, int(), int(), int(), int(), int()):
                self.lines[row_id] = Line(row_id, *values[1:])
            case (int(head), int(revision), int(), *stamp) if row_id == 1 and _is_stamp(stamp):
                self.head, self.revision = head, revision

    def _take_from_index(self, values: Values) -> None:
        match values:
            case (str(key), int(entry), int()) if self._is_change(entry, key):
                self.present.indexed.add((entry, key))
            case (int(owner), int(entry), str(key), int()) if self._is_change(entry, key):
                self.abandoned[owner].indexed.add((entry, key))

    @property
    def last(self) -> int:
        """The last entry of which anything survives."""
        changed = (number for number, bodies in self.present.changes.items() if bodies)
        return max([0, *self.present.entries, *changed])

    @property
    def last_known(self) -> int:
        """The last entry that is known to have been."""
        return max([self.last, self.head or 0, *(entry for entry, _ in self.present.indexed)])

    @property
    def incomplete(self) -> set[int]:
        """The present line's entries that lost changes: by the index, or by a gap in the rows' ids."""
        found = self.present.incomplete
        rows = sorted(self.entry_of_row.items())
        for (row, entry), (next_row, next_entry) in pairwise(rows):
            if next_row > row + 1 and found.isdisjoint(range(entry, next_entry + 1)):
                found |= set(range(entry, next_entry + 1))
        if rows and self.last_known > max(self.present.entries, default=0):
            # The file's end is gone, and the last changes may have gone with it.
            found |= set(range(rows[-1][1], self.last + 1))
        return {entry for entry in found if 0 < entry <= self.last}

    def borrow(self, backup: "Remains") -> int:
        """Fill gaps from a backup, as far as both have the same play. Returns how many entries it mended."""
        ours, theirs = self.present, backup.present
        both = sorted(ours.entries.keys() & theirs.entries.keys())
        differing = [number for number in both if ours.entries[number] != theirs.entries[number]]
        if differing:
            shared = max((number for number in both if number < differing[0]), default=-1)
        elif both and max(ours.entries) > max(theirs.entries) and both[-1] != max(theirs.entries):
            shared = both[-1]  # The backup's last entries may have been undone since.
        else:
            shared = max(theirs.entries, default=0) if both else -1
        mended = 0
        for number in range(shared + 1):
            lacks_entry = number in theirs.entries and number not in ours.entries
            mended += lacks_entry or not theirs.changes[number].keys() <= ours.changes[number].keys()
            if lacks_entry:
                ours.entries[number] = theirs.entries[number]
            ours.changes[number] = theirs.changes[number] | ours.changes[number]
        self.entry_of_row = {row: entry for row, entry in self.entry_of_row.items() if entry >= shared}
        return mended


def _is_stamp(rest: list[object]) -> bool:
    return not rest or (len(rest) == 1 and str(rest[0]).startswith("#"))
