"""How hard the fight that is being set up would be."""

from collections.abc import Callable, Hashable

from app.console.filling import starts_in_the_air
from app.drawing.text import Ink, Line, line
from app.reports.rehearsal import in_brief, verdict_ink
from app.session.live_rehearsal import LiveRehearsal, of_the_present
from app.session.session import Session
from rules.refusal import Refusal

_RUNS = 100
_FEWEST_RUNS = 12  # With fewer, the word would change too often.
_SETTLING_SECONDS = 0.3  # So that adding several foes starts one rehearsal.


class Verdict:
    def __init__(self, session: Session, redraw: Callable[[], None]) -> None:
        self._session, self._redraw = session, redraw
        self._subject: Hashable = None
        self._live: LiveRehearsal | None = None

    def stop(self) -> None:
        if self._live:
            self._live.stop()
        self._subject = self._live = None

    def line(self, rehearse_key: str) -> Line | None:
        """None while there is nothing to rehearse."""
        self._keep_up()
        if self._live is None or self._live.fault:
            return None
        if (tally := self._live.tally) is None or tally.runs < _FEWEST_RUNS:
            return line("Rehearsing…", Ink.FRAME)
        word = tally.verdict(self._session.state.rules).capitalize()
        more = f"  {rehearse_key} tells more" if self._live.is_over else " …"
        return Line(((word, verdict_ink(word)), (f": {in_brief(tally)}", Ink.PLAIN), (more, Ink.ACCENT)))

    def _keep_up(self) -> None:
        session = self._session
        subject = (session.changes, session.library)
        if subject == self._subject:
            return
        self.stop()
        self._subject = subject
        try:
            rehearsal = of_the_present(session, air=starts_in_the_air(session.state))
        except Refusal:
            return
        # One core is left for the keys.
        self._live = LiveRehearsal(rehearsal, _RUNS, self._redraw, workers=1, delay=_SETTLING_SECONDS)
