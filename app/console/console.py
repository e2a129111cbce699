"""The lines at the foot of the fight screen: idle, taking a command, or asking for a roll."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from app.campaign.file import FileFault
from app.console.asking import Asking
from app.console.completion import offers
from app.console.line_editor import LineEditor
from app.console.preview import preview
from app.drawing.text import Ink, Line, Span, clipped, hints
from app.language.outcomes import Done, Request
from app.session.session import Session
from rules.dice.dice import Answer, RollNeeded
from rules.refusal import Refusal, Ruling

_RECALLED = 200
_TYPING_HINTS = {"Enter": "do it", "↑↓": "earlier commands", "Esc": "cancel"}


class Console:
    def __init__(self, session: Session, finished: Callable[[Done | Request], None]) -> None:
        self.session, self._finished = session, finished
        self.editor: LineEditor | None = None
        self.asking: Asking | None = None
        self.notice: Span | None = None
        self._typed: list[str] | None = None
        self._recalled = 0

    @property
    def is_open(self) -> bool:
        return bool(self.editor or self.asking)

    def open(self, text: str = "") -> None:
        if self.session.reload_content() and self.session.problems:
            self.notice = (self.session.problems[0], Ink.HOT)
        self.editor, self.asking = LineEditor(text, partial(offers, self.session)), None
        self._recalled = 0

    def run(self, line: str, answers: Sequence[Answer] = (), *, ask: bool = True) -> None:
        """A refusal is raised with the console as it was, so that the line can be put right."""
        try:
            outcome = self.session.play(line, answers, ask=ask)
        except RollNeeded as needed:
            self.editor, self.asking = None, Asking(line, list(answers), needed)
            return
        except FileFault:
            self.asking = None
            self.session.history.follow()
            raise
        editor, self.editor, self.asking = self.editor, None, None
        try:
            if outcome:
                self._finished(outcome)
        except Refusal:
            self.editor = editor
            raise

    def press(self, key: str, character: str | None) -> None:
        if key in ("escape", "ctrl+c"):
            self.notice = ("Cancelled; nothing has changed.", Ink.FAINT) if self.asking else None
            self.editor = self.asking = None
        elif self.asking:
            self._answer(self.asking, key, character)
        elif self.editor:
            self._type(self.editor, key, character)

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

    def _answer(self, asking: Asking, key: str, character: str | None) -> None:
        if key == "enter":
            try:
                self.run(asking.line, asking.answered())
            except Refusal as refusal:
                asking.editor.set("")
                raise Refusal(refusal.reason) if isinstance(refusal, Ruling) else refusal from None
        elif character == "e":
            self.run(asking.line, asking.with_edge())
        elif character == "r":
            self.run(asking.line, asking.answered() if asking.editor.text else asking.answers, ask=False)
        elif character is None or character in "0123456789gbotch":
            asking.editor.press(key, character)

    def paste(self, text: str) -> None:
        if "\n" in text.strip() or "\r" in text.strip():
            raise Refusal("paste one line at a time; skyrune run plays a whole script")
        if not self.is_open:
            self.open()
        if editor := self.asking.editor if self.asking else self.editor:
            editor.insert(text.strip("\r\n"))

    def lines(
        self, width: int, least: int, most: int, idle: Sequence[Line], keys: Mapping[str, str], opener: str
    ) -> list[Line]:
        """The prompt, between `least` and `most` lines under it, and a line of hints."""
        room = width - 3
        below = clipped(self.notice[0], room, max(1, most - len(idle)), self.notice[1]) if self.notice else []
        if self.asking:
            prompt, last = self.asking.prompt(width), hints(self.asking.hints(), width)
            below += self.asking.context(self.session.state, room)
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
