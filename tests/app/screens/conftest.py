import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.keys import _character_to_key

from app.screens.tracker import Tracker

NAMED = {"⏎": "enter", "⇥": "tab", "⎋": "escape", "↑": "up", "↓": "down"}


class Seat:
    """Someone at the keyboard."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def type(self, text):
        """Keys arrive in one burst, as from a quick typist."""
        for each in text:
            key = NAMED.get(each) or _character_to_key(each)
            self.app.post_message(events.Key(key, None if each in NAMED else each))
        await self.settle()

    async def press(self, *keys):
        """Named keys, such as ctrl+s, in one burst."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def settle(self):
        """Wait until every key has had its effect, and that has been drawn."""
        await self.pilot.pause()
        while self.app.is_running and (self.app.held_keys.busy or not self._filled):
            await asyncio.sleep(0.005)
        if self.app.is_running and not self.on_the_board:
            await self.pilot.pause()

    @property
    def _filled(self):
        return not hasattr(self.app.screen, "filled") or self.app.screen.filled.is_set()

    @property
    def on_the_board(self):
        return hasattr(self.app, "board") and len(self.app.screen_stack) == 1

    async def sees(self, text):
        """Wait for what a worker or a timer brings."""
        async with asyncio.timeout(30):
            while text not in self.screen:
                await self.pilot.pause(0.02)

    @property
    def screen(self):
        if self.on_the_board:
            return self.app.board.text
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def panes(self):
        return [each.name for each in self.app.board.picture.placed]

    def pane(self, name):
        placed = next(each for each in self.app.board.picture.placed if each.name == name)
        return "\n".join(line.plain for line in placed.drawing.lines)

    def find(self, text, further=0):
        return next(
            (line.index(text) + further, y)
            for y, line in enumerate(self.screen.splitlines())
            if y and text in line
        )


@pytest.fixture
def sit():
    @asynccontextmanager
    async def at(subject, size=(140, 40)):
        app = Tracker(subject.session) if hasattr(subject, "history") else subject
        async with app.run_test(size=size) as pilot:
            seat = Seat(pilot)
            await seat.settle()
            yield seat
        assert app.faults == []

    return at
