"""Help, made from the live keys and verbs."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import ContentSwitcher, Static, Tab, Tabs

from app.console.keys import FIXED, Keymap
from app.drawing.text import Ink, Line, Span, fit, line, width_of, wrap
from app.language.outcomes import Request
from app.language.verb import Topic, every_verb
from app.panes.legend import LEGEND
from app.screens.base import BaseScreen
from app.screens.screen_keys import SCREEN_KEYS
from app.screens.tracker import Tracker
from app.screens.widgets.inks import inked
from app.screens.widgets.text_view import TextView

_FIRST_TEN = ("library", "start", "next", "auto", "foes", "attack", "use", "damage", "undo", "quit")
_CARD = 34
_FRAME = 2


def grant(tracker: Tracker, _: Request) -> None:
    tracker.push_screen(HelpScreen(tracker.fight.keymap, tracker.screen_keys))


def _pairs(pairs: Mapping[str, str]) -> list[list[Span]]:
    most = max(map(width_of, pairs))
    return [[(fit(key, most + 2), Ink.ACCENT), (does, Ink.PLAIN)] for key, does in pairs.items()]


def _commands(width: int) -> Iterator[Line]:
    for topic in Topic:
        yield line(topic, Ink.STRONG)
        for verb in every_verb(topic):
            yield from wrap(verb.usage, width, Ink.ACCENT, 2)
            yield from (line(f"    {each.plain}") for each in wrap(verb.plain_help, width - 4))
        yield Line()


def _signs(_: int) -> Iterator[Line]:
    return (Line(tuple(row)) for row in _pairs(LEGEND))


class HelpScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,right", "turn(1)", "next page", key_display="Tab", priority=True),
        Binding("shift+tab,left", "turn(-1)", show=False, priority=True),
        Binding("space", "page_down", show=False),
        Binding("escape,enter,question_mark", "leave", "back", key_display="Esc"),
    ]

    def __init__(self, keymap: Keymap, other_keys: Mapping[str, str]) -> None:
        super().__init__("Help")
        self._keymap, self._other_keys = keymap, other_keys
        self._cards, self._columns = VerticalScroll(id="by-job"), HorizontalGroup()
        self._pages = ContentSwitcher(self._cards, initial="by-job", classes="columns")
        titles = {"by-job": "Keys", "commands": "Commands", "signs": "Signs", "moving": "Moving keys"}
        self._tabs = Tabs(*(Tab(title, id=page) for page, title in titles.items()))
        self._tabs.can_focus = False

    def body(self) -> ComposeResult:
        keys = self._keymap.keys
        first = _pairs({keys[action].key: keys[action].help for action in _FIRST_TEN})
        half = len(first) // 2
        rows = [
            [key, (fit(does[0], _CARD - 3), Ink.PLAIN), *right]
            for (key, does), right in zip(first[:half], first[half:], strict=True)
        ]
        example = f"A number selects someone, so 3 {keys['damage'].key} 7 Enter is seven damage to number 3."
        self._cards.compose_add_child(
            self._card("Start with these", [*rows, [(example, Ink.FAINT)]], "first")
        )
        self._cards.compose_add_child(self._columns)
        yield self._tabs
        yield self._pages

    def _card(self, title: str, rows: list[list[Span]], id: str | None = None) -> Static:
        spans = [span for row in rows for span in (("\n", Ink.PLAIN), *row)][1:]
        card = Static(inked(self.app, spans), id=id, classes="panel card")
        card.border_title = Content(title)
        return card

    async def _deal_cards(self) -> None:
        """Each job's card goes to the shortest column."""
        count = max(1, self.size.width // _CARD)
        if count == len(self._columns.children):
            return
        groups: dict[str, dict[str, str]] = {}
        for key in self._keymap.keys.values():
            groups.setdefault(key.group, {})[key.key] = key.help
        groups["Always the same"] = FIXED
        columns: list[list[Static]] = [[] for _ in range(count)]
        heights = [0] * count
        for title, pairs in groups.items():
            shortest = heights.index(min(heights))
            columns[shortest].append(self._card(title, _pairs(pairs)))
            heights[shortest] += len(pairs) + _FRAME
        await self._columns.remove_children()
        await self._columns.mount_all(VerticalGroup(*cards) for cards in columns)

    async def on_resize(self) -> None:
        if self.filled.is_set():
            await self._deal_cards()

    async def fill(self) -> None:
        await self._deal_cards()
        for page, write in (("commands", _commands), ("signs", _signs), ("moving", self._moving)):
            await self._pages.add_content(TextView(write, id=page))

    def _moving(self, width: int) -> Iterator[Line]:
        about = "To move a key for good, type bind damage x or bind library.edit f2."
        yield from wrap(about, width, Ink.FAINT)
        screens = {"fight": [(each.action, each.key, each.help) for each in self._keymap.keys.values()]}
        for action, key in self._other_keys.items():
            screens.setdefault(action.partition(".")[0], []).append((action, key, SCREEN_KEYS[action].help))
        for screen, rows in screens.items():
            yield Line()
            yield line(f"On the {screen} screen", Ink.STRONG)
            for action, key, does in rows:
                yield Line(((fit(action, 16), Ink.COOL), (fit(key, 11), Ink.ACCENT), (does, Ink.PLAIN)))

    def action_turn(self, steps: int) -> None:
        pages = [tab.id or "" for tab in self._tabs.query(Tab)]
        self._tabs.active = pages[(pages.index(self._tabs.active) + steps) % len(pages)]
        self._show(self._tabs.active)

    def on_tabs_tab_activated(self) -> None:
        self._show(self._tabs.active)

    def _show(self, page: str) -> None:
        if page != self._pages.current:
            self._pages.current = page
            self.set_focus(self._pages.visible_content)

    def action_page_down(self) -> None:
        self._cards.action_page_down()
