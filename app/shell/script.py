"""Reading a script's lines as they arrive."""

import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from queue import Empty, Queue
from threading import Thread
from typing import TextIO

from rules import limits
from rules.refusal import Refusal


@contextmanager
def opened(name: str) -> Iterator[TextIO]:
    with ExitStack() as stack:
        try:
            # Unbuffered, so that closing it never waits on a thread that is reading.
            source = stack.enter_context(io.FileIO(0 if name == "-" else name, closefd=name != "-"))
        except OSError as fault:
            raise Refusal(f"cannot read {name}: {fault.strerror}") from None
        # A byte that is not UTF-8 is kept, so that its own line is refused and earlier ones stand.
        yield io.TextIOWrapper(source, encoding="utf-8-sig", errors="surrogateescape")


def lines(stream: TextIO, before_waiting: Callable[[], None]) -> Iterator[str]:
    """A line past the limit arrives cut just past it, to be refused without being read to its end."""

    def read() -> str:
        return stream.readline(limits.LINE + 2)

    if stream.seekable():
        yield from iter(read, "")
        return
    waiting: Queue[str | None] = Queue(maxsize=10_000)

    def forward() -> None:
        try:
            for line in iter(read, ""):
                waiting.put(line)
        except (OSError, ValueError):
            pass  # The run has stopped, and closed the stream.
        finally:
            waiting.put(None)

    Thread(target=forward, daemon=True).start()
    while True:
        try:
            line = waiting.get_nowait()
        except Empty:
            before_waiting()
            line = waiting.get()
        if line is None:
            return
        yield line
