"""Keys wait their turn.

Textual passes a key from queue to queue, so the next one can overtake it, or reach a screen that is still
mounting. Here each is held until the one before it has had its whole effect.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

# A key runs a binding, the binding posts a message, and its handler moves the focus.
_TRIPS = 3
_PATIENCE_SECONDS = 2


class HeldKeys:
    def __init__(self, app: App[Any], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._held: deque[events.Event] = deque()
        self.busy = False

    def add(self, event: events.Event) -> None:
        self._held.append(event)
        if not self.busy:
            self.busy = True
            self._app.run_worker(self._release(), group="keys")

    async def _release(self) -> None:
        await self.settle()
        while self._held:
            await self._deliver(self._held.popleft())
            await self.settle()
        self.busy = False

    async def settle(self) -> None:
        """Wait until the screen and its focus have stopped changing, with no message still on its way."""
        app, trips = self._app, 0
        while trips < _TRIPS and app.screen_stack:
            screen, focused = app.screen, app.screen.focused
            if filled := getattr(screen, "filled", None):
                await _within_reason(filled)
            for node in (focused or screen).ancestors_with_self:
                await _caught_up(node)
            steady = app.screen_stack[-1:] == [screen] and screen.focused is focused
            trips = trips + 1 if steady else 0


async def _caught_up(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        await _within_reason(reached)


async def _within_reason(event: asyncio.Event) -> None:
    """A widget that is removed meanwhile never answers."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await event.wait()
