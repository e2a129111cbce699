import pytest

from app.panes.layout import Box, Panes
from app.panes.log import Log
from app.panes.view import View


class Look:
    """The panes as they stand in the room that a terminal of this size leaves them."""

    def __init__(self, table, size=(140, 40), **viewed):
        self.view = View(table.state, **({"selected": next(iter(table.state.present), None)} | viewed))
        area = Box(0, 1, size[0], size[1] - 4)
        self.placed = {
            each.name: each for each in Panes(Log(table.history)).place(self.view, area, table.history.head)
        }

    def lines(self, pane):
        return self.placed[pane].drawing.lines

    def text(self, pane):
        return "\n".join(line.plain for line in self.lines(pane))

    def row(self, pane, words):
        return next(line for line in self.lines(pane) if words in line.plain)

    def ink(self, pane, words):
        return next(ink for line in self.lines(pane) for text, ink in line.spans if words in text)

    def legend(self, pane):
        return "".join(text for text, _ in self.placed[pane].drawing.legend)


@pytest.fixture
def look():
    return Look
