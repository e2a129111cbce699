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
from app.reports.scope import IDLE_SECONDS
from app.screens import screen_keys
from app.screens.fight import FightPage
from app.screens.page_app import PageApp
from app.session.session import Session
from rules.naming import pick
from rules.refusal import Refusal

_CONTENT_SECONDS = 2


class Tracker(PageApp[None]):
    ENABLE_COMMAND_PALETTE = True

    def __init__(self, session: Session, *, remember: bool = False, first: str = "") -> None:
        """With `remember`, a bare `skyrune` opens this campaign next. `first` is a command to begin with."""
        super().__init__()
        self.session, self._remember, self._first = session, remember, first
        # Shown after the first paint.
        self.announcements = [self.settings_fault] if self.settings_fault else []
        self._announced: list[str] | None = None  # The content's problems, as last heard.
        try:
            keymap, self.screen_keys = (
                Keymap(self.settings.keys),
                screen_keys.in_use(self.settings.screen_keys),
            )
        except Refusal as refusal:
            keymap, self.screen_keys = Keymap({}), screen_keys.in_use({})
            self.announcements.append(f"the remembered keys are not used: {refusal}")
        self.root = self.fight = FightPage(session, keymap, self._grant, self)

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self._keep(theme=self.theme))
        if self.settings.screen_keys:
            self.set_keymap(screen_keys.moved(self.screen_keys))
        history = self.session.history
        if history.head and time.time() - history.touched >= IDLE_SECONDS and not self._first:
            with self.acting():
                self._grant(Request(ScreenAction.RECAP))
        self.call_after_refresh(self.set_timer, 0.01, partial(self.soon, self._settle_in))

    def _settle_in(self) -> None:
        """Work that the first paint need not wait for."""
        from app.language.verb import vocabulary

        vocabulary()
        if self._remember:
            with suppress(Refusal):
                settings.remember_campaign(self.session.history.file.path)
        self._announced = []
        self.fight.settle_in()
        self.set_interval(_CONTENT_SECONDS, self._look_at_content)
        if self._first:
            self.fight.write(self._first)

    def _look_at_content(self) -> None:
        with self.guarded():
            if self.session.reload_content():
                self.soon()

    def _keep(self, **changes: object) -> None:
        with suppress(Refusal):
            settings.remember(**changes)

    def after_change(self) -> None:
        """Announce what has newly gone wrong with the content, whatever it was that read the files again."""
        if self._announced is None or (self.session.problems is self._announced and not self.announcements):
            return
        heard, self._announced = set(self._announced), self.session.problems
        if fresh := [each for each in self._announced if each not in heard]:
            more = f" ({len(fresh) - 1} more; skyrune check lists them)" if fresh[1:] else ""
            self.announcements.append(fresh[0] + more)
        if news := "  ".join(self.announcements):
            self.announcements.clear()
            self.fight.notice = (news, Ink.HOT)
            self.tell(news)

    def back_to_the_fight(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        del self.fight.stack[1:]
        self.redraw()

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        from app.language.verb import every_verb

        for verb in every_verb():
            yield SystemCommand(
                f"{verb.name}: {verb.summary}",
                verb.usage.replace("[", r"\["),
                partial(self._from_palette, verb.name),
            )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The palette leads back to the fight, so it stays shut over work that is not saved."""
        return action != "command_palette" or not any(
            getattr(each, "unsaved", False) for each in self.screen_stack
        )

    def _from_palette(self, verb: str) -> None:
        self.back_to_the_fight()
        with self.acting():
            self.fight.write(f"{verb} ")

    def _grant(self, request: Request) -> None:
        match request.action:
            case ScreenAction.QUIT:
                self.exit()
            case ScreenAction.THEME if request.words:
                theme = pick("theme", request.words[0], self.available_themes)
                settings.remember(theme=theme)
                self.theme = theme
            case ScreenAction.THEME:
                self.search_themes()
            case ScreenAction.BIND:
                moved = self._bind(*request.words)
                self.tell(" ".join(f"{action} is now {key}." for action, key in moved.items()), Ink.PLAIN)
            case action:
                self.session.reload_content()
                import_module(f"app.screens.{action}").grant(self, request)

    def _bind(self, action: str, key: str) -> dict[str, str]:
        """Return the keys that moved, by action."""
        if "." in action:
            remapped = screen_keys.rebound(self.screen_keys, action, key)
            settings.remember(screen_keys=remapped)
            before, self.screen_keys = self.screen_keys, screen_keys.in_use(remapped)
            self.set_keymap(remapped)
            return {action: key for action, key in self.screen_keys.items() if key != before[action]}
        remapped = self.fight.keymap.rebound(action, key)
        settings.remember(keys=remapped)
        keys, self.fight.keymap = self.fight.keymap.keys, Keymap(remapped)
        return {
            each.action: each.key for each in self.fight.keymap.keys.values() if each != keys[each.action]
        }
