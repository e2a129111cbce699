"""The library: everything in the content, to search, look at, add and buy."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Tab, Tabs

from app.drawing.text import SIDE_INKS, Ink, Line, Span, fit, line, wrap
from app.language import tokens
from app.language.outcomes import Request
from app.screens import shelves
from app.screens.base import BACK
from app.screens.commanding import CommandingScreen
from app.screens.entries import describe_listing
from app.screens.screen_keys import binding
from app.screens.shelves import RACKS
from app.screens.tracker import Tracker
from app.screens.widgets.picker import Picker
from app.screens.widgets.text_view import TextView
from rules import limits
from rules.library.library import Listing, Shelf
from rules.refusal import Refusal
from rules.sheets.items import Item
from rules.sheets.values import Side
from rules.state.combatant import Combatant

_PRICE, _KIND = 6, 9


def grant(tracker: Tracker, request: Request) -> None:
    tracker.push_screen(LibraryScreen(tracker, *request.words))


class LibraryScreen(CommandingScreen):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "turn(1)", "kind", key_display="Tab"),
        Binding("shift+tab", "turn(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("pagedown", "move(10)", show=False, priority=True),
        Binding("pageup", "move(-10)", show=False, priority=True),
        Binding("shift+down", "read(3)", show=False),
        Binding("shift+up", "read(-3)", show=False),
        *(binding(f"library.{each}", priority=True) for each in ("buy", "sell", "hero", "edit", "new")),
        BACK,
    ]

    def __init__(self, tracker: Tracker, search: str = "", rack: str = "All") -> None:
        super().__init__("Library", tracker)
        self._subject: int | None = None
        self._rack = rack
        self._chosen_by_hand = False
        self._search = Input(
            search, "Type to search", classes="panel search", select_on_focus=False, max_length=limits.NAME
        )
        self._tabs = Tabs(*(Tab(title, id=title) for title in RACKS), active=rack)
        self._tabs.can_focus = False
        self._list, self._detail = Picker(self._label, focus=False), TextView(focus=False)

    def body(self) -> ComposeResult:
        yield self._tabs
        yield Horizontal(Vertical(self._search, self._list, id="side"), self._detail, classes="columns")

    @property
    def _hero(self) -> Combatant | None:
        """Whoever things are given to, or bought for."""
        return self.session.state.here(self._subject)

    def take_stock(self) -> None:
        if self._hero is None and (selected := self.fight.view().subject):
            self._subject = selected.id
        self._narrow(self._list.item.name if self._list.item else "")
        if hero := self._hero:
            purse = ((f"  {each}", Ink.STRONG) for each in shelves.purse(hero))
            self.show_aside(("for ", Ink.FAINT), (hero.name, SIDE_INKS[hero.side]), *purse)

    def _narrow(self, keeping: str = "") -> None:
        found = shelves.search(self.session.library, RACKS[self._rack], self._search.value)
        self._list.show(found, next((place for place, each in enumerate(found) if each.name == keeping), 0))
        self._list.border_title = f"{self._rack}: {len(found)}"
        self._look()

    def _label(self, listing: Listing, width: int) -> list[Span]:
        """The name, how many the hero has, the price, and among mixed entries the kind."""
        tag, ink = shelves.tag(self.session.library, listing, self._hero)
        held = shelves.held(self._hero, listing)
        ends = [(f" ×{held}" if held else "", Ink.GOOD), (f" {tag:>{_PRICE}} " if tag else " ", ink)]
        if len(RACKS[self._rack].shelves) > 1:
            kind, ink = shelves.kind(listing)
            ends.append((f" {fit(kind, _KIND)}", ink))
        return [(fit(listing.name, width - sum(len(text) for text, _ in ends)), Ink.PLAIN), *ends]

    def _look(self) -> None:
        listing, hero = self._list.item, self._hero
        self._detail.border_title = Content(listing.name if listing else "")
        hint = shelves.use(RACKS[self._rack], listing).hint if listing else ""
        does = hint.format(who=hero.name if hero else "the selected")
        self._detail.border_subtitle = Content(f"Enter {does}" if does else "")
        self._detail.show(self._describe)

    def _describe(self, width: int) -> Iterator[Line]:
        if listing := self._list.item:
            yield from describe_listing(self.session.library, listing, width, self._hero)
            return
        yield line("Nothing matches.", Ink.FAINT)
        if elsewhere := shelves.search(self.session.library, RACKS["All"], self._search.value):
            yield from wrap(f"Under All, {len(elsewhere)} would.", width, Ink.FAINT)

    def on_input_changed(self) -> None:
        self._chosen_by_hand = False
        self._narrow()

    def on_option_list_option_highlighted(self) -> None:
        self._look()

    def on_tabs_tab_activated(self) -> None:
        self._go_to_rack(self._tabs.active)

    def _go_to_rack(self, title: str) -> None:
        if title != self._rack:
            self._tabs.active = self._rack = title
            self._narrow()

    def action_turn(self, steps: int) -> None:
        titles = list(RACKS)
        self._go_to_rack(titles[(titles.index(self._rack) + steps) % len(titles)])

    def action_move(self, steps: int) -> None:
        self._chosen_by_hand = True
        self._list.go_to(self._list.place + steps)

    def action_read(self, steps: int) -> None:
        self._detail.go_to(self._detail.scroll_offset.y + steps)

    @property
    def _chosen(self) -> Listing:
        if self._list.item is None:
            raise Refusal("nothing matches the search")
        return self._list.item

    def _filled(self, command: str) -> str:
        if "{who}" in command and self._hero is None:
            raise Refusal("nobody is in the fight to have it")
        return command.format(
            name=tokens.quote(self._chosen.name), who=tokens.typed(self._hero.name) if self._hero else ""
        )

    def on_input_submitted(self) -> None:
        """A match in mid-word may be the rest of a sentence that began with L, so it only asks."""
        sure = self._chosen_by_hand or shelves.names_it(self._search.value, self._chosen)
        self._use("" if sure else " ")

    def on_option_list_option_selected(self) -> None:
        self._use()

    def _use(self, ending: str = "") -> None:
        """An encounter is a whole fight, so there is nothing more to fetch."""
        chosen = self._chosen
        self._deal(shelves.use(RACKS[self._rack], chosen).command + ending)
        if chosen.shelf is Shelf.ENCOUNTER:
            self.tracker.back_to_the_fight()

    def _deal(self, command: str) -> None:
        """The search stays for a second helping, and typing starts a new one."""
        self.write(self._filled(command))
        self._search.select_all()

    def action_buy(self) -> None:
        self._deal("{who}: buy {name}")

    def action_sell(self) -> None:
        self._deal("{who}: sell {name}")

    def action_hero(self) -> None:
        present = self.session.state.present.values()
        heroes = [who.id for who in present if who.side is Side.PARTY and who.summoner is None]
        if not heroes:
            raise Refusal("none of the party is here")
        after = heroes.index(self._subject) + 1 if self._subject in heroes else 0
        self._subject = heroes[after % len(heroes)]
        self.take_stock()

    def action_edit(self) -> None:
        self._edit(self.session.library.get(self._chosen.shelf.model, self._chosen.name), named=True)

    def action_new(self) -> None:
        self._edit(RACKS[self._rack].blank, named=False)

    def _edit(self, entry: Item, *, named: bool) -> None:
        from app.screens.edit import form_for
        from app.screens.editor.screen import EditorScreen

        form = form_for(self.session.library, entry, named=named)
        self.app.push_screen(EditorScreen(self.tracker, form, saved=self._show_saved))

    def _show_saved(self, entry: Item) -> None:
        if self._list.item is None or self._list.item.name != entry.name:
            self._go_to_rack("All")
            self._search.value = entry.name
            self._search.select_all()
