"""The fight screen."""

from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from app.campaign.faults import FileFault
from app.console.advice import Advice, likely_keys
from app.console.console import Console
from app.console.keys import Key, Keymap
from app.drawing.pane_names import PaneName
from app.drawing.text import Ink, Line, Span, fit, fitted, line, width_of
from app.language import tokens
from app.language.outcomes import Done, Request, ScreenAction
from app.panes.heading import heading
from app.panes.layout import Picture, Placed, between
from app.panes.view import View
from app.screens.page import STEPS
from app.screens.table import TablePage
from app.session.session import Session, whose_turn
from rules.campaign.rewards import spoils
from rules.refusal import Refusal
from rules.state.events import Kind
from rules.state.order import is_decided
from rules.state.state import State

if TYPE_CHECKING:
    from app.console.typed_words import Typist

# These only look, so they work on the past too.
_LOOKING = {"back", "forward", "pane", "zoom", "fold", "help", "manual", "history", "quit"}


_FOR_THE_FIRST_KEY = (
    "app.language.play",
    *(f"app.console.{name}" for name in ("asking", "filling", "preview", "snapshots", "typed_words")),
)
_ROOMY = 30  # Rows.
_MOST_FOOT_LINES = 8
_FOLLOW_SECONDS = 1
_STINT_SECONDS = 0.25
_LEAVING_SECONDS = 0.35  # Time for `quick` to turn out to be a word.


class Host(Protocol):
    """What the fight screen needs of the app."""

    def soon(self, change: Callable[[], object] = ...) -> None: ...

    def set_timer(self, delay: float, callback: Callable[[], object]) -> object: ...

    def set_interval(self, interval: float, callback: Callable[[], object]) -> object: ...


class FightPage(TablePage):
    def __init__(
        self, session: Session, keymap: Keymap, grant: Callable[[Request], None], host: Host
    ) -> None:
        """`grant` takes the requests that reach beyond this screen."""
        self.host = host
        self.console = Console(session, self._look, host.soon)
        super().__init__(session)
        self.keymap, self._grant = keymap, grant
        self.past: tuple[int, int] | None = None  # A round, and the entry that began it.
        self.badge: Span | None = None  # For the right end of the heading.
        self._advice = Advice(session, host.soon)
        self._turn = whose_turn(session.state)
        self._leaving = self._resuming = False
        self._file_fault = ""
        session.stint = _STINT_SECONDS
        session.listen(self._changed)

    @cached_property
    def _typist(self) -> "Typist":
        from app.console.typed_words import Typist

        return Typist(self.console, self)

    def settle_in(self) -> None:
        """Get ready for the first key, once the first picture is painted."""
        for module in _FOR_THE_FIRST_KEY:
            import_module(module)
        self._advice.is_awake = True
        self.host.set_interval(_FOLLOW_SECONDS, self._follow)

    def _follow(self) -> None:
        """Show what another program does to the file. Nothing is painted while all is as it was."""
        fault = ""
        try:
            if self.session.follow():
                self.host.soon()
        except FileFault as trouble:
            fault = str(trouble)
        if fault and fault != self._file_fault:
            self.notice = (fault, Ink.HOT)
            self.host.soon()
        self._file_fault = fault

    @property
    def notice(self) -> Span | None:
        return self.console.notice

    @notice.setter
    def notice(self, notice: Span | None) -> None:
        self.console.notice = notice

    def view(self) -> View:
        return self.with_selection(
            View(self.history.state_at(self.past[1]) if self.past else self.history.state)
        )

    def picture(self, width: int, height: int) -> Picture:
        view = self.view()
        advice = [] if self.past or self.console.is_open else self._advice.lines(view, self.keymap)
        least = 2 if view.state.turn.round or height >= _ROOMY else 1
        most = min(_MOST_FOOT_LINES, height // 4 - (0 if self.console.is_open else 2))
        opener = self.keymap.keys["command"].key
        foot = self.console.lines(width, least, max(2, most), advice, self._hints(view), opener)
        if self.console.light_line:
            self._advice.expect(self.console.light_line)
        placed = self.panes.place(
            view, between(width, height, foot), self.past[1] if self.past else self.history.head
        )
        if self.past:
            banner = f" THE PAST: {view.state.fight.name} as round {self.past[0]} began"
            return Picture(line(fit(banner, width), Ink.ALARM), placed, foot, past=True)
        return Picture(self._heading(view.state, width), placed, foot)

    def _heading(self, state: State, width: int) -> Line:
        if self.badge is None:
            return heading(state, width)
        badge = (f" {self.badge[0]} ", self.badge[1])
        room = max(0, width - width_of(badge[0]))
        return Line((*fitted(heading(state, room).spans, room), badge))

    def _hints(self, view: View) -> dict[str, str]:
        keys = self.keymap.keys
        if self.past:
            return {keys["back"].key: "earlier", keys["forward"].key: "later", "Esc": "the present"}
        if self.panes.focus is PaneName.LOG:
            return {"↑↓": "pick", "Enter": "its dice", keys["retract"].key: "retract it", "Esc": "back"}
        return likely_keys(view.state, self.keymap)

    def before_key(self) -> None:
        self.console.fade_notice()

    def press(self, key: str, character: str | None) -> None:
        if key in ("enter", "escape", "backspace", "tab"):
            self.notice = None
        if self.console.is_playing and key in ("escape", "ctrl+c"):
            self.console.press(key, character)
            return
        # A key that was typed ahead belongs after the turns still to be played.
        self.console.carry_on()
        if not self.console.is_playing:
            self._typist.press(key, character)

    def is_key(self, character: str) -> bool:
        bound = self.keymap.find("space" if character == " " else character, character)
        if self._leaving:
            return bound is not None and bound.action == "quit"
        return character.isdigit() or bound is not None

    def remember(self) -> Callable[[], None]:
        panes, answer = self.panes, self.console.asking.editor.text
        chosen = (self.selected, set(self.marked), set(self.unfolded), self.past, self._turn)
        sight = (panes.focus, panes.zoomed, panes.log.cursor)

        def put_back() -> None:
            self.selected, self.marked, self.unfolded, self.past, self._turn = chosen
            panes.focus, panes.zoomed, panes.log.cursor = sight
            self.console.asking.editor.set(answer)
            self.notice, self._leaving = None, False

        return put_back

    def take(self, key: str, character: str | None) -> None:
        if self.console.is_open:
            self.console.press(key, character)
        elif self.select_by_number(character):
            return
        elif bound := self.keymap.find(key, character):
            self._use(bound)
        elif key in STEPS:
            self.move(self.panes.focus, STEPS[key])
        elif key == "shift+tab":
            self.panes.cycle(self.view(), -1)
        elif key == "enter":
            self.open_entry(self.panes.log.current(self.past[1] if self.past else None))
        elif key == "escape":
            self.past = None
            self.marked.clear()
            self._refocus()
        elif key == "ctrl+c":
            self.notice = (f"{self.keymap.keys['quit'].key} quits. Everything is already saved.", Ink.FAINT)

    def _refocus(self) -> None:
        self.panes.focus, self.panes.zoomed, self.panes.log.cursor = PaneName.INITIATIVE, False, None

    def _use(self, key: Key) -> None:
        from app.console.filling import Blanks

        if self.past and key.action not in _LOOKING:
            self.past = None
            if not key.command.endswith(" "):
                self.notice = ("Back in the present. Nothing was done.", Ink.WARM)
                return
        if key.action == "quit":
            self._leaving = True
            self.host.set_timer(_LEAVING_SECONDS, self._leave)
            return
        entry = self.panes.log.current() if self.panes.focus is PaneName.LOG else None
        state = self.history.state
        moves_on = key.action in ("auto", "foes")
        if (moves_on and is_decided(state)) or ((moves_on or key.action == "next") and not state.turn.round):
            key = self.keymap.keys["start"]
        command = (
            key.command.format_map(Blanks(self.view(), entry, self.session))
            if "{" in key.command
            else key.command
        )
        self.write(command, discreet=True)

    def _leave(self) -> None:
        if self._leaving:
            self._grant(Request(ScreenAction.QUIT))

    def write(self, command: str, *, discreet: bool = False) -> None:
        """Run a command or, if it ends in a space, open the command line holding it."""
        if command.endswith(" "):
            self.console.open(command.lstrip())
        else:
            self.console.run(command, discreet=discreet)

    def paste(self, text: str) -> None:
        self._typist.end_run()
        self.console.paste(text)

    def pick(self, placed: Placed, picked: Line, *, twice: bool) -> None:
        """While a command is being typed, a click names whoever was clicked."""
        self._typist.end_run()
        editor = self.console.editor
        who = self.history.state.here(picked.subject) if isinstance(picked.subject, int) else None
        if editor and who and placed.name != PaneName.LOG:
            editor.insert(f"{tokens.typed(who.name)} ")
        else:
            super().pick(placed, picked, twice=twice)

    def _changed(self, done: Done | None) -> None:
        if self.console.is_playing and not self._resuming:
            self._resuming = True
            self.host.soon(self._resume)
        if done:
            self._follow_the_turn()
            if done.entry and not done.remark and done.entry.has(Kind.FIGHT_ENDED):
                self._show_outcome(done.entry.fight)

    def _show_outcome(self, fight: int) -> None:
        state = self.session.state
        if state.fights[fight].winner or (state.fights[fight].rounds and spoils(state)):
            self._look(Request(ScreenAction.VICTORY))

    def _resume(self) -> None:
        self._resuming = False
        self.console.carry_on()

    def _follow_the_turn(self) -> None:
        self.past, self.panes.log.cursor = None, None
        if self.panes.focus is PaneName.LOG and not self.panes.zoomed:
            self._refocus()
        # Marks last for one command, so that a later key cannot hit the wrong ones.
        self.marked.clear()
        if self._turn != whose_turn(self.session.state):
            self._turn = whose_turn(self.session.state)
            self.select(None)

    def _look(self, request: Request) -> None:
        match request.action:
            case ScreenAction.SELECT:
                self.select(request.combatants[0])
            case ScreenAction.MARK:
                self.mark(set(request.combatants))
            case ScreenAction.FOLD:
                self.fold(request.combatants[0] if request.combatants else None)
            case ScreenAction.PANE | ScreenAction.ZOOM if request.words:
                self.go_to(PaneName(request.words[0]), zoom=request.action is ScreenAction.ZOOM)
            case ScreenAction.PANE:
                self.panes.cycle(self.view(), 1)
            case ScreenAction.ZOOM:
                self.panes.zoomed = not self.panes.zoomed
            case ScreenAction.DETAILS:
                self.open_entry(int(request.words[0]) or self.panes.log.current())
            case ScreenAction.CHARTS:
                self.open_charts(self.history.latest_fight())
            case ScreenAction.BACK | ScreenAction.FORWARD:
                self._travel(-1 if request.action is ScreenAction.BACK else 1)
            case _:
                self._typist.end_run()
                self._grant(request)

    def _travel(self, steps: int) -> None:
        from rules.campaign.fights import round_of

        history, fight = self.history, self.history.latest_fight()
        present = round_of(history.state, history.state.fights[fight]) + 1
        number = (self.past[0] if self.past else present) + steps
        if history.round_start(fight, number) == history.head:
            number += steps
        start = history.round_start(fight, number) if number < present else None
        if start is None and steps < 0:
            raise Refusal("there is no earlier round in this fight")
        self.past = None if start is None else (number, start)
