"""The lines at the foot of the fight screen: idle, taking a command, or asking for a roll.

The first paint is idle, so whatever needs the command language is imported when first used.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from app.console.echo import Echo
from app.console.later import Later
from app.drawing.text import Ink, Line, Span, clipped, hints, line
from app.language.outcomes import Done, Request
from app.session.disclosure import Discloses
from app.session.session import Session
from rules.refusal import Refusal

if TYPE_CHECKING:
    from app.console.asking import Asking
    from app.console.line_editor import LineEditor

_RECALLED = 200
_TYPING_HINTS = {"Enter": "do it", "↑↓": "earlier commands", "Esc": "cancel"}
_PREVIEW_SECONDS = 0.005
_WARNING_SECONDS = 3


class Console:
    def __init__(self, session: Session, look: Callable[[Request], None], redraw: Callable[[], None]) -> None:
        """`look` takes the requests for the screen. `redraw` may be called from any thread."""
        self.session, self._look = session, look
        self.editor: LineEditor | None = None
        self.notice = None
        self._previews = Later[list[Line]](_PREVIEW_SECONDS, redraw)
        self._command, self._echo = "", Echo()
        self._confirming: LineEditor | None = None  # The line that last waited for Enter to tell a secret.
        self._typed: list[str] | None = None
        self._recalled = 0
        self.light_line = ""  # The line being typed, if another thread can try it out in no time.
        self._refused = False  # The notice says what is wrong with the line, in place of its preview.
        session.listen(self._hear)

    @cached_property
    def asking(self) -> "Asking":
        from app.console.asking import Asking

        return Asking(self.session)

    def _hear(self, done: Done | None) -> None:
        if done and not self.session.repeating:
            self._echo = Echo()
        if done and (notice := self._echo.after(done)):
            self.notice = notice

    @property
    def notice(self) -> Span | None:
        return self._notice

    @notice.setter
    def notice(self, notice: Span | None) -> None:
        self._notice, self._noticed_at = notice, time.monotonic()

    def fade_notice(self) -> None:
        """Drop the notice, unless it is a warning that there has been no time to read."""
        is_warning = self.notice is not None and self.notice[1] in (Ink.WARM, Ink.HOT)
        if not is_warning or time.monotonic() - self._noticed_at > _WARNING_SECONDS:
            self.notice = None

    @property
    def is_open(self) -> bool:
        return bool(self.editor or self.session.waiting)

    def open(self, text: str = "") -> None:
        from app.console.completion import offers
        from app.console.line_editor import LineEditor

        self.session.reload_content()
        self.editor = LineEditor(text, partial(offers, self.session))
        self._recalled = 0

    def run(self, command: str, *, discreet: bool = False) -> None:
        """A refusal is raised with the console as it was, so that the line can be put right.

        With `discreet`, a command that would show the players a secret waits on the line for Enter.
        """
        editor, self.editor = self.editor, None
        goes_ahead = editor is not None and editor is self._confirming and command == self._command
        if not (self.session.waiting or goes_ahead):
            self._command, self._echo = command, Echo()
        try:
            if isinstance(outcome := self.session.play(command, ask=True, discreet=discreet), Request):
                self._look(outcome)
        except Discloses as disclosure:
            self._confirm(disclosure)
        except Refusal:
            self.editor, self._refused = editor, editor is not None
            raise

    @property
    def is_playing(self) -> bool:
        """Whether a command such as `auto all` has more turns to play."""
        return self.session.repeating is not None and self.session.waiting is None

    def carry_on(self) -> None:
        try:
            self.session.carry_on()
        except Discloses as disclosure:
            self._confirm(disclosure)

    def _confirm(self, disclosure: Discloses) -> None:
        self.open(f"{self._command} ")
        self._confirming = self.editor
        self.notice = (f"{disclosure} Enter goes ahead. {self._echo.so_far()}".strip(), Ink.WARM)

    def press(self, key: str, character: str | None) -> None:
        if self._refused:
            self.notice, self._refused = None, False
        cancels = key in ("escape", "ctrl+c")
        if self.editor and cancels:
            self.editor = None
        elif self.editor:
            self._type(self.editor, key, character)
        elif cancels:
            stopped = "Stopped; the turns already played stand." if self.session.repeating else None
            self.session.cancel()
            self.notice = (stopped or "Cancelled; nothing has changed.", Ink.FAINT)
        elif character == ":":
            self.open()
        else:
            self.asking.press(key, character)

    def _type(self, editor: "LineEditor", key: str, character: str | None) -> None:
        if key == "enter":
            typed = editor.text.strip()
            self._history()[:] = [
                *filter(None, [typed]),
                *(each for each in self._history() if each != typed),
            ]
            self.run(typed)
        elif key in ("up", "down"):
            lines = ["", *self._history()]
            self._recalled = max(0, min(len(lines) - 1, self._recalled + (1 if key == "up" else -1)))
            editor.set(lines[self._recalled])
        elif key == "backspace" and not editor.text:
            self.editor = None
        elif character != ":" or editor.text:
            editor.press(key, character)

    def _history(self) -> list[str]:
        """Newest first. It begins with the campaign's own commands, so it outlasts a restart."""
        if self._typed is None:
            self._typed = list(dict.fromkeys(self.session.history.recent_lines(_RECALLED)))
        return self._typed

    def paste(self, text: str) -> None:
        if "\n" in text.strip() or "\r" in text.strip():
            raise Refusal("paste one line at a time; skyrune run plays a whole script")
        if not self.is_open:
            self.open()
        (self.editor or self.asking.editor).insert(text.strip("\r\n"))

    def _preview(self, editor: "LineEditor", width: int) -> list[Line]:
        from app.console.preview import preview
        from app.console.snapshots import can_serve

        session, text = self.session, editor.text
        unfinished = bool(editor.offers.words) and not text.endswith(" ")
        if not can_serve(session, text):
            return preview(session, text, width, unfinished=unfinished)
        found = self._previews.get(
            (text, width, session.changes, session.library),
            lambda: partial(preview, session.snapshot(), text, width, unfinished=unfinished),
        )
        if found is not None and not self._previews.was_slow:
            self.light_line = text
        return [line("Working it out…", Ink.FRAME)] if found is None else found

    def lines(
        self, width: int, least: int, most: int, idle: Sequence[Line], keys: Mapping[str, str], opener: str
    ) -> list[Line]:
        """The prompt, between `least` and `most` lines under it, and a line of hints."""
        room, self.light_line = width - 3, ""
        below = clipped(self.notice[0], room, max(1, most - len(idle)), self.notice[1]) if self.notice else []
        if self.session.waiting and not self.editor:
            prompt, last = self.asking.prompt(width), hints(self.asking.hints(), width)
            below += self.asking.context(room)
        elif editor := self.editor:
            prompt = Line(((" : ", Ink.ACCENT), *editor.spans(room)))
            asks_leave = editor is self._confirming and editor.text.strip() == self._command
            if not ((self._refused or asks_leave) and below):
                below += self._preview(editor, room)
            last = editor.offers_line(width) or hints(_TYPING_HINTS, width)
        elif self.is_playing:
            prompt, last = line(" Playing… ", Ink.BANNER), hints({"Esc": "stop"}, width)
        else:
            prompt, last = (
                Line(((f" {opener} ", Ink.ACCENT), ("to type a command", Ink.FRAME))),
                hints(keys, width),
            )
            below += [*[Line()] * (least - len(below) - len(idle)), *idle]
        below = [each._replace(spans=(("   ", Ink.PLAIN), *each.spans)) for each in below[:most]]
        return [prompt, *below, *[Line()] * (least - len(below)), last]
