"""The first run: the demo, or a new campaign."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from app import home
from app.console.line_editor import LineEditor
from app.drawing.text import Ink, Line, Span, line, wrap
from app.panes.layout import FRAME, Picture, between
from app.screens.chooser import Chooser
from app.screens.page_app import PageApp
from rules.refusal import Refusal

_DEMO, _NEW = "Open the demo: an air battle under way", "Start a new campaign"
_CHOICES = {"d": _DEMO, "n": _NEW}
_ABOUT = (
    "Skyrune tracks encounters for FFRPS and Dreadnought runes. Every command is saved as you give it, "
    "u undoes, and ? lists the keys. Next time, skyrune alone opens your last campaign."
)


class Opening(NamedTuple):
    file: Path | None  # None for the demo.


class WelcomePage(Chooser[str]):
    def __init__(self, done: Callable[[Opening | None], None]) -> None:
        super().__init__((_DEMO, _NEW))
        self._done = done
        self._naming: LineEditor | None = None

    def label(self, item: str, width: int) -> Sequence[Span]:
        return ((list(_CHOICES)[self.items.index(item)], Ink.ACCENT), (f"  {item}", Ink.PLAIN))

    def picture(self, width: int, height: int) -> Picture:
        naming = (
            [Line(((" Campaign name: ", Ink.ACCENT), *self._naming.spans(width - 16)))]
            if self._naming
            else []
        )
        foot = self.foot(
            width,
            {"Enter": "create it" if naming else "choose", "Esc": "back" if naming else "quit"},
            *naming,
        )
        top, rest = between(width, height, foot).top(len(self.items) + FRAME)
        about = wrap(f"{_ABOUT} New campaigns go in {home.campaigns()}.", rest.inner[0], Ink.FAINT)
        return Picture(
            line(" Skyrune", Ink.ACCENT), [self.listing("Welcome", top), self.detail("", rest, about)], foot
        )

    def choose(self, item: str) -> None:
        if item == _DEMO:
            self._done(Opening(None))
        else:
            self._naming = LineEditor()

    def leave(self) -> None:
        self._done(None)

    def press(self, key: str, character: str | None) -> None:
        if not self._naming:
            if character and character in _CHOICES:
                self.choose(_CHOICES[character])
            else:
                super().press(key, character)
        elif key == "enter":
            self._done(Opening(_campaign_file(self._naming.text)))
        elif key == "escape":
            self._naming = None
        else:
            self._naming.press(key, character)


def _campaign_file(name: str) -> Path:
    try:
        home.campaigns().mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise Refusal(f"cannot create {home.campaigns()}: {fault.strerror}") from None
    stem = re.sub(r"[^\w -]+", "", name)[:60].strip() or "campaign"
    return home.campaigns() / f"{stem}{home.SUFFIX}"


class WelcomeApp(PageApp[Opening]):
    def __init__(self) -> None:
        super().__init__()
        self.root = WelcomePage(self.exit)
