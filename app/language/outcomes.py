"""What a command line can come to. Resolving one has no side effect; the session carries it out."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import auto
from typing import NamedTuple

from app.campaign.entry import Entry
from rules.dice.dice import Answer
from rules.record import Choice
from rules.scene.forecast import Forecast
from rules.scene.scene import Scene
from rules.sheets.items import Item
from rules.state.state import State


class Resolved(NamedTuple):
    """A new entry."""

    scene: Scene
    before: State
    base: int
    line: str


class Repeat(NamedTuple):
    """Play a line over and over, as one entry each time, for as long as the state calls for it."""

    line: str
    goes_on: Callable[[State], bool]


class Step(NamedTuple):
    steps: int


class Save(NamedTuple):
    item: Item
    replace: bool


class Restore(NamedTuple):
    """Bring back an abandoned line of play. The newest is number 1."""

    number: int


@dataclass(frozen=True)
class Recover:
    """Put the newest backup in the place of a damaged campaign."""


class ScreenAction(Choice):
    """What only the app can do."""

    HELP = auto()
    MANUAL = auto()
    HISTORY = auto()
    DETAILS = auto()
    CHARTS = auto()
    LIBRARY = auto()
    FIGHTS = auto()
    PARTY = auto()
    RECAP = auto()
    EDIT = auto()
    SELECT = auto()
    MARK = auto()
    FOLD = auto()
    PANE = auto()
    ZOOM = auto()
    BACK = auto()
    FORWARD = auto()
    THEME = auto()
    BIND = auto()
    SHARE = auto()
    EXPORT = auto()
    VICTORY = auto()
    REHEARSE = auto()
    QUIT = auto()


class Request(NamedTuple):
    action: ScreenAction
    words: tuple[str, ...] = ()
    combatants: tuple[int, ...] = ()


class Again(NamedTuple):
    """Resolve an entry's command again, with more options or with Edge spent afterwards."""

    entry: Entry
    options: str = ""
    answers: tuple[Answer, ...] = ()


class Done(NamedTuple):
    entry: Entry | None
    remark: str = ""
    set_aside: int = 0  # How many undone entries it has taken the place of.


Outcome = Resolved | Repeat | Step | Save | Restore | Recover | Request | Forecast
