"""A screen of text to scroll through."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from app.drawing.text import Line
from app.screens.base import BaseScreen
from app.screens.widgets.text_view import TextView


class Reader(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,question_mark", "leave", "back", key_display="Esc or Enter")
    ]

    def __init__(self, title: str, write: Callable[[int, int], Iterable[Line]]) -> None:
        """`write` gives the lines for a width and a height, which they may exceed."""
        super().__init__(title)
        self.view: TextView = TextView(lambda width: write(width, self.view.size.height))

    def body(self) -> ComposeResult:
        yield self.view
