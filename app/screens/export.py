"""The `export` command."""

from app.drawing.text import Ink
from app.language.outcomes import Request
from app.reports.exporting import export
from app.screens.tracker import Tracker


def grant(tracker: Tracker, request: Request) -> None:
    tracker.tell(export(tracker.session.history, request.words), Ink.GOOD)
