"""Inked text for Textual's widgets. It never passes through markup, so users' words stay words."""

from collections.abc import Iterable
from typing import Any

from rich.style import Style
from rich.text import Text
from textual.app import App

from app.drawing.text import Ink, Span
from app.screens import palette
from rules.refusal import printable

_by_theme: dict[str, dict[Ink, Style]] = {}


def styles(app: App[Any]) -> dict[Ink, Style]:
    """The board's inks, with the background left to the widget."""
    if app.theme not in _by_theme:
        theme = app.current_theme
        variables = theme.to_color_system().generate() | theme.variables
        _by_theme[app.theme] = {
            ink: style.without_color + Style(color=style.color)
            for ink, style in palette.styles(theme, variables)[0].items()
        }
    return _by_theme[app.theme]


def inked(app: App[Any], spans: Iterable[Span]) -> Text:
    inks = styles(app)
    return Text.assemble(*((printable(text), inks[ink]) for text, ink in spans), end="")
