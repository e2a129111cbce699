"""What every app of Skyrune's has: the remembered theme, keys in their order, and a guard against faults."""

import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Generic, TypeVar

from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.dom import DOMNode

from app import home, settings
from app.drawing.text import Ink
from app.screens.held_keys import HeldKeys
from rules.refusal import Refusal, printable

Result = TypeVar("Result")
# Terminals that speak kitty's protocol report these as keys of their own.
_MODIFIER = re.compile(
    r"(.+\+)?((left|right)_(shift|control|alt|super|hyper|meta)|iso_level._shift|\w+_lock)"
)


class BaseApp(App[Result], Generic[Result]):
    TITLE = "Skyrune"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self) -> None:
        super().__init__()
        self.animation_level = "none"
        self.held_keys = HeldKeys(self, self.deliver)
        self.faults: list[Exception] = []
        self.settings, self.settings_fault = settings.Settings(), ""
        try:
            self.settings = settings.load()
        except Refusal as refusal:
            self.settings_fault = str(refusal)
        if self.settings.theme in self.available_themes:
            self.theme = self.settings.theme

    def tell(self, text: str, ink: Ink = Ink.HOT) -> None:
        """Put a notice on the screen in sight."""
        if say := getattr(self.screen, "say", None):
            say(text, ink)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """No fault ends the evening. A command is stored whole or not at all, so the state is as it was."""
        try:
            yield
        except Refusal as refusal:
            self.tell(str(refusal))
        except Exception as fault:
            self.faults.append(fault)
            report = home.folder() / "errors.log"
            with suppress(OSError):
                report.parent.mkdir(parents=True, exist_ok=True)
                with report.open("a", encoding="utf-8") as stream:
                    traceback.print_exc(file=stream)
            self.tell(f"Unexpected {type(fault).__name__}; the campaign is safe. See {report}")

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        handled = True
        with self.guarded():
            handled = await super().run_action(action, default_namespace, namespaces)
        self.after_change()
        return handled

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif isinstance(event, events.Key) and _MODIFIER.fullmatch(event.key):
            return
        elif self.held_keys.busy or not self.take_directly(event):
            self.held_keys.add(event)

    def after_change(self) -> None:
        """A key or a worker has had its effect."""

    def take_directly(self, event: events.Event) -> bool:
        """Whether the app has dealt with this key or paste by itself, with no need of Textual's queues."""
        return False

    async def deliver(self, event: events.Event) -> None:
        if not self.take_directly(event):
            self.tell("")
            if isinstance(event, events.Paste):
                # A text field would show escape codes as they are, and keep only the first line.
                event.text = printable(" ".join(event.text.split()))
            await super().on_event(event)
