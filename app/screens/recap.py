"""The story so far."""

from functools import partial

from app.language.outcomes import Request
from app.reports.recap import recap
from app.screens import texts
from app.screens.reader import Reader
from app.screens.tracker import Tracker


def grant(tracker: Tracker, _: Request) -> None:
    story = recap(tracker.session.history)
    tracker.push_screen(Reader("The story so far", partial(texts.one_screen, story)))
