"""The story so far."""

from app.language.outcomes import Request
from app.reports.recap import recap
from app.screens import texts
from app.screens.reader import Reader
from app.screens.tracker import Tracker

_MOST_LINES = 4


def grant(tracker: Tracker, _: Request) -> None:
    story = recap(tracker.session.history)
    tracker.push_screen(
        Reader("The story so far", lambda width, _: texts.sections(story, width, _MOST_LINES))
    )
