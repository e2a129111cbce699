"""The suggested move, with its odds. The next turn's is worked out while the game master reads this one."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from app.console.later import Later
from app.drawing.text import Ink, Line, Span, line
from app.language.outcomes import Resolved
from app.language.suggestion import suggest
from app.reports import dice
from app.session.session import Session
from rules.dice.dice import RollNeeded
from rules.library.library import Library
from rules.refusal import Refusal
from rules.scene.forecast import Measure
from rules.state.state import State

_PATIENCE_SECONDS = 0.004
_AFTER_THE_PAINT = 0.04  # Seconds.
_REMEMBERED = 4
_NEXT_TO_NONE = 0.005
_DROPS = (Measure.DROP, Measure.SELF_DROP)


def _worded(state: State, library: Library) -> Line:
    found = suggest(state, library)
    if found is None:
        return line("→ Nothing more is worth doing this turn.", Ink.FAINT)
    spans: list[Span] = [("→ ", Ink.ACCENT), (found.line, Ink.COOL)]
    if found.others:
        spans.append((f", then {found.others} more", Ink.FAINT))
    worth_telling = [
        each for each in found.forecast.figures if each.measure not in _DROPS or each.value > _NEXT_TO_NONE
    ]
    for text, danger in dice.figures(state, worth_telling):
        spans.append((f"   {text}", Ink.HOT if danger else Ink.PLAIN))
    return Line(tuple(spans))


class Suggester:
    def __init__(self, session: Session, redraw: Callable[[], None]) -> None:
        self._session, self._later = session, Later[Line](_PATIENCE_SECONDS, redraw)
        self._known: deque[tuple[State, Library, Line]] = deque(maxlen=_REMEMBERED)
        self._looked_from: State | None = None
        self._scout = ThreadPoolExecutor(1)

    def line(self) -> Line | None:
        """None until it is worked out."""
        session = self._session
        state, library = session.state, session.library
        found = self._recall(state, library) or self._later.get(
            (session.changes, library), lambda: partial(self._work_out, state, library)
        )
        if found and state is not self._looked_from:
            self._looked_from = state
            self._scout.submit(self._look_ahead, session.snapshot(), time.monotonic() + _AFTER_THE_PAINT)
        return found

    def _recall(self, state: State, library: Library) -> Line | None:
        for known, content, worded in list(self._known):
            if content is library and known.turn == state.turn and known == state:
                return worded
        return None

    def _work_out(self, state: State, library: Library) -> Line:
        worded = _worded(state, library)
        self._known.append((state, library, worded))
        return worded

    def _look_ahead(self, session: Session, when: float) -> None:
        time.sleep(max(0, when - time.monotonic()))
        if session.state is not self._looked_from:
            return
        # A turn that hangs on a roll cannot be known beforehand.
        with suppress(Refusal, RollNeeded):
            outcome = session.foresee("next")
            if isinstance(outcome, Resolved) and not self._recall(outcome.scene.state, session.library):
                self._work_out(outcome.scene.state, session.library)
