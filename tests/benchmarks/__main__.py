"""Times every feature through the app and the shell. It reports, and never fails."""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks import extremes, goals, playing, rehearsals

TIMED = {
    "demo": playing.demo,
    "usual": partial(playing.measure, kind="usual"),
    "huge": partial(playing.measure, kind="huge"),
    "rehearsal": rehearsals.measure,
    "extremes": extremes.measure,
}
PARTS = (*TIMED, "goals")


def main(parts):
    if strange := set(parts) - set(PARTS):
        sys.exit(f"no benchmark is called {min(strange)}; the parts are {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["SKYRUNE_HOME"] = str(folder / "home")
        print("× is the ratio to an empty Textual app")
        for part in parts:
            print(f"\n{part}")
            if part == "goals":
                goals.report()
                continue
            for feature, figure in TIMED[part](folder):
                print(f"  {feature:<46}{figure}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or PARTS)
