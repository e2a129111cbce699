"""The base of every screen, and of the apps that show them."""

import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Generic, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.screen import Screen

from app import home, settings
from app.panes.layout import Picture, Placed
from app.panes.text import Ink, Line, Span, hints, line, wrap
from app.screens.board import Board
from rules.refusal import Refusal

Result = TypeVar("Result")
_PAGE = 10
_FAR = 10**6
STEPS = {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE, "home": -_FAR, "end": _FAR}
_WHEEL = 3
_SMALLEST = (20, 8)
_TEXTUAL_KEYS = ("ctrl+p", "ctrl+q")


class Page(Screen[None]):
    """A screen says what its picture is, and takes keys, clicks and the wheel."""

    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.board = Board()
        self.notice: Span | None = None
        self.faults: list[Exception] = []

    def picture(self, width: int, height: int) -> Picture:
        raise NotImplementedError

    def press(self, key: str, character: str | None) -> None:
        if key == "escape" or character == "q":
            self.leave()

    def pick(self, placed: Placed, picked: Line, *, twice: bool) -> None:
        """A click on a pane's line."""

    def wheel(self, placed: Placed, steps: int) -> None:
        self.press("down" if steps > 0 else "up", None)

    def paste(self, text: str) -> None:
        """Text pasted into the terminal."""

    def leave(self) -> None:
        self.app.pop_screen()

    def foot(self, width: int, keys: Mapping[str, str], *lines: Line) -> list[Line]:
        notice = wrap(f" {self.notice[0]}", width, self.notice[1], 1)[:3] if self.notice else [Line()]
        return [*lines, *notice, hints(keys, width)]

    def compose(self) -> ComposeResult:
        yield self.board

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """No fault ends the evening. A command is stored whole or not at all, so the state is as it was."""
        try:
            yield
        except Refusal as refusal:
            self.notice = (str(refusal), Ink.HOT)
        except Exception as fault:
            self.faults.append(fault)
            report = home.folder() / "errors.log"
            with suppress(OSError):
                report.parent.mkdir(parents=True, exist_ok=True)
                with report.open("a", encoding="utf-8") as stream:
                    traceback.print_exc(file=stream)
            self.notice = (f"Unexpected {type(fault).__name__}; the campaign is safe. See {report}", Ink.HOT)

    @contextmanager
    def acting(self) -> Iterator[None]:
        self.notice = None
        with self._guarded():
            yield
        self.redraw()

    def redraw(self) -> None:
        width, height = self.app.size
        if width < _SMALLEST[0] or height < _SMALLEST[1]:
            self.board.show(Picture(line("Too small"), [], []), width, max(2, height))
            return
        with self._guarded():
            self.board.show(self.picture(width, height), width, height)
            return
        self.board.show(
            Picture(Line(), [], self.foot(width, {"Esc": "back", "ctrl+q": "quit"})), width, height
        )

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.board.restyle())

    def on_click(self, event: events.Click) -> None:
        if self.is_active and (found := self.board.at(event.screen_x, event.screen_y)):
            with self.acting():
                self.pick(*found, twice=event.chain == 2)

    def _on_wheel(self, event: events.MouseEvent, steps: int) -> None:
        if found := self.board.at(event.screen_x, event.screen_y):
            with self.acting():
                self.wheel(found[0], steps)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._on_wheel(event, -_WHEEL)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._on_wheel(event, _WHEEL)


class PageApp(App[Result], Generic[Result]):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self) -> None:
        super().__init__()
        self.settings, self.settings_fault = settings.Settings(), ""
        try:
            self.settings = settings.load()
        except Refusal as refusal:
            self.settings_fault = str(refusal)
        if self.settings.theme in self.available_themes:
            self.theme = self.settings.theme

    async def on_event(self, event: events.Event) -> None:
        """Keys go straight to the page on top, in order. Queues and focus would lose parts of a burst."""
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        page = self.screen if typed and self.screen_stack else None
        if not isinstance(page, Page) or getattr(event, "key", None) in _TEXTUAL_KEYS:
            await super().on_event(event)
            return
        with page.acting():
            if isinstance(event, events.Key):
                page.press(event.key, event.character if event.is_printable else None)
            elif isinstance(event, events.Paste):
                page.paste(event.text)
