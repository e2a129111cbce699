"""A rehearsal that runs beside the table, for a screen to show as it fills in."""

import time
from collections.abc import Callable
from contextlib import closing
from threading import Event, Thread
from zlib import crc32

from app.language.outcomes import Request
from app.session.rehearsing import rehearse
from app.session.session import Session
from rules.refusal import Refusal
from rules.sheets.values import Side
from rules.tactics.rehearsal import Rehearsal, Tally, prepare

_NEWS_SECONDS = 0.15


def of_the_present(session: Session, *, air: bool, ambush: Side | None = None) -> Rehearsal:
    seed = crc32(session.seed.encode())
    return prepare(session.state, session.library, seed, air=air or None, ambush=ambush)


def asked_for(session: Session, request: Request) -> Rehearsal:
    ambush = next((Side(word) for word in request.words if word != "air"), None)
    return of_the_present(session, air="air" in request.words, ambush=ambush)


class LiveRehearsal:
    def __init__(
        self,
        rehearsal: Rehearsal,
        runs: int,
        wake: Callable[[], object],
        *,
        workers: int | None = None,
        delay: float = 0,
    ) -> None:
        """`wake` is called from its thread when there is more to show. Work starts after `delay` seconds."""
        self.tally: Tally | None = None
        self.fault = ""
        self.is_over = False
        self._wake, self._stop = wake, Event()
        Thread(target=self._run, args=(rehearsal, runs, workers, delay), daemon=True).start()

    def stop(self) -> None:
        self._stop.set()

    def _run(self, rehearsal: Rehearsal, runs: int, workers: int | None, delay: float) -> None:
        if not self._stop.wait(delay):
            try:
                self._gather(rehearsal, runs, workers)
            except (Refusal, OSError) as fault:
                self.fault = str(fault)
        self.is_over = True
        if not self._stop.is_set():
            self._wake()

    def _gather(self, rehearsal: Rehearsal, runs: int, workers: int | None) -> None:
        due = 0.0
        with closing(rehearse(rehearsal, runs, workers, self._stop)) as tallies:
            for tally in tallies:
                self.tally = tally
                if time.monotonic() >= due:
                    due = time.monotonic() + _NEWS_SECONDS
                    self._wake()
