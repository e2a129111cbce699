"""A list to pick from, however long. The rows in sight are drawn first, and the rest between keys."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.strip import Strip
from textual.widgets import OptionList

from app.drawing.text import Ink, Span, fitted
from app.screens.widgets.inks import inked, styles

Item = TypeVar("Item")
_BATCH = 50


class Picker(OptionList, Generic[Item]):
    def __init__(self, label: Callable[[Item, int], Iterable[Span]], *, focus: bool = True) -> None:
        """`label` gives an item's row for a width."""
        super().__init__(classes="panel")
        self.can_focus = focus
        self.items: Sequence[Item] = ()
        self._label, self._width = label, 0
        self._wanted = 0  # The place to highlight, until the list knows its width.
        self._filling = False

    @property
    def place(self) -> int:
        return self._wanted if self.highlighted is None else self.highlighted

    @property
    def item(self) -> Item | None:
        return self.items[self.place] if self.items else None

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())

    def on_resize(self) -> None:
        if self._width != self.scrollable_content_region.width:
            self._width = self.scrollable_content_region.width
            self.redraw()

    async def _on_click(self, event: events.Click) -> None:
        """One click looks, and two choose."""
        event.prevent_default()
        if (place := event.style.meta.get("option")) is not None:
            self.highlighted = place
            if event.chain == 2:
                self.action_select()

    def show(self, items: Sequence[Item], place: int = 0) -> None:
        self.items, self._wanted = items, max(0, min(len(items) - 1, place))
        self.clear_options()
        self.go_to(self._wanted)

    def redraw(self) -> None:
        top = self.scroll_y
        self.show(self.items, self.place)
        self.scroll_y = top
        self.scroll_to_highlight()

    def go_to(self, place: int) -> None:
        self._wanted = max(0, min(len(self.items) - 1, place))
        if self._width and self.items:
            self._draw(self._wanted + self.size.height + 1)
            self.highlighted = self._wanted

    def _draw(self, count: int) -> None:
        rows = (self._label(item, self._width - 2) for item in self.items[self.option_count : count])
        self.add_options([inked(self.app, fitted([("  ", Ink.PLAIN), *row], self._width)) for row in rows])
        if self.option_count < len(self.items) and not self._filling:
            self._filling = True
            self.call_after_refresh(self.set_timer, 0.01, self._go_on)

    def _go_on(self) -> None:
        self._filling = False
        self._draw(self.option_count + _BATCH)

    def render_line(self, y: int) -> Strip:
        """A sign marks the chosen row too, for themes and terminals in which its shade does not show."""
        strip = super().render_line(y)
        if y + self.scroll_offset.y != self.highlighted:
            return strip
        sign = Segment("▶", (next(iter(strip)).style or Style()) + styles(self.app)[Ink.ACCENT])
        return Strip([sign, *strip.crop(1)])

    def action_cursor_up(self) -> None:
        self.go_to(self.place - 1)

    def action_cursor_down(self) -> None:
        self.go_to(self.place + 1)

    def action_page_up(self) -> None:
        self.go_to(self.place - self.size.height)

    def action_page_down(self) -> None:
        self.go_to(self.place + self.size.height)

    def action_last(self) -> None:
        self.go_to(len(self.items))
