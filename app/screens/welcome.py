"""The way in: a recent campaign, a new one, or the demo."""

import re
import time
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from app import __version__, home
from app.drawing.text import Ink, Span, fit
from app.screens.base import BaseScreen
from app.screens.base_app import BaseApp
from app.screens.widgets.picker import Picker
from app.screens.widgets.prompt import Prompt
from rules import limits
from rules.refusal import Refusal, printable

_LOGO = """\
┏━┓╻┏ ╻ ╻┏━┓╻ ╻┏┓╻┏━╸
┗━┓┣┻┓┗┳┛┣┳┛┃ ┃┃┗┫┣╸\u00a0
┗━┛╹ ╹ ╹ ╹┗╸┗━┛╹ ╹┗━╸"""
_ABOUT = "An encounter tracker for FFRPS and Dreadnought runes"
_DAY = 24 * 3600


class Opening(NamedTuple):
    file: Path | None  # None for the demo.
    first: str = ""  # A command to begin with.


class Start(Enum):
    DEMO = (
        "d",
        "Open the demo",
        "An air battle under way, to try the keys on. It is a fresh copy each time.",
    )
    NEW = (
        "n",
        "Start a new campaign",
        "Name it, and choose its party. Every command is saved as you give it.",
    )


class Recent(NamedTuple):
    played: float
    file: Path


def recent_campaigns(remembered: list[str]) -> list[Recent]:
    """Those opened lately and those in the user's folder, with the last played first."""
    found = []
    for file in {*map(Path, remembered), *home.campaigns().glob(f"*{home.SUFFIX}")}:
        with suppress(OSError):
            found.append(Recent(file.stat().st_mtime, file))
    return sorted(found, reverse=True)


def _ago(moment: float) -> str:
    days = round((time.mktime((*time.localtime()[:3], 0, 0, 0, 0, 0, -1)) - moment) / _DAY + 0.5)
    if days > 30:
        return time.strftime("%Y-%m-%d", time.localtime(moment))
    return "today" if days < 1 else "yesterday" if days == 1 else f"{days} days ago"


class WelcomeScreen(BaseScreen):
    AUTO_FOCUS = "Picker"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new", "new campaign"),
        Binding("d", "demo", "demo"),
        Binding("escape", "leave", "quit", key_display="Esc"),
    ]

    def __init__(self, recent: list[Recent]) -> None:
        super().__init__("Skyrune")
        self._rows: list[Recent | Start] = [*recent, *Start]
        self._list, self._guide = Picker(self._label), Static(classes="guide")
        self._list.border_title = "Recent campaigns" if recent else "Welcome"
        self._list.border_subtitle = "Enter opens it"

    def body(self) -> ComposeResult:
        yield Vertical(
            Static(_LOGO, id="logo"), Static(_ABOUT, id="about"), self._list, self._guide, id="middle"
        )

    def on_mount(self) -> None:
        self.show_aside((__version__, Ink.FAINT))
        self._list.styles.height = len(self._rows) + 2
        self._list.show(self._rows)
        self.say(self.app.settings_fault, Ink.HOT)

    def _label(self, row: Recent | Start, width: int) -> list[Span]:
        if isinstance(row, Start):
            return [(f"{row.value[0]}  ", Ink.ACCENT), (row.value[1], Ink.PLAIN)]
        return [
            ("◆  ", Ink.PARTY),
            (fit(row.file.stem, width - 16), Ink.STRONG),
            (f"{_ago(row.played):>12}", Ink.FAINT),
        ]

    def on_option_list_option_highlighted(self) -> None:
        if row := self._list.item:
            self._guide.update(Content(row.value[2] if isinstance(row, Start) else printable(str(row.file))))

    def on_option_list_option_selected(self) -> None:
        row = self._list.item
        if isinstance(row, Recent):
            self.app.exit(Opening(row.file))
        elif row is Start.DEMO:
            self.action_demo()
        else:
            self.action_new()

    def action_demo(self) -> None:
        self.app.exit(Opening(None))

    def action_new(self) -> None:
        self.app.push_screen(
            Prompt("Name the campaign", self._create, guide=f"It is kept in {home.campaigns()}")
        )

    def _create(self, name: str) -> None:
        stem = re.sub(r"[^\w -]+", "", name)[: limits.NAME].strip() or "campaign"
        file = home.campaigns() / f"{stem}{home.SUFFIX}"
        try:
            home.campaigns().mkdir(parents=True, exist_ok=True)
            self.app.exit(Opening(file, "" if file.exists() else "party"))
        except OSError as fault:
            raise Refusal(f"cannot create {file}: {fault.strerror}") from None

    def action_leave(self) -> None:
        self.app.exit()


class WelcomeApp(BaseApp[Opening]):
    def get_default_screen(self) -> WelcomeScreen:
        last = [self.settings.last_campaign] if self.settings.last_campaign else []
        return WelcomeScreen(recent_campaigns([*last, *self.settings.recent]))
