"""The suggested move, with its odds. The likely next one is worked out between keys."""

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
_REMEMBERED = 8
_NEXT_TO_NONE = 0.005
_DROPS = (Measure.DROP, Measure.SELF_DROP)


def _worded(state: State, library: Library) -> Line:
    found = suggest(state, library)
    if found is None:
        return line("→ Nothing more is worth doing this turn.", Ink.FAINT)
    spans: list[Span] = [("→ ", Ink.ACCENT), (found.line, Ink.COOL)]
    if found.others:
        spans.append((f", then {found.others} more", Ink.FAINT))
    blows = [each.value for each in found.forecast.figures if each.measure is Measure.DAMAGE and each.about]
    if len(blows) > 1:
        spans.append((f"   about {sum(blows):.0f} boxes in all", Ink.PLAIN))
    worth_telling = [
        each for each in found.forecast.figures if each.measure not in _DROPS or each.value > _NEXT_TO_NONE
    ]
    # Dangers come first, since a narrow screen cuts the line short.
    for text, danger in sorted(dice.figures(state, worth_telling), key=lambda each: not each[1]):
        spans.append((f"   {text}", Ink.HOT if danger else Ink.PLAIN))
    return Line(tuple(spans))


class Suggester:
    def __init__(self, session: Session, redraw: Callable[[], None]) -> None:
        self._session, self._later = session, Later[Line](_PATIENCE_SECONDS, redraw)
        self._known: deque[tuple[State, Library, Line]] = deque(maxlen=_REMEMBERED)
        self._scout = ThreadPoolExecutor(1)
        self._expected: tuple[int, str] | None = None

    def line(self) -> Line | None:
        """None until it is worked out."""
        session = self._session
        state, library = session.state, session.library
        found = self._recall(state, library) or self._later.get(
            (session.changes, library), lambda: partial(self._work_out, state, library)
        )
        if found:
            self.expect("next")
        return found

    def expect(self, command: str) -> None:
        """Work out the move that would follow this command, which must not need the campaign file."""
        session, history = self._session, self._session.history
        if self._expected != (expected := (session.changes, command)):
            self._expected = expected
            # One undo is often followed by another.
            earlier = history.state_at(history.head - 1) if 0 < history.head < history.last else None
            when = time.monotonic() + _AFTER_THE_PAINT
            self._scout.submit(self._look_ahead, session.snapshot(), expected, earlier, when)

    def _recall(self, state: State, library: Library) -> Line | None:
        for known, content, worded in reversed(list(self._known)):
            if content is library and known.turn == state.turn and known == state:
                return worded
        return None

    def _work_out(self, state: State, library: Library) -> Line:
        worded = self._recall(state, library) or _worded(state, library)
        self._known.append((state, library, worded))
        return worded

    def _look_ahead(
        self, session: Session, expected: tuple[int, str], earlier: State | None, when: float
    ) -> None:
        time.sleep(max(0, when - time.monotonic()))
        if expected != self._expected:
            return
        if earlier:
            self._work_out(earlier, session.library)
        # What hangs on real dice cannot be known beforehand.
        with suppress(Refusal, RollNeeded):
            if isinstance(outcome := session.try_out(expected[1]), Resolved):
                self._work_out(outcome.scene.state, session.library)
