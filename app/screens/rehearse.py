"""The rehearsal, filling in as its fights are played."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message

from app.drawing.text import Ink, Line, wrap
from app.language.outcomes import Request
from app.reports import rehearsal as report
from app.screens.base import BaseScreen
from app.screens.tracker import Tracker
from app.screens.widgets.text_view import TextView
from app.session.live_rehearsal import LiveRehearsal, asked_for
from app.session.rehearsing import RUNS
from rules.tactics.rehearsal import Rehearsal


def grant(tracker: Tracker, request: Request) -> None:
    tracker.push_screen(RehearsalScreen(asked_for(tracker.session, request)))


def _title(rehearsal: Rehearsal) -> str:
    state = rehearsal.state
    if state.turn.round:
        return f"Rehearsal: {state.fight.name}, from round {state.turn.round}"
    where = "in the air" if rehearsal.air or state.fight.air else "on the ground"
    ambush = f", ambush by the {rehearsal.ambush}" if rehearsal.ambush else ""
    return f"Rehearsal: {state.fight.name}, {where}{ambush}"


class RehearsalScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter", "leave", "stop and go back", key_display="Esc")
    ]

    class Progressed(Message):
        pass

    def __init__(self, rehearsal: Rehearsal) -> None:
        super().__init__(_title(rehearsal))
        self._rehearsal, self.view = rehearsal, TextView(self._lines)
        self.live: LiveRehearsal | None = None

    def body(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        self.live = LiveRehearsal(self._rehearsal, RUNS, lambda: self.post_message(self.Progressed()))

    def on_unmount(self) -> None:
        if self.live:
            self.live.stop()

    def on_rehearsal_screen_progressed(self) -> None:
        self.view.show(self._lines, from_top=False)
        if self.live:
            played = self.live.tally.runs if self.live.tally else 0
            self.show_aside((f"{played} of {RUNS} fights played", Ink.FAINT))
            self.say(self.live.fault, Ink.HOT)

    def _lines(self, width: int) -> Iterator[Line]:
        if self.live and self.live.tally:
            yield from report.lines(self.live.tally, self._rehearsal.state.rules, width)
        else:
            yield from wrap("Playing the first fights…", width, Ink.FAINT)
