"""The library: everything in the content, to search, look at and add."""

from collections.abc import Iterator, Sequence

from app.console.filling import Blanks
from app.console.line_editor import LineEditor
from app.drawing.text import Ink, Line, Span, fit, flow, line, wrap
from app.language.tokens import quote
from app.panes.layout import Picture, between
from app.reports import items
from app.screens.chooser import Chooser
from app.screens.editor import EditorPage
from app.screens.fight import FightPage
from rules.library.library import Listing, Shelf
from rules.naming import fold
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet

# What Enter does with each kind of entry: its hint, and the command.
_USES = {
    Shelf.ENCOUNTER: ("load", "load {name}"),
    Shelf.WEAPON: ("give to", "set {who} weapons+={name}"),
    Shelf.ARMOR: ("give to", "set {who} armor+={name}"),
    Shelf.RUNE: ("give to", "set {who} runes+={name}"),
    Shelf.SPELL: ("teach to", "{who}: learn {name}"),
    Shelf.CONDITION: ("apply to", "condition {who} {name}"),
}
_LABEL = 10
_ADD = ("add to the fight", "add {name}")


class LibraryPage(Chooser[Listing]):
    def __init__(self, fight: FightPage, search: str = "") -> None:
        super().__init__([])
        self._fight, self._search = fight, LineEditor(search)
        self._narrow()

    def _narrow(self) -> None:
        """Every word must be found somewhere in an entry. A match in the name ranks first."""
        library, words = self._fight.session.library, [fold(word) for word in self._search.text.split()]
        listings = (each for shelf in Shelf for each in library.listings(shelf.model) if each.shelf is shelf)
        found = [
            each
            for each in listings
            if all(word in fold(f"{each.shelf}{list(each.table.values())}") for word in words)
        ]
        whole = "".join(words)
        self.items = sorted(
            found,
            key=lambda each: (
                fold(each.name) != whole,
                not fold(each.name).startswith(whole),
                whole not in fold(each.name),
            ),
        )
        self.go_to(0)

    def label(self, item: Listing, width: int) -> Sequence[Span]:
        return ((fit(item.name, width - 10), Ink.PLAIN), (f" {item.shelf}", Ink.FAINT))

    def _preview(self, listing: Listing, width: int) -> Iterator[Line]:
        try:
            item = self._fight.session.library.get(listing.shelf.model, listing.name)
        except Refusal as refusal:
            yield from wrap(str(refusal), width, Ink.HOT)
            return
        for label, text in (*items.fields(item), ("File", listing.source)):
            yield from flow(
                [
                    (f"{label:<{_LABEL}}" if label else "", Ink.FAINT),
                    *((word, Ink.PLAIN) for word in text.split()),
                ],
                width,
                indent=2,
            )

    def picture(self, width: int, height: int) -> Picture:
        listing, subject = self.item, self._fight.view().subject
        does = _USES.get(listing.shelf, _ADD)[0] if listing else "add"
        does += f" {subject.name if subject else 'the selected'}" * does.endswith(" to")
        keys = {"Enter": does, "↑↓": "choose", "ctrl+e": "edit", "ctrl+n": "new sheet", "Esc": "back"}
        foot = self.foot(width, keys, Line(((" Search: ", Ink.ACCENT), *self._search.spans(width - 9))))
        left, right = between(width, height, foot).left(min(40, width // 2))
        lines = (
            list(self._preview(listing, right.inner[0])) if listing else [line("Nothing matches.", Ink.FAINT)]
        )
        placed = [
            self.listing(f"{len(self.items)} entries", left),
            self.detail(listing.name if listing else "", right, lines),
        ]
        return Picture(line(" Library", Ink.ACCENT), placed, foot)

    def choose(self, item: Listing) -> None:
        command = _USES.get(item.shelf, _ADD)[1]
        who = Blanks(self._fight.view(), None).one if "{who}" in command else ""
        self._fight.write(command.format(name=quote(item.name), who=who))
        self.notice = self._fight.notice
        if self._fight.console.is_open:
            self.leave()

    def press(self, key: str, character: str | None) -> None:
        before, library = self._search.text, self._fight.session.library
        if key == "ctrl+n":
            self.open(EditorPage(self._fight, None))
        elif key == "ctrl+e":
            if self.item is None or self.item.shelf.model is not Sheet:
                raise Refusal("the editor is for characters, craft and espers")
            self.open(EditorPage(self._fight, library.get(Sheet, self.item.name)))
        elif not self._search.press(key, character):
            super().press(key, None)
        elif self._search.text != before:
            self._narrow()

    def paste(self, text: str) -> None:
        self._search.insert(text)
        self._narrow()

    def resume(self) -> None:
        self._narrow()
