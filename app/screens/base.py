"""The base of the ordinary screens: a heading, a body, a line for notices, and the keys."""

import asyncio
from pathlib import Path
from typing import Any, ClassVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from app.drawing.text import Ink, Span
from app.screens.base_app import BaseApp
from app.screens.widgets.footer import SteadyFooter
from app.screens.widgets.inks import inked

_WIDE = 116
BACK = Binding("escape", "leave", "back", key_display="Esc")


class BaseScreen(Screen[None]):
    # The one stylesheet. As default rules it is parsed alone, where CSS_PATH would parse all others again.
    DEFAULT_CSS = Path(__file__).with_name("screens.tcss").read_text(encoding="utf-8")
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "leave", show=False)]

    app: getters.app[BaseApp[Any]] = getters.app(BaseApp)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_WIDE, "-wide")]
        # Set now, since the first resize would restyle every widget.
        self.add_class("-wide" if self.app.size.width >= _WIDE else "-narrow", update=False)
        self.filled = asyncio.Event()  # Keys are held until this is set.
        self.heading, self.aside = Static(Content(title), id="heading"), Static(id="aside")
        self._notice, self._keys = Static(id="notice"), HorizontalGroup(id="keys")
        self.notice = ""

    def body(self) -> ComposeResult:
        """The widgets of the first paint."""
        yield from ()

    async def fill(self) -> None:
        """Mount what the first paint need not wait for."""

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(self.heading, self.aside, id="top")
        yield from self.body()
        yield self._notice
        yield self._keys

    def on_mount(self) -> None:
        self.call_after_refresh(self._fill)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Widgets that were mounted a moment ago need no restyling.
        event.refresh_styles &= self.filled.is_set()

    async def _fill(self) -> None:
        try:
            await self.fill()
            await self._keys.mount(SteadyFooter())
            self.refresh_bindings()
        finally:
            self.filled.set()

    async def _on_message(self, message: Message) -> None:
        with self.app.guarded():
            await super()._on_message(message)

    def say(self, text: str, ink: Ink = Ink.PLAIN) -> None:
        """The notice stays until the next key."""
        if text or self.notice:
            self.notice = text
            self._notice.update(inked(self.app, [(text, ink)]))
            self._notice.display = bool(text)

    def show_aside(self, *spans: Span) -> None:
        self.aside.update(inked(self.app, spans))

    def action_leave(self) -> None:
        if self.is_active:
            self.dismiss()
