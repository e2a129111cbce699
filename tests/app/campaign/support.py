"""What the tests of the campaign file share."""

import shutil
from contextlib import closing
from pathlib import Path

from app.campaign.history import History

FIXTURES = Path(__file__).parents[2] / "fixtures"
PAGE = 4096


def fixture(name, folder):
    return Path(shutil.copy(FIXTURES / name, folder))


def typed(history):
    """The present line's commands, undone ones too."""
    return [history.entry(number).line for number in range(1, history.last + 1)]


def everything(path):
    """All that a file holds, but for the counts and times of its commits."""
    with closing(History(path)) as history:
        aside = [(line, history.abandoned_entries(line.number)) for line in history.abandoned()]
        numbers = range(history.last + 1)
        entries = [history.entry(number) for number in numbers[1:]]
        return history.head, history.state, entries, [history.state_at(number) for number in numbers], aside


def zero(path, page):
    with path.open("r+b") as stream:
        stream.seek((page - 1) * PAGE)
        stream.write(bytes(PAGE))
