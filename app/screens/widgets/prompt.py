"""A question with one line for its answer."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from app.drawing.text import Ink
from app.screens.base_app import BaseApp
from app.screens.widgets.inks import inked
from rules import limits


class Prompt(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    app: getters.app[BaseApp[Any]] = getters.app(BaseApp)

    def __init__(self, question: str, take: Callable[[str], None], text: str = "", guide: str = "") -> None:
        """If `take` refuses the answer, the prompt stays open and says why."""
        super().__init__()
        self._question, self._take, self._text, self._guide = question, take, text, guide
        self._remark = Static(Content(guide))

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="panel") as box:
            box.border_title = Content(self._question)
            box.border_subtitle = "Enter accepts, Esc cancels"
            yield Input(self._text, compact=True, max_length=limits.LINE)
            yield self._remark

    def say(self, text: str, ink: Ink = Ink.PLAIN) -> None:
        self._remark.update(inked(self.app, [(text, ink)]) if text else Content(self._guide))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if self.is_active:
            with self.app.guarded():
                self._take(event.value.strip())
                self.dismiss()
