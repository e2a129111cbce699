"""The line of keys."""

from textual.screen import Screen
from textual.widgets import Footer


class SteadyFooter(Footer):
    """Textual's is rebuilt whenever the focus moves, which would double the time of a step in a form."""

    def __init__(self) -> None:
        super().__init__(show_command_palette=False, compact=True)
        self._shown: set[tuple[str, str]] | None = None

    def bindings_changed(self, screen: Screen[object]) -> None:
        shown = {
            (key, each.binding.action) for key, each in screen.active_bindings.items() if each.binding.show
        }
        if shown != self._shown:
            self._shown = shown if self.app.app_focus else None
            super().bindings_changed(screen)
