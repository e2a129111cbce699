"""The colours of each ink in a theme. Weight and reversal carry the meaning where colour cannot."""

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from app.drawing.text import Ink

# Sides and heat keep their hues in every theme, so that they always mean the same.
_HUES = {
    Ink.PARTY: ("#6cb6ff", "#0550ae"),
    Ink.FOES: ("#ff9b85", "#a4350f"),
    Ink.NEUTRAL: ("#d2b8ff", "#6639ba"),
    Ink.COOL: ("#62d0dc", "#09666f"),
    Ink.GOOD: ("#7ed37e", "#116329"),
    Ink.WARM: ("#f0c050", "#7d4e00"),
    Ink.HOT: ("#ff6b6b", "#c01020"),
    Ink.GLITCH: ("#f08ce8", "#9c1a8c"),
}
_TERMINAL_HUES = {
    Ink.PARTY: "blue",
    Ink.FOES: "red",
    Ink.NEUTRAL: "magenta",
    Ink.COOL: "cyan",
    Ink.GOOD: "green",
    Ink.WARM: "yellow",
    Ink.HOT: "red",
    Ink.GLITCH: "magenta",
}
_WEIGHTS = {
    Ink.STRONG: Style(bold=True),
    Ink.STRUCK: Style(strike=True),
    Ink.HOT: Style(bold=True),
    Ink.ACCENT: Style(bold=True),
    Ink.ALARM: Style(bold=True, reverse=True),
    Ink.BANNER: Style(bold=True, reverse=True),
    Ink.CURSOR: Style(bold=True, reverse=True),
}


def _colours(theme: Theme, variables: dict[str, str]) -> tuple[dict[Ink, Style], Style, Style]:
    paper = Color.parse(variables["background"])
    if paper.ansi is not None:
        colours = {ink: Style(color=name) for ink, name in _TERMINAL_HUES.items()}
        colours |= dict.fromkeys((Ink.FAINT, Ink.STRUCK, Ink.FRAME), Style(dim=True))
        return colours | {Ink.ALARM: colours[Ink.HOT]}, Style(), Style(underline=True)
    text = paper + Color.parse(variables["foreground"])
    accent = paper + Color.parse(variables["text-accent"])
    hues = {
        ink: Color.parse(on_dark if theme.dark else on_light) for ink, (on_dark, on_light) in _HUES.items()
    }
    hues |= dict.fromkeys((Ink.FAINT, Ink.STRUCK), paper.blend(paper.get_contrast_text(1), 0.58))
    hues |= dict.fromkeys((Ink.ACCENT, Ink.BANNER), accent if theme.dark else accent.darken(0.1))
    hues |= {Ink.ALARM: hues[Ink.HOT], Ink.FRAME: paper.blend(text, 0.3)}
    plain = Style(color=text.rich_color, bgcolor=paper.rich_color)
    selected = plain + Style(bgcolor=paper.blend(text, 0.13).rich_color)
    return {ink: Style(color=hue.rich_color) for ink, hue in hues.items()}, plain, selected


def styles(theme: Theme, variables: dict[str, str]) -> tuple[dict[Ink, Style], dict[Ink, Style]]:
    """The style of each ink on a plain line, and on a selected one."""
    colours, plain, selected = _colours(theme, variables)
    inks = {ink: colours.get(ink, Style()) + _WEIGHTS.get(ink) for ink in Ink}
    return {ink: plain + style for ink, style in inks.items()}, {
        ink: selected + style for ink, style in inks.items()
    }
