"""The manual, with its charts drawn from the content in use."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input

from app.drawing.text import Ink, Span
from app.language.outcomes import Request
from app.manual import pages, sections
from app.manual.sections import Section
from app.screens.base import BaseScreen
from app.screens.screen_keys import binding
from app.screens.tracker import Tracker
from app.screens.widgets.markdown_view import MarkdownView
from app.screens.widgets.picker import Picker
from rules import limits
from rules.library.library import Library
from rules.naming import fold
from rules.refusal import Refusal


def grant(tracker: Tracker, request: Request) -> None:
    tracker.push_screen(ManualScreen(tracker.session.library, *request.words))


class ManualScreen(BaseScreen):
    AUTO_FOCUS = "MarkdownView"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "turn(1)", "page", key_display="Tab"),
        Binding("shift+tab", "turn(-1)", show=False),
        Binding("right", "turn(1)", show=False),
        Binding("left", "turn(-1)", show=False),
        binding("manual.later"),
        binding("manual.earlier", show=False),
        binding("manual.search"),
        binding("manual.link"),
        binding("manual.back"),
        Binding("down", "next_found(1)", show=False),
        Binding("up", "next_found(-1)", show=False),
        Binding("escape", "leave", "back", key_display="Esc"),
    ]

    def __init__(self, library: Library, wanted: str = "") -> None:
        """`wanted` is the start of a page's name, or else words to search for."""
        super().__init__("Manual")
        named = [name for name in pages.NAMES if fold(name).startswith(fold(wanted))]
        self._library, self.page = library, (named or pages.NAMES)[0]
        self._read: dict[str, list[Section]] = {}
        self._trail: list[tuple[str, int]] = []  # Where each followed link stood.
        self._shown: Section | None = None  # The row of the list that the page was last put in step with.
        self._search = Input(
            "" if named else wanted, "Search", classes="panel search", max_length=limits.NAME
        )
        self._list = Picker(self._label, focus=False)
        self.view = MarkdownView()

    def body(self) -> ComposeResult:
        yield Horizontal(Vertical(self._search, self._list, id="side"), self.view, classes="columns")

    def on_mount(self) -> None:
        if self.page not in pages.MADE:
            self._open(self.page)
        self.watch(self.view, "scroll_y", self._scrolled, init=False)

    async def fill(self) -> None:
        """The pages that are made from the content take too long for the first paint."""
        if self.page in pages.MADE:
            self._open(self.page)
        if self._search.value:
            self.action_search()

    @property
    def _searching(self) -> bool:
        return self.has_class("-searching")

    @property
    def _words(self) -> list[str]:
        return self._search.value.split() if self._searching else []

    def _sections(self, page: str) -> list[Section]:
        if page not in self._read:
            self._read[page] = list(sections.split(page, pages.text(page, self._library)))
        return self._read[page]

    def _label(self, section: Section, width: int) -> Iterator[Span]:
        if self._words:
            yield f"{section.page.capitalize()} ", Ink.FAINT
            yield f"{section.title if section.place else ''} ", Ink.STRONG
            yield section.quote(self._words[0]), Ink.FAINT
        elif section.place:
            yield f"  {section.title}", Ink.PLAIN
        else:
            yield (
                section.page.replace("-", " ").capitalize(),
                Ink.ACCENT if section.page == self.page else Ink.STRONG,
            )

    def _list_contents(self) -> None:
        """Every page, and the sections of the one that is open."""
        rows: list[Section] = []
        for name in pages.NAMES:
            rows += self._sections(name) if name == self.page else [Section(name, 0, name, "")]
        self._list.border_title = "Contents"
        self._list.show(rows, pages.NAMES.index(self.page))
        self._shown = self._list.item

    def _open(self, page: str, place: int = 0) -> None:
        self.page = page
        self.view.open(self._sections(page), self._words)
        self.show_aside((self._sections(page)[0].title, Ink.FAINT))
        if not self._words:
            self._list_contents()
        if place or self._words:
            self._go_to(place)

    def _go_to(self, place: int) -> None:
        self.view.go_to_section(place)
        self._point_at(place)

    def _point_at(self, place: int) -> None:
        if not self._words:
            self._list.go_to(pages.NAMES.index(self.page) + place)
            self._shown = self._list.item

    def _scrolled(self) -> None:
        self._point_at(self.view.section)

    def on_option_list_option_highlighted(self) -> None:
        self._follow_list()

    def _follow_list(self) -> None:
        if (row := self._list.item) and row is not self._shown:
            self._shown = row
            self._open(row.page, row.place)

    def action_turn(self, steps: int) -> None:
        self._stop_searching()
        self._open(pages.NAMES[(pages.NAMES.index(self.page) + steps) % len(pages.NAMES)])

    def action_later(self) -> None:
        self.action_next_found(1, contents_too=True)

    def action_earlier(self) -> None:
        self.action_next_found(-1, contents_too=True)

    def action_next_found(self, steps: int, contents_too: bool = False) -> None:
        if contents_too or self.focused is self._search:
            self._list.go_to(self._list.place + steps)
            self._follow_list()

    def action_search(self) -> None:
        self.add_class("-searching")
        self.set_focus(self._search)
        self._find()

    def on_input_changed(self) -> None:
        if self._searching:
            self._find()

    def _find(self) -> None:
        if not self._words:
            self._open(self.page)
            return
        found = sections.search((each for name in pages.NAMES for each in self._sections(name)), self._words)
        self._list.border_title, self._shown = f"Found: {len(found) or 'nothing'}", None
        self._list.show(found)
        self._follow_list()

    def on_input_submitted(self) -> None:
        self.set_focus(self.view)

    def _stop_searching(self) -> None:
        self.remove_class("-searching")
        self.set_focus(self.view)

    def action_link(self) -> None:
        if not (link := self.view.pick_link()):
            raise Refusal("this page has no links")
        self.say(f"Enter opens {link.target}", Ink.FAINT)

    def on_markdown_view_followed(self, event: MarkdownView.Followed) -> None:
        file, _, anchor = event.target.partition("#")
        page = file.removesuffix(".md") or self.page
        if "://" in file:
            self.app.open_url(event.target)
        elif page not in pages.NAMES:
            raise Refusal(f"{file} is not a page of the manual")
        else:
            self._trail.append((self.page, self.view.scroll_offset.y))
            self._stop_searching()
            self._open(page, next((each.place for each in self._sections(page) if each.anchor == anchor), 0))

    def action_back(self) -> None:
        if not self._trail:
            raise Refusal("no link has been followed")
        page, y = self._trail.pop()
        self._stop_searching()
        self._open(page)
        self.view.draw_until(lambda: len(self.view.strips) > y)
        self.view.go_to(y)

    def action_leave(self) -> None:
        if self._searching:
            place = self.view.section
            self._stop_searching()
            self._open(self.page, place)
        else:
            super().action_leave()
