"""The sample fight."""

import sys
from contextlib import closing
from pathlib import Path

from app.session.session import Session
from content import loader
from rules.refusal import Refusal


def play_into(file: Path) -> None:
    # It is played on the shipped content alone, which a group's own could break.
    session = Session(file, None, seed=1)
    with closing(session.history) as history:
        history.batching = True
        for line in loader.shipped_text("demo.txt").splitlines():
            session.play(line)
        history.commit()


def main(file: str) -> None:
    try:
        play_into(Path(file))
    except Refusal as refusal:
        sys.exit(str(refusal))
