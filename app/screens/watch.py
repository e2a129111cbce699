"""The players' read-only view, for a second terminal or a TV."""

from collections.abc import Callable
from contextlib import suppress

from app.campaign.faults import FileFault
from app.campaign.history import History
from app.drawing.scrolling import Scroll
from app.drawing.text import hints
from app.panes import audience
from app.panes.layout import Picture
from app.screens.page import STEPS, Page
from app.screens.page_app import PageApp

_POLL_SECONDS = 0.08
_KEYS = {"↑↓": "scroll", "q": "quit"}


class WatchPage(Page):
    def __init__(self, history: History, close: Callable[[], None]) -> None:
        super().__init__()
        self._history, self._close, self._scroll = history, close, Scroll()

    def picture(self, width: int, height: int) -> Picture:
        with self._history.file.snapshot():
            # Catching up inside the snapshot keeps a newer entry from being judged by older secrets.
            self._history.catch_up()
            foot = self.foot(width, _KEYS) if self.notice else [hints(_KEYS, width)]
            return audience.picture(self._history, width, height, self._scroll, foot)

    def press(self, key: str, character: str | None) -> None:
        self._scroll.top += STEPS.get(key, 0)
        if character == "q" or key == "ctrl+c":
            self._close()


class WatchApp(PageApp[None]):
    def __init__(self, history: History) -> None:
        super().__init__()
        self._history, self.root = history, WatchPage(history, self.exit)

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._follow)

    def _follow(self) -> None:
        # The game master's app may hold the file for a moment; the next look finds it free.
        with suppress(FileFault):
            if self._history.follow() or self.page.notice:
                self.page.notice = None
                self.redraw()
