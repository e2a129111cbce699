"""Entering a party: tick ready-made heroes, or make your own."""

from collections.abc import Iterator
from enum import Enum
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from app.drawing.text import Ink, Line, Span, wrap
from app.language.outcomes import Request
from app.language.tokens import quote
from app.reports.english import listed
from app.screens import shelves
from app.screens.commanding import CommandingScreen
from app.screens.entries import describe, describe_listing
from app.screens.screen_keys import binding
from app.screens.shelves import RACKS
from app.screens.tracker import Tracker
from app.screens.widgets.picker import Picker
from app.screens.widgets.text_view import TextView
from rules.library.library import Listing
from rules.refusal import Refusal
from rules.sheets.items import Item
from rules.sheets.sheet import Sheet
from rules.state.combatant import Combatant

_GUIDE = "Who is playing? They stay from fight to fight, with their wounds and bags."
_MAKING = "The editor asks for a name, attributes, skills and gear. Whatever you skip starts average."


class Step(Enum):
    MAKE = "Make a hero of your own"
    DONE = "Done"


Row = Combatant | Listing | Step


def grant(tracker: Tracker, _: Request) -> None:
    tracker.push_screen(PartyScreen(tracker))


class PartyScreen(CommandingScreen):
    AUTO_FOCUS = "Picker"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "choose", "tick", key_display="Space"),
        binding("party.new"),
        binding("party.edit"),
        Binding("escape", "leave", "done", key_display="Esc"),
    ]

    def __init__(self, tracker: Tracker) -> None:
        super().__init__("The party", tracker)
        self._ticked: list[str] = []  # They join as the screen is left.
        self._list, self._detail = Picker[Row](self._label), TextView(focus=False)
        self._list.border_title = "Heroes"

    def body(self) -> ComposeResult:
        yield Static(_GUIDE, classes="guide")
        yield Horizontal(Vertical(self._list, id="side"), self._detail, classes="columns")

    @property
    def unsaved(self) -> bool:
        return bool(self._ticked)

    def take_stock(self) -> None:
        party = self.session.state.party
        joined = {who.name for who in party}
        heroes = [
            each
            for each in shelves.search(self.session.library, RACKS["Heroes"], "")
            if each.name not in joined
        ]
        self._list.show([*party, *heroes, Step.MAKE, Step.DONE], self._list.place)
        self.show_aside((listed([*(who.name for who in party), *self._ticked]), Ink.PARTY))
        self.on_option_list_option_highlighted()

    def _label(self, row: Row, _: int) -> list[Span]:
        if isinstance(row, Step):
            return [(" +  " if row is Step.MAKE else " →  ", Ink.ACCENT), (row.value, Ink.STRONG)]
        if isinstance(row, Combatant):
            return [(" ◆  ", Ink.PARTY), (row.name, Ink.PARTY), ("  in the party", Ink.FAINT)]
        ticked = row.name in self._ticked
        return [
            ("[✓] ", Ink.GOOD) if ticked else ("[ ] ", Ink.FAINT),
            (row.name, Ink.PARTY if ticked else Ink.PLAIN),
            (f"  {' '.join(self._notes(row).split())}", Ink.FAINT),
        ]

    def _notes(self, listing: Listing) -> str:
        try:
            return self.session.library.get(Sheet, listing.name).notes
        except Refusal:
            return "faulty"

    def on_option_list_option_highlighted(self) -> None:
        row = self._list.item
        self._detail.border_title = Content(row.value if isinstance(row, Step) else row.name if row else "")
        self._detail.show(self._describe)

    def _describe(self, width: int) -> Iterator[Line]:
        row, library = self._list.item, self.session.library
        if isinstance(row, Combatant):
            yield from describe(library, row.own_sheet(), width)
        elif isinstance(row, Listing):
            yield from describe_listing(library, row, width)
        else:
            yield from wrap(_MAKING if row is Step.MAKE else self._what_next(), width)

    def _what_next(self) -> str:
        keys = self.fight.keymap.keys
        return (
            f"Next, {keys['library'].key} finds foes or a ready encounter, "
            f"{keys['start'].key} begins the fight, and {keys['help'].key} lists the keys."
        )

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        row = self._list.item
        if row is Step.MAKE:
            self.action_new()
        elif row is Step.DONE:
            self.action_leave()
        elif isinstance(row, Combatant):
            raise Refusal(f"{row.name} is in the party already; between fights, remove takes them out")
        elif isinstance(row, Listing):
            self.session.library.get(Sheet, row.name)
            if row.name in self._ticked:
                self._ticked.remove(row.name)
            else:
                self._ticked.append(row.name)
            self.take_stock()

    def action_new(self) -> None:
        self._edit(RACKS["Heroes"].blank, named=False)

    def action_edit(self) -> None:
        row = self._list.item
        if isinstance(row, Listing):
            self._edit(self.session.library.get(Sheet, row.name), named=True)
        elif isinstance(row, Combatant):
            self.write(f"edit {quote(row.name)}")

    def _edit(self, sheet: Item, *, named: bool) -> None:
        from app.screens.edit import form_for
        from app.screens.editor.screen import EditorScreen

        form = form_for(self.session.library, sheet, named=named)
        self.app.push_screen(EditorScreen(self.tracker, form, saved=self._made, may_add=False))

    def _made(self, sheet: Item) -> None:
        listing = self.session.library.listing(Sheet, sheet.name)
        if listing and shelves.is_hero(listing) and sheet.name not in self._ticked:
            self._ticked.append(sheet.name)

    def action_leave(self) -> None:
        joining = list(self._ticked)
        for name in joining:
            # The app rolls a latecomer's initiative, since a question for each would interrupt the rest.
            self.session.play(f"add {quote(name)}")
            self._ticked.remove(name)
        super().action_leave()
        if joining and not self.session.state.turn.round:
            self.tracker.tell(f"The party is ready. {self._what_next()}", Ink.GOOD)
