"""The fight screen."""

from collections.abc import Callable

from app.console.console import Console
from app.console.filling import Blanks
from app.console.keys import Key, Keymap
from app.drawing.pane_names import PaneName
from app.drawing.text import GroupKey, Ink, Line, Span, fit, line
from app.language import tokens
from app.language.outcomes import Done, Request, ScreenAction
from app.panes.heading import heading
from app.panes.layout import Picture, Placed, available, between
from app.panes.view import View
from app.reports.recap import warning
from app.reports.summary import told
from app.screens.page import STEPS
from app.screens.table import TablePage
from app.session.session import Session, whose_turn
from rules.campaign.fights import round_of
from rules.refusal import Refusal
from rules.runes.warnings import Danger, risks
from rules.state.ladder import position
from rules.state.state import State

# These only look, so they work on the past too.
_LOOKING = {"back", "forward", "pane", "zoom", "fold", "help", "manual", "history", "quit"}


class FightPage(TablePage):
    def __init__(self, session: Session, keymap: Keymap, grant: Callable[[Request], None]) -> None:
        """`grant` takes the requests that reach beyond this screen."""
        self.console = Console(session, self._look)
        super().__init__(session)
        self.keymap, self._grant = keymap, grant
        self.past: tuple[int, int] | None = None  # A round, and the entry that began it.
        self._turn = whose_turn(session.state)
        session.listen(self._finished)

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
        warnings = self._warnings(view.state)
        least = 2 if warnings or height >= 30 else 1
        foot = self.console.lines(
            width,
            least,
            max(2, min(8, height // 4 - (not self.console.is_open) * 2)),
            warnings,
            self._hints(view),
            self.keymap.keys["command"].key,
        )
        placed = self.panes.place(
            view, between(width, height, foot), self.past[1] if self.past else self.history.head
        )
        if self.past:
            banner = f" THE PAST: {view.state.fight.name} as round {self.past[0]} began"
            return Picture(line(fit(banner, width), Ink.ALARM), placed, foot, past=True)
        return Picture(heading(view.state, width), placed, foot)

    def _warnings(self, state: State) -> list[Line]:
        due = [] if self.past else [risk for risk in risks(state) if risk.rounds == 1]
        if not due:
            return []
        ink = Ink.ALARM if due[0].danger is Danger.IGNITES else Ink.WARM
        more = f"  (and {len(due) - 1} more)" * (len(due) > 1)
        return [
            Line(
                (
                    (f"! {warning(due[0])}. ", ink),
                    (f" {self.keymap.keys['drop'].key} drops it{more}", Ink.ACCENT),
                )
            )
        ]

    def _hints(self, view: View) -> dict[str, str]:
        state, actor = view.state, view.state.actor
        if self.past:
            return {
                self.keymap.keys["back"].key: "earlier",
                self.keymap.keys["forward"].key: "later",
                "Esc": "the present",
            }
        if self.panes.focus is PaneName.LOG:
            return {
                "↑↓": "pick",
                "Enter": "its dice",
                self.keymap.keys["retract"].key: "retract it",
                "Esc": "back",
            }
        if not state.turn.round:
            actions = ["add", "new", "library", "start", "damage", "heal", "fights", "undo"]
        else:
            able = {
                "cast": actor and actor.sheet.spells,
                "summon": actor and actor.purchased,
                "rune": actor and actor.sheet.runes,
                "strike": actor and any(rune.running for rune in actor.runes.values()),
                "climb": actor and position(state, actor) is not None,
            }
            actions = [
                "next",
                "attack",
                "damage",
                *filter(able.get, able),
                "undo",
                "pane",
                "heal",
                "condition",
                "delay",
            ]
        return {self.keymap.keys[action].key: action for action in (*actions, "help")}

    def press(self, key: str, character: str | None) -> None:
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
        if self.past and key.action not in _LOOKING:
            self.past = None
            if not key.command.endswith(" "):
                self.notice = ("Back in the present. Nothing was done.", Ink.WARM)
                return
        entry = self.panes.log.current() if self.panes.focus is PaneName.LOG else None
        if key.action == "next" and not self.history.state.turn.round:
            key = self.keymap.keys["start"]
        self.write(key.command.format_map(Blanks(self.view(), entry)) if "{" in key.command else key.command)

    def write(self, command: str) -> None:
        """Run a command or, if it ends in a space, open the command line holding it."""
        if command.endswith(" "):
            self.console.open(command.lstrip())
        else:
            self.console.run(command)

    def paste(self, text: str) -> None:
        self.console.paste(text)

    def pick(self, placed: Placed, picked: Line, *, twice: bool) -> None:
        """While a command is being typed, a click names whoever was clicked."""
        editor = self.console.editor
        who = self.history.state.here(picked.subject) if isinstance(picked.subject, int) else None
        if editor and who and placed.name != PaneName.LOG:
            editor.insert(f"{tokens.typed(who.name)} ")
        else:
            super().pick(placed, picked, twice=twice)

    def _finished(self, outcome: Done | None) -> None:
        if outcome is None:
            return
        entry = outcome.entry
        silent = entry and entry.is_quiet and not outcome.remark
        self.notice = None if silent else (told(entry, outcome.remark), Ink.STRONG)
        self.past, self.panes.log.cursor = None, None
        if self.panes.focus is PaneName.LOG and not self.panes.zoomed:
            self._refocus()
        # Marks last for one command, so that a later key cannot hit the wrong ones.
        self.marked.clear()
        if self._turn != whose_turn(self.session.state):
            self._turn = whose_turn(self.session.state)
            self.select(None)

    def _look(self, request: Request) -> None:
        view, named = self.view(), set(request.combatants)
        match request.action:
            case ScreenAction.SELECT:
                self.select(request.combatants[0])
            case ScreenAction.MARK:
                self.marked = (
                    set()
                    if not named
                    else self.marked - named
                    if named <= self.marked
                    else self.marked | named
                )
            case ScreenAction.FOLD:
                who = view.state.here(min(named)) if named else view.subject
                if who is None or who.seat.group is None:
                    raise Refusal("only a group folds; add Guard x8 group makes one")
                self.unfolded ^= {who.seat.group}
                self.select(GroupKey(who.seat.group))
            case ScreenAction.PANE | ScreenAction.ZOOM if request.words:
                if request.words[0] not in available(view):
                    raise Refusal(f"the {request.words[0]} pane has nothing to show")
                self.panes.focus = PaneName(request.words[0])
                self.panes.zoomed |= request.action is ScreenAction.ZOOM
            case ScreenAction.PANE:
                self.panes.cycle(view, 1)
            case ScreenAction.ZOOM:
                self.panes.zoomed = not self.panes.zoomed
            case ScreenAction.DETAILS:
                self.open_entry(int(request.words[0]) or self.panes.log.current())
            case ScreenAction.CHARTS:
                self.open_charts(self.history.latest_fight())
            case ScreenAction.BACK | ScreenAction.FORWARD:
                self._travel(-1 if request.action is ScreenAction.BACK else 1)
            case _:
                self._grant(request)

    def _travel(self, steps: int) -> None:
        history, fight = self.history, self.history.latest_fight()
        present = round_of(history.state, history.state.fights[fight]) + 1
        number = (self.past[0] if self.past else present) + steps
        if history.round_start(fight, number) == history.head:
            number += steps
        start = history.round_start(fight, number) if number < present else None
        if start is None and steps < 0:
            raise Refusal("there is no earlier round in this fight")
        self.past = None if start is None else (number, start)
