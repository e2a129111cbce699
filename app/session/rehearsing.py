"""Sharing a rehearsal out among worker processes, one for each core."""

import os
import pickle
import subprocess
from collections.abc import Generator, Iterator
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread

from app import processes
from rules.refusal import Refusal
from rules.tactics.rehearsal import Rehearsal, Tally

RUNS = 500
MOST_RUNS = 100_000
_PATIENCE_SECONDS = 0.05
_FIRST_BATCHES, _BATCH = 2, 8  # The first are small, so that figures show at once.


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _batches(runs: int, workers: int) -> Iterator[range]:
    start = 0
    while start < runs:
        size = _FIRST_BATCHES if start < workers * _BATCH else _BATCH
        yield range(start, min(runs, start + size))
        start += size


def _worker() -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    return processes.start("app.session.rehearsal_worker", stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


def _feed(
    worker: subprocess.Popen[bytes], job: bytes, batches: "_Shared", results: SimpleQueue[object]
) -> None:
    assert worker.stdin and worker.stdout
    try:
        worker.stdin.write(job)
        for batch in iter(batches.take, None):
            pickle.dump(batch, worker.stdin)
            worker.stdin.flush()
            results.put(pickle.load(worker.stdout))
    except (OSError, EOFError, ValueError, pickle.UnpicklingError):
        results.put(Refusal("the rehearsal stopped before it was done"))


class _Shared:
    def __init__(self, batches: Iterator[range]) -> None:
        self._batches, self._lock = batches, Lock()

    def take(self) -> range | None:
        with self._lock:
            return next(self._batches, None)


def _stop(worker: subprocess.Popen[bytes]) -> None:
    worker.kill()
    worker.wait()
    for pipe in filter(None, (worker.stdin, worker.stdout)):
        with suppress(OSError):
            pipe.close()


def rehearse(
    rehearsal: Rehearsal, runs: int = RUNS, workers: int | None = None, stop: Event | None = None
) -> Generator[Tally, None, None]:
    """Yield the tally so far as batches come in.

    Closing the generator, or setting `stop`, ends the workers.
    """
    if not 1 <= runs <= MOST_RUNS:
        raise Refusal(f"a rehearsal has 1 to {MOST_RUNS} runs, not {runs}")
    workers = min(workers or _cores(), -(-runs // _BATCH))
    batches, results, so_far = _Shared(_batches(runs, workers)), SimpleQueue[object](), Tally()
    with ExitStack() as stack:
        started = [_worker() for _ in range(workers)]
        for worker in started:
            stack.callback(_stop, worker)
        job = pickle.dumps(rehearsal)
        for worker in started:
            Thread(target=_feed, args=(worker, job, batches, results), daemon=True).start()
        while so_far.runs < runs and not (stop and stop.is_set()):
            try:
                result = results.get(timeout=_PATIENCE_SECONDS)
            except Empty:
                continue
            if isinstance(result, Exception):
                raise result
            assert isinstance(result, Tally)
            result.add(so_far)
            so_far = result
            yield so_far
