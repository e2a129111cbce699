"""The lines at the foot of the fight screen: idle, taking a command, or asking for a roll."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from app.campaign.file import FileFault
from app.console.asking import Asking
from app.console.completion import offers
from app.console.line_editor import LineEditor
from app.console.preview import preview
from app.drawing.text import Ink, Line, Span, clipped, hints
from app.language.outcomes import Request
from app.session.session import Session
from rules.refusal import Refusal

_RECALLED = 200
_TYPING_HINTS = {"Enter": "do it", "↑↓": "earlier commands", "Esc": "cancel"}


class Console:
    def __init__(self, session: Session, look: Callable[[Request], None]) -> None:
        self.session, self._look = session, look
        self.editor: LineEditor | None = None
        self.asking = Asking(session)
        self.notice: Span | None = None
        self._typed: list[str] | None = None
        self._recalled = 0

    @property
    def is_open(self) -> bool:
        return bool(self.editor or self.session.waiting)

    def open(self, text: str = "") -> None:
        self.session.reload_content()
        self.editor = LineEditor(text, partial(offers, self.session))
        self._recalled = 0

    def run(self, line: str) -> None:
        """A refusal is raised with the console as it was, so that the line can be put right."""
        editor, self.editor = self.editor, None
        try:
            if isinstance(outcome := self.session.play(line, ask=True), Request):
                self._look(outcome)
        except Refusal as refusal:
            self.editor = editor
            if isinstance(refusal, FileFault):
                self.session.follow()
            raise

    def press(self, key: str, character: str | None) -> None:
        cancels = key in ("escape", "ctrl+c")
        if self.editor and cancels:
            self.editor = None
        elif self.editor:
            self._type(self.editor, key, character)
        elif cancels:
            self.session.cancel()
            self.notice = ("Cancelled; nothing has changed.", Ink.FAINT)
        elif character == ":":
            self.open()
        else:
            self.asking.press(key, character)

    def _type(self, editor: LineEditor, key: str, character: str | None) -> None:
        if key == "enter":
            line = editor.text.strip()
            self._history()[:] = [*filter(None, [line]), *(each for each in self._history() if each != line)]
            self.run(line)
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

    def lines(
        self, width: int, least: int, most: int, idle: Sequence[Line], keys: Mapping[str, str], opener: str
    ) -> list[Line]:
        """The prompt, between `least` and `most` lines under it, and a line of hints."""
        room = width - 3
        below = clipped(self.notice[0], room, max(1, most - len(idle)), self.notice[1]) if self.notice else []
        if self.session.waiting and not self.editor:
            prompt, last = self.asking.prompt(width), hints(self.asking.hints(), width)
            below += self.asking.context(room)
        elif editor := self.editor:
            prompt = Line(((" : ", Ink.ACCENT), *editor.spans(room)))
            unfinished = bool(editor.offers.words) and not editor.text.endswith(" ")
            below = below or preview(self.session, editor.text, room, unfinished=unfinished)
            last = editor.offers_line(width) or hints(_TYPING_HINTS, width)
        else:
            prompt, last = (
                Line(((f" {opener} ", Ink.ACCENT), ("to type a command", Ink.FRAME))),
                hints(keys, width),
            )
            below += idle
        below = [each._replace(spans=(("   ", Ink.PLAIN), *each.spans)) for each in below[:most]]
        return [prompt, *below, *[Line()] * (least - len(below)), last]
