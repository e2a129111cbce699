"""Verbs for what only the app can do."""

from typing import Annotated

from app.drawing.pane_names import PaneName
from app.language import words
from app.language.context import Context
from app.language.outcomes import Request, ScreenAction
from app.language.verb import Topic, verb
from app.language.words import Flag, MaybeMany, MaybeOne, MaybeSide, One
from rules.sheets.sheet import Sheet
from rules.state.combatant import Combatant

Pane = Annotated[str | None, words.choice("PANE", lambda _: list(PaneName))]


def _request(action: ScreenAction, *said: str | None, about: list[Combatant] | None = None) -> Request:
    return Request(action, tuple(filter(None, said)), tuple(who.id for who in about or ()))


@verb("recap", Topic.CAMPAIGN)
def recap(_: Context) -> Request:
    """Tell the story so far, and where things stand."""
    return Request(ScreenAction.RECAP)


@verb("rehearse", Topic.SCREEN)
def rehearse(_: Context, *, air: Flag = False, ambush: MaybeSide = None) -> Request:
    """Play the fight out many times from here, changing nothing, and show how it tends to go."""
    return _request(ScreenAction.REHEARSE, "air" if air else None, ambush)


@verb("victory", Topic.SCREEN)
def victory(_: Context) -> Request:
    """Show how the fight went, and what the beaten carried. It opens by itself when a decided fight ends."""
    return Request(ScreenAction.VICTORY)


@verb("help", Topic.SCREEN)
def help_(_: Context) -> Request:
    """List the keys and commands."""
    return Request(ScreenAction.HELP)


@verb("manual", Topic.SCREEN)
def manual(_: Context, page: Annotated[str | None, words.text("PAGE")] = None) -> Request:
    """Read the manual and the rules."""
    return _request(ScreenAction.MANUAL, page)


@verb("history", Topic.SCREEN)
def history(_: Context, search: Annotated[str | None, words.text("TEXT")] = None) -> Request:
    """Review past rounds, with charts and totals."""
    return _request(ScreenAction.HISTORY, search)


@verb("details", Topic.SCREEN)
def details(context: Context, number: words.EntryNumber = 0) -> Request:
    """Show every die and modifier of an entry, by default the last."""
    context.need_entry(number, lowest=0)
    return _request(ScreenAction.DETAILS, str(number))


@verb("charts", Topic.SCREEN)
def charts(_: Context) -> Request:
    """Show this fight's totals, and its Position and damage by round."""
    return Request(ScreenAction.CHARTS)


@verb("library", Topic.SCREEN)
def library(_: Context, search: Annotated[str | None, words.text("TEXT")] = None) -> Request:
    """Browse all content, and add from it."""
    return _request(ScreenAction.LIBRARY, search)


@verb("fights", Topic.SCREEN)
def fights(_: Context) -> Request:
    """List the campaign's fights and its party."""
    return Request(ScreenAction.FIGHTS)


@verb("party", Topic.SCREEN)
def party(_: Context) -> Request:
    """Choose or make the party's heroes."""
    return Request(ScreenAction.PARTY)


@verb("edit", Topic.SCREEN)
def edit(
    _: Context,
    sheet: Annotated[str | None, words.text("SHEET", lambda context: context.library.names(Sheet))] = None,
) -> Request:
    """Open the sheet editor on a combatant, a library sheet or a new one."""
    return _request(ScreenAction.EDIT, sheet)


@verb("select", Topic.SCREEN)
def select(_: Context, who: One) -> Request:
    """Select a combatant, and show its sheet."""
    return _request(ScreenAction.SELECT, about=[who])


@verb("mark", Topic.SCREEN)
def mark(_: Context, who: MaybeMany = None) -> Request:
    """Mark or unmark combatants, for keys to act on together. Alone, it clears the marks."""
    return _request(ScreenAction.MARK, about=who)


@verb("fold", Topic.SCREEN)
def fold(_: Context, who: MaybeOne = None) -> Request:
    """Unfold or fold a group's row."""
    return _request(ScreenAction.FOLD, about=[who] if who else [])


@verb("pane", Topic.SCREEN)
def pane(_: Context, name: Pane = None) -> Request:
    """Go to a pane, or to the next one."""
    return _request(ScreenAction.PANE, name)


@verb("zoom", Topic.SCREEN)
def zoom(_: Context, name: Pane = None) -> Request:
    """Fill the screen with a pane, or go back."""
    return _request(ScreenAction.ZOOM, name)


@verb("back", Topic.SCREEN)
def back(_: Context) -> Request:
    """Look at the round before."""
    return Request(ScreenAction.BACK)


@verb("forward", Topic.SCREEN)
def forward(_: Context) -> Request:
    """Look at the round after, or at the present."""
    return Request(ScreenAction.FORWARD)


@verb("theme", Topic.SCREEN)
def theme(_: Context, name: Annotated[str | None, words.text("THEME")] = None) -> Request:
    """Choose a colour theme. It is remembered."""
    return _request(ScreenAction.THEME, name)


@verb("bind", Topic.SCREEN)
def bind(
    _: Context, action: Annotated[str, words.text("ACTION")], key: Annotated[str, words.text("KEY")]
) -> Request:
    """Move an action to another key, as in `bind damage x`. It is remembered."""
    return _request(ScreenAction.BIND, action, key)


@verb("quit", Topic.SCREEN)
def quit_(_: Context) -> Request:
    """Leave. Everything is already saved."""
    return Request(ScreenAction.QUIT)
