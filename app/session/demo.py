"""The sample fight."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from app import home
from app.session.session import Session
from content import loader
from rules.refusal import Refusal


def new_demo(folder: Path, content: Sequence[Path] = ()) -> Session:
    """Each demo gets a file of its own, so that one played on in earnest is never overwritten."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = {file.name for file in folder.iterdir()}
    except OSError as fault:
        raise Refusal(f"cannot create {folder}: {fault.strerror}") from None
    name = next(name for number in count(1) if (name := f"demo-{number}{home.SUFFIX}") not in taken)
    # It is played on the shipped content alone, which a group's own could break.
    session = Session(folder / name, None, seed=1)
    session.history.batching = True
    for line in loader.shipped_text("demo.txt").splitlines():
        session.play(line)
    session.history.commit()
    session.history.batching = False
    session.start_afresh(content)
    return session
