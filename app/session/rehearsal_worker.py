"""One worker of a rehearsal. It reads the rehearsal, and then answers each batch of runs with a tally."""

import gc
import os
import pickle
import sys
from contextlib import suppress

from rules.refusal import Refusal

_POLITENESS = 5  # The game master's keys come first.
_YOUNG_OBJECTS = 50_000  # Play makes much garbage and few cycles.


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(_POLITENESS)
    gc.set_threshold(_YOUNG_OBJECTS)
    rehearsal = pickle.load(sys.stdin.buffer)
    with suppress(EOFError):
        while True:
            batch = pickle.load(sys.stdin.buffer)
            try:
                result = rehearsal.run(batch)
            except Exception as fault:
                result = Refusal(f"the rehearsal could not go on: {fault or type(fault).__name__}")
            pickle.dump(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()
