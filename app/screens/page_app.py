"""The base of the apps. Pages share one screen and one board, as mounting a screen takes ten paints' time."""

import re
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Generic, TypeVar

from textual import events
from textual.app import App, ComposeResult

from app import home, settings
from app.drawing.text import Ink, Line, line
from app.panes.layout import Picture, Placed
from app.screens.board import Board
from app.screens.page import Page
from rules.refusal import Refusal

Result = TypeVar("Result")
Found = TypeVar("Found")
_WHEEL = 3
_LEAST_WIDTH, _LEAST_HEIGHT = 20, 8
_TEXTUAL_KEYS = ("ctrl+p", "ctrl+q")
# Terminals that speak kitty's protocol report these as keys of their own.
_MODIFIER = re.compile(
    r"(.+\+)?((left|right)_(shift|control|alt|super|hyper|meta)|iso_level._shift|\w+_lock)"
)


class PageApp(App[Result], Generic[Result]):
    TITLE = "Skyrune"
    ENABLE_COMMAND_PALETTE = False
    root: Page

    def __init__(self) -> None:
        super().__init__()
        self.board = Board()
        self.faults: list[Exception] = []
        self.settings, self.settings_fault = settings.Settings(), ""
        try:
            self.settings = settings.load()
        except Refusal as refusal:
            self.settings_fault = str(refusal)
        if self.settings.theme in self.available_themes:
            self.theme = self.settings.theme

    @property
    def page(self) -> Page:
        return self.root.stack[-1]

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self.board.restyle())
        self.redraw()

    def on_board_resized(self) -> None:
        self.redraw()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """No fault ends the evening. A command is stored whole or not at all, so the state is as it was."""
        try:
            yield
        except Refusal as refusal:
            self.page.notice = (str(refusal), Ink.HOT)
        except Exception as fault:
            self.faults.append(fault)
            report = home.folder() / "errors.log"
            with suppress(OSError):
                report.parent.mkdir(parents=True, exist_ok=True)
                with report.open("a", encoding="utf-8") as stream:
                    traceback.print_exc(file=stream)
            self.page.notice = (
                f"Unexpected {type(fault).__name__}; the campaign is safe. See {report}",
                Ink.HOT,
            )

    @contextmanager
    def acting(self) -> Iterator[Page]:
        self.page.notice = None
        with self._guarded():
            yield self.page
        self.redraw()

    def soon(self, change: Callable[[], object] = lambda: None) -> None:
        """From any thread or timer: make a change between two keys, guarded as a key is, and redraw."""

        def make() -> None:
            with self._guarded():
                change()
            self.redraw()

        self.call_later(make)

    def in_background(self, work: Callable[[], Found], done: Callable[[Found], object]) -> None:
        """Do `work` in a thread. Its result goes to `done`, and its fault to the notice, between two keys."""

        def run() -> None:
            future = Future[Found]()
            try:
                future.set_result(work())
            except Exception as fault:
                future.set_exception(fault)
            self.soon(lambda: done(future.result()))

        self.run_worker(run, thread=True)

    def redraw(self) -> None:
        width, height = self.size
        picture = Picture(line("Too small"), [], [])
        if width >= _LEAST_WIDTH and height >= _LEAST_HEIGHT:
            with self._guarded():
                picture = self.page.picture(width, height)
            if not picture.placed:
                picture = Picture(Line(), [], self.page.foot(width, {"Esc": "back", "ctrl+q": "quit"}))
        self.board.show(picture, width, max(2, height))

    async def on_event(self, event: events.Event) -> None:
        """Keys go straight to the page, in order. Queues and focus would lose parts of a burst."""
        if isinstance(event, events.Key) and _MODIFIER.fullmatch(event.key):
            return
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if not typed or len(self.screen_stack) != 1 or getattr(event, "key", None) in _TEXTUAL_KEYS:
            await super().on_event(event)
            return
        with self.acting() as page:
            if isinstance(event, events.Key):
                page.press(event.key, event.character if event.is_printable else None)
            elif isinstance(event, events.Paste):
                page.paste(event.text)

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
