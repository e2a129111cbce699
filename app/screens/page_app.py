"""The base of the apps whose first screen is the board. Its pages share that one widget, for speed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from textual import events
from textual.app import ComposeResult

from app.drawing.text import Ink, Line, line
from app.panes.layout import Picture, Placed
from app.screens.base_app import BaseApp
from app.screens.board import Board
from app.screens.page import Page

Result = TypeVar("Result")
_WHEEL = 3
_LEAST_WIDTH, _LEAST_HEIGHT = 20, 8
_TEXTUAL_KEYS = ("ctrl+p", "ctrl+q")


class PageApp(BaseApp[Result], Generic[Result]):
    root: Page

    def __init__(self) -> None:
        super().__init__()
        self.board = Board()

    @property
    def page(self) -> Page:
        return self.root.stack[-1]

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self.board.restyle())
        self.screen_change_signal.subscribe(self, self._uncovered)
        self.redraw()

    def _uncovered(self, _: object) -> None:
        if len(self.screen_stack) == 1:
            self.redraw()

    def on_board_resized(self) -> None:
        self.redraw()

    def tell(self, text: str, ink: Ink = Ink.HOT) -> None:
        if hasattr(self.screen, "say"):
            super().tell(text, ink)
        elif text:
            self.page.notice = (text, ink)

    @contextmanager
    def acting(self) -> Iterator[Page]:
        self.page.before_key()
        with self.guarded():
            yield self.page
        self.after_change()
        self.redraw()

    def soon(self, change: Callable[[], object] = lambda: None) -> None:
        """From any thread or timer: make a change between two keys, guarded as a key is, and redraw."""

        def make() -> None:
            with self.guarded():
                change()
            self.after_change()
            self.redraw()

        self.call_later(make)

    def redraw(self) -> None:
        width, height = self.size
        picture = Picture(line("Too small"), [], [])
        if width >= _LEAST_WIDTH and height >= _LEAST_HEIGHT:
            with self.guarded():
                picture = self.page.picture(width, height)
            if not picture.placed:
                picture = Picture(Line(), [], self.page.foot(width, {"Esc": "back", "ctrl+q": "quit"}))
        self.board.show(picture, width, max(2, height))

    def take_directly(self, event: events.Event) -> bool:
        """While the board is in sight, keys go straight to its page."""
        if len(self.screen_stack) != 1 or getattr(event, "key", None) in _TEXTUAL_KEYS:
            return False
        with self.acting() as page:
            if isinstance(event, events.Key):
                page.press(event.key, event.character if event.is_printable else None)
            elif isinstance(event, events.Paste):
                page.paste(event.text)
        return True

    def _under(self, event: events.MouseEvent) -> tuple[Placed, Line] | None:
        return self.board.at(event.screen_x, event.screen_y) if len(self.screen_stack) == 1 else None

    def on_click(self, event: events.Click) -> None:
        if found := self._under(event):
            with self.acting() as page:
                page.pick(*found, twice=event.chain == 2)

    def _turn_wheel(self, event: events.MouseEvent, steps: int) -> None:
        if found := self._under(event):
            with self.acting() as page:
                page.wheel(found[0], steps)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._turn_wheel(event, -_WHEEL)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._turn_wheel(event, _WHEEL)
