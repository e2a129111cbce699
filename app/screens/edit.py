"""Opening the editor on whatever a name stands for."""

from typing import Any

from app.language import names
from app.language.outcomes import Request
from app.language.tokens import quote
from app.screens.editor.form import UNNAMED, Form
from app.screens.editor.screen import EditorScreen
from app.screens.editor.sheet_form import SheetForm
from app.screens.editor.usable_form import UsableForm
from app.screens.tracker import Tracker
from rules.library.library import Library
from rules.naming import combatant_name, fold
from rules.refusal import Refusal
from rules.sheets.items import Ability, BagItem, Item, Usable
from rules.sheets.sheet import Sheet


def grant(tracker: Tracker, request: Request) -> None:
    """The editor on a combatant, on the library's entry, or on a new sheet by that name."""
    name, library = "".join(request.words), tracker.session.library
    present = tracker.session.state.present.values()
    if name.isdecimal() or any(fold(who.name) == fold(name) for who in present):
        who = names.one(present, quote(name))
        tracker.push_screen(EditorScreen(tracker, SheetForm(library, who.own_sheet()), who))
        return
    models: tuple[type[Item], ...] = (Sheet, BagItem, Ability)
    listed = (library.get(model, name) for model in models if library.listing(model, name))
    entry = next(listed, None) or Sheet(name=combatant_name(name or UNNAMED))
    tracker.push_screen(EditorScreen(tracker, form_for(library, entry, named=bool(name))))


def form_for(library: Library, entry: Item, *, named: bool = True) -> Form[Any]:
    if isinstance(entry, Sheet):
        return SheetForm(library, entry, named=named)
    if isinstance(entry, Usable):
        return UsableForm(library, entry, named=named)
    raise Refusal("the editor is for sheets, items and abilities; the manual's content page covers the rest")
