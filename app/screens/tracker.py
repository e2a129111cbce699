"""The game master's app.

A request that reaches beyond the fight screen goes to `grant(tracker, request)` in the module of this package
that is named for its action. That module is imported when first asked for.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module

from textual.app import SystemCommand
from textual.screen import Screen

from app import settings
from app.console.keys import Keymap
from app.drawing.text import Ink
from app.language.outcomes import Request, ScreenAction
from app.language.verb import Verb, every_verb, vocabulary
from app.reports.recap import IDLE_SECONDS, recap
from app.screens import texts
from app.screens.fight import FightPage
from app.screens.page import Page
from app.screens.page_app import PageApp
from app.screens.reader import Reader
from app.session.session import Session
from rules.naming import pick
from rules.refusal import Refusal

_PAGES = ("help", "recap", "manual", "history", "library", "fights", "edit")


class Tracker(PageApp[None]):
    ENABLE_COMMAND_PALETTE = True

    def __init__(self, session: Session, *, remember: bool = False, first: str = "") -> None:
        """With `remember`, a bare `skyrune` opens this campaign next. `first` is a command to begin with."""
        super().__init__()
        self.session, self._remember, self._first = session, remember, first
        try:
            keymap = Keymap(self.settings.keys)
        except Refusal as refusal:
            keymap, self.settings_fault = Keymap({}), f"the remembered keys are not used: {refusal}"
        self.root = self.fight = FightPage(session, keymap, self._grant)

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self._keep(theme=self.theme))
        history = self.session.history
        if history.head and time.time() - history.touched >= IDLE_SECONDS:
            with self.acting():
                self._grant(Request(ScreenAction.RECAP))
        self.call_after_refresh(self.set_timer, 0.01, self._settle_in)

    def _settle_in(self) -> None:
        """Work that the first paint need not wait for."""
        vocabulary()
        if self._remember:
            self._keep(last_campaign=str(self.session.history.file.path.absolute()))
        if problems := [*filter(None, [self.settings_fault]), *self.session.problems]:
            more = f" ({len(problems) - 1} more; skyrune check lists them)" * (len(problems) > 1)
            self.fight.notice = (problems[0] + more, Ink.HOT)
            self.redraw()
        if self._first:
            self.soon(partial(self.fight.write, self._first))

    def _keep(self, **changes: object) -> None:
        with suppress(Refusal):
            settings.remember(**changes)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        for verb in every_verb():
            yield SystemCommand(
                f"{verb.name}: {verb.summary}",
                verb.usage.replace("[", r"\["),
                partial(self._from_palette, verb),
            )

    def _from_palette(self, verb: Verb) -> None:
        del self.fight.stack[1:]
        with self.acting():
            self.fight.write(f"{verb.name} ")

    def _grant(self, request: Request) -> None:
        word = request.words[0] if request.words else ""
        match request.action:
            case ScreenAction.QUIT:
                self.exit()
            case ScreenAction.THEME if word:
                theme = pick("theme", word, self.available_themes)
                settings.remember(theme=theme)
                self.theme = theme
            case ScreenAction.THEME:
                self.search_themes()
            case ScreenAction.BIND:
                keys = self.fight.keymap.rebound(*request.words)
                settings.remember(keys=keys)
                before, self.fight.keymap = self.fight.keymap.keys, Keymap(keys)
                moved = (key for key in self.fight.keymap.keys.values() if key != before[key.action])
                self.fight.notice = (" ".join(f"{key.action} is now {key.key}." for key in moved), Ink.PLAIN)
            case action if action in _PAGES:
                self.fight.open(self._page(request.action, word))
            case action:
                import_module(f"app.screens.{action}").grant(self, request)

    def _page(self, action: ScreenAction, word: str) -> Page:
        from app.screens import editor, fights, history, library

        self.session.reload_content()
        match action:
            case ScreenAction.HELP:
                return Reader("Help", lambda width, _: texts.help_text(self.fight.keymap, width))
            case ScreenAction.RECAP:
                return Reader("The story so far", partial(texts.one_screen, recap(self.session.history)))
            case ScreenAction.MANUAL:
                from app.screens.manual import ManualPage

                return ManualPage(self.session, word)
            case ScreenAction.HISTORY:
                return history.HistoryPage(self.fight, word)
            case ScreenAction.LIBRARY:
                return library.LibraryPage(self.fight, word)
            case ScreenAction.FIGHTS:
                return fights.FightsPage(self.fight)
        return editor.editor_for(self.fight, word)
