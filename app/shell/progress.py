"""A counter on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_PATIENCE_SECONDS = 0.5


@contextmanager
def progress(what: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    due, shown = time.monotonic() + _PATIENCE_SECONDS, False

    def report(done: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due, shown = time.monotonic() + 0.1, True
            print(
                f"\r{done:,}{f' of {total:,}' if total else ''} {what}", end="", file=sys.stderr, flush=True
            )

    try:
        yield report if sys.stderr.isatty() else lambda _: None
    finally:
        if shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
