"""Work that the screen wants to show, and must never wait long for."""

import sys
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Generic, TypeVar

Found = TypeVar("Found")
_GLANCE = 0.001
_SWITCH_SECONDS = 0.0003


class Later(Generic[Found]):
    """It runs in a thread. Quick work is painted with the key that asked for it, and slow work later."""

    def __init__(self, patience: float, wake: Callable[[], None]) -> None:
        """`patience` is in seconds of work. `wake` is called from the thread when a late result is ready."""
        # A key takes the interpreter back from the thread many times, by default waiting 5 ms for each.
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._patience, self._wake = patience, wake
        self._worker = ThreadPoolExecutor(1)
        self._subject: Hashable = None
        self._future: Future[Found] | None = None
        self.was_slow = False

    def get(self, subject: Hashable, prepare: Callable[[], Callable[[], Found]]) -> Found | None:
        """The result, or None until it is ready. For a new subject, `prepare` gives the work to do."""
        if self._future is None or subject != self._subject:
            busy = self._future is not None and not self._future.done()
            if self._future:
                self._future.cancel()
            self._subject, self._future = subject, self._worker.submit(self._timed, prepare())
            if busy or self.was_slow or not self._is_soon_done(self._future):
                self._future.add_done_callback(self._finished)
        return self._future.result() if self._future.done() else None

    def _timed(self, work: Callable[[], Found]) -> Found:
        began = time.thread_time()
        try:
            return work()
        finally:
            self.was_slow = time.thread_time() - began > self._patience

    def _is_soon_done(self, future: Future[Found]) -> bool:
        # Processor time is counted, so that a busy machine does not make quick work flicker.
        until = time.process_time() + self._patience
        while not future.done() and time.process_time() < until:
            wait([future], _GLANCE)
        return future.done()

    def _finished(self, future: Future[Found]) -> None:
        if future is self._future and not future.cancelled():
            self._wake()
