"""The manual, with its charts drawn from the content in use."""

from collections.abc import Sequence
from io import StringIO

from rich.console import Console
from rich.markdown import Markdown
from rich.style import Style

from app.drawing.text import Ink, Line, Span, line
from app.manual import pages
from app.panes.layout import Picture, between
from app.screens.chooser import Chooser
from app.screens.page import STEPS
from app.session.session import Session
from rules.naming import pick

_WIDEST = 110


def _ink(style: Style | None) -> Ink:
    if style is None:
        return Ink.PLAIN
    if style.bgcolor:
        return Ink.COOL
    return Ink.ACCENT if style.underline or style.color else Ink.STRONG if style.bold else Ink.PLAIN


def _rendered(markdown: str, width: int) -> list[Line]:
    console = Console(file=StringIO(), width=width)
    lines = console.render_lines(Markdown(markdown, hyperlinks=True), pad=False)
    return [Line(tuple((segment.text, _ink(segment.style)) for segment in each)) for each in lines]


class ManualPage(Chooser[str]):
    def __init__(self, session: Session, name: str = "") -> None:
        super().__init__(pages.NAMES)
        self._library = session.library
        self._drawn: dict[tuple[str, int], list[Line]] = {}
        self.go_to(pages.NAMES.index(pick("page", name, pages.NAMES)) if name else 0)

    def label(self, item: str, width: int) -> Sequence[Span]:
        return ((item, Ink.PLAIN),)

    def picture(self, width: int, height: int) -> Picture:
        foot = self.foot(width, {"↑↓": "scroll", "Tab or ←→": "page", "Esc": "back"})[1:]
        left, right = between(width, height, foot).left(min(16, width // 4))
        key = (pages.NAMES[self.place], min(_WIDEST, right.inner[0]))
        if key not in self._drawn:
            self._drawn[key] = _rendered(pages.text(key[0], self._library), key[1])
        return Picture(
            line(" Manual", Ink.ACCENT),
            [self.listing("Pages", left), self.detail("", right, self._drawn[key])],
            foot,
        )

    def press(self, key: str, character: str | None) -> None:
        if steps := {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}.get(key):
            self.go_to((self.place + steps) % len(self.items))
        elif steps := STEPS.get("pagedown" if key == "space" else key):
            self.detail_scroll.top += steps
        else:
            super().press(key, character)
