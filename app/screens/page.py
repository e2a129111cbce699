"""What the board shows. A page says what its picture is, and takes keys, clicks and the wheel."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from textual.screen import Screen

from app.drawing.text import Line, Span, hints, wrap
from app.panes.layout import Picture, Placed

_PAGE = 10
_FAR = 10**6
STEPS = {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE, "home": -_FAR, "end": _FAR}


class Page(ABC):
    def __init__(self) -> None:
        self.notice: Span | None = None
        self.stack: list[Page] = [self]  # The pages that are open, with the one in sight last.

    @abstractmethod
    def picture(self, width: int, height: int) -> Picture: ...

    def before_key(self) -> None:
        """A key, a click or a paste is about to be taken."""
        self.notice = None

    def press(self, key: str, character: str | None) -> None:
        if key == "escape" or character == "q":
            self.leave()

    def pick(self, placed: Placed, picked: Line, *, twice: bool) -> None:
        """A click on a pane's line."""

    def wheel(self, placed: Placed, steps: int) -> None:
        self.press("down" if steps > 0 else "up", None)

    def paste(self, text: str) -> None:
        """Text pasted into the terminal."""

    def resume(self) -> None:
        """The page over this one has closed."""

    def open(self, page: "Page | Screen[None]") -> None:
        """Put another page on the board, or an ordinary screen over it."""
        if isinstance(page, Page):
            page.stack = self.stack
            self.stack.append(page)
        else:
            page.app.push_screen(page)

    def leave(self) -> None:
        self.stack.remove(self)
        self.stack[-1].resume()

    def foot(self, width: int, keys: Mapping[str, str], *lines: Line) -> list[Line]:
        notice = wrap(f" {self.notice[0]}", width, self.notice[1], 1)[:3] if self.notice else [Line()]
        return [*lines, *notice, hints(keys, width)]
