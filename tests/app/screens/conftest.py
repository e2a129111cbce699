import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from app.screens.tracker import Tracker

NAMED = {"⏎": "enter", "⇥": "tab", "⎋": "escape", "↑": "up", "↓": "down"}


class Seat:
    """Someone at the keyboard."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def type(self, text):
        """Keys arrive in one burst, as from a quick typist."""
        for each in text:
            key = NAMED.get(each) or ("space" if each == " " else each)
            self.app.post_message(events.Key(key, None if each in NAMED else each))
        await self.pilot.pause()

    async def sees(self, text):
        """Wait for what a worker or a timer brings."""
        async with asyncio.timeout(30):
            while text not in self.screen:
                await self.pilot.pause(0.02)

    @property
    def screen(self):
        return self.app.board.text

    @property
    def panes(self):
        return [each.name for each in self.app.board.picture.placed]

    def pane(self, name):
        placed = next(each for each in self.app.board.picture.placed if each.name == name)
        return "\n".join(line.plain for line in placed.drawing.lines)

    def find(self, text):
        return next(
            (line.index(text), y) for y, line in enumerate(self.screen.splitlines()) if y and text in line
        )


@pytest.fixture
def sit():
    @asynccontextmanager
    async def at(subject, size=(140, 40)):
        app = Tracker(subject.session) if hasattr(subject, "history") else subject
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            yield Seat(pilot)
        assert app.faults == []

    return at
