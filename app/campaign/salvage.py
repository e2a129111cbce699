"""Reading rows straight from a damaged file's pages, which SQLite reaches only through sound ones.

The layout is that of https://www.sqlite.org/fileformat2.html, as far as a campaign uses it.
"""

from collections.abc import Iterator
from typing import Any

Values = tuple[Any, ...]

_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2
_USUAL_PAGE = 4096
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of one to eight bytes, and where it ends."""
    value = 0
    for end in range(at + 1, at + 9):
        value = value << 7 | data[end - 1] & 0x7F
        if data[end - 1] < 0x80:
            return value, end
    raise ValueError("no campaign holds so large a number")


def _values(record: bytes) -> Values:
    header_end, at = _varint(record, 0)
    start = header_end
    values: list[Any] = []
    while at < header_end:
        kind, at = _varint(record, at)
        size = _INTEGER_BYTES.get(kind, max(0, kind - 12) // 2)
        data, start = record[start : start + size], start + size
        if kind in _INTEGER_BYTES:
            values.append(int.from_bytes(data, signed=True))
        elif kind >= 13 and kind % 2:
            values.append(data.decode())
        else:
            values.append({0: None, 8: 0, 9: 1}[kind])
    if start != len(record):
        raise ValueError("the row is cut short")
    return tuple(values)


class Pages:
    def __init__(self, data: bytes) -> None:
        self._data = data
        size = int.from_bytes(data[16:18])
        self._size = size if size in [2**power for power in range(9, 16)] else _USUAL_PAGE
        self._count = -(-len(data) // self._size)

    def _page(self, number: int) -> bytes:
        if not 1 <= number <= self._count:
            raise IndexError(number)
        return self._data[(number - 1) * self._size : number * self._size]

    def _free(self) -> set[int]:
        """Free pages can still hold rows that were deleted."""
        free: set[int] = set()
        trunks: set[int] = set()
        trunk = int.from_bytes(self._data[32:36])
        while 1 < trunk <= self._count and trunk not in trunks:
            page = self._page(trunk)
            end = 8 + 4 * int.from_bytes(page[4:8])
            if end > self._size:
                break
            free |= {int.from_bytes(page[at : at + 4]) for at in range(8, end, 4)}
            trunks.add(trunk)
            trunk = int.from_bytes(page[:4])
        return free | trunks

    def _payload(self, page: bytes, at: int, length: int) -> bytes:
        """A long row goes on in a chain of overflow pages."""
        most, least = self._size - 35, (self._size - 12) * 32 // 255 - 23
        if length <= most:
            return page[at : at + length]
        if length > len(self._data):
            raise ValueError("the row is longer than the file")
        here = least + (length - least) % (self._size - 4)
        here = here if here <= most else least
        payload, onward = bytearray(page[at : at + here]), page[at + here : at + here + 4]
        for _ in range(here, length, self._size - 4):
            overflow = self._page(int.from_bytes(onward))
            payload += overflow[4:]
            onward = overflow[:4]
        return bytes(payload[:length])

    def _cell(self, page: bytes, at: int) -> tuple[int | None, Values]:
        length, at = _varint(page, at + 4 if page[0] == _INDEX_BRANCH else at)
        row_id = None
        if page[0] == _TABLE_LEAF:
            row_id, at = _varint(page, at)
        return row_id, _values(self._payload(page, at, length))

    def rows(self) -> Iterator[tuple[int | None, Values]]:
        """Every row that can be read, of any table, with its id. The rows of an index have none."""
        free = self._free()
        for number in range(2, self._count + 1):
            page = self._page(number)
            if number in free or page[0] not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
                continue
            pointers = 12 if page[0] == _INDEX_BRANCH else 8
            end = min(len(page), pointers + 2 * int.from_bytes(page[3:5]))
            for pointer in range(pointers, end, 2):
                try:
                    yield self._cell(page, int.from_bytes(page[pointer : pointer + 2]))
                except (ValueError, LookupError):
                    continue
