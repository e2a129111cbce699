"""A stamp tells one history of commits from any other, however many each has made.

It is a run of random tokens, one for each of the latest commits, newest first.
"""

import os
import re

_TOKEN = 12
_REMEMBERED = 16
_STORED = re.compile(rb"#[0-9a-f]+#")


def _tokens(stamp: str) -> list[str]:
    return re.findall(f".{{{_TOKEN}}}", stamp.strip("#"))


def after(stamp: str) -> str:
    tokens = [os.urandom(_TOKEN // 2).hex(), *_tokens(stamp)]
    return f"#{''.join(tokens[:_REMEMBERED])}#"


def newest(stamp: str) -> str:
    return stamp[1 : _TOKEN + 1]


def commits_between(older: str, newer: str) -> int | None:
    """None unless the newer is known to have grown from the older. Format 1 has the empty stamp."""
    tokens = _tokens(newer)
    if not older:
        return len(tokens)
    return tokens.index(newest(older)) if newest(older) in tokens else None


def on_page(page: bytes) -> str:
    """The stamp in the raw bytes of the page that holds the `campaign` table's one row."""
    row = int.from_bytes(page[8:10])
    found = _STORED.search(page, row)
    return found[0].decode() if found else ""
