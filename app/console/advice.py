"""What the foot of the fight screen says while nothing is being typed: what to do next, and its keys."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from app.console.keys import Keymap
from app.drawing.text import Ink, Line
from app.panes import alarms
from app.panes.view import View
from app.session.session import Session
from rules.campaign.rewards import spoils
from rules.sheets.values import Side
from rules.state import order
from rules.state.combatant import Combatant
from rules.state.ladder import is_passenger, position
from rules.state.state import State

if TYPE_CHECKING:
    from app.console.suggesting import Suggester
    from app.console.verdict import Verdict

_WINNERS = {
    Side.PARTY: "The party has won.",
    Side.FOES: "The foes have won.",
    None: "Nobody is left standing.",
}


_MOST_TO_JUDGE = 60  # Combatants. A larger fight is rehearsed only when asked.
_LABELS = {
    "auto": "play",
    "tweak": "change",
    "foes": "all foes",
    "act": "step in",
    "victory": "outcome",
}


class Advice:
    def __init__(self, session: Session, redraw: Callable[[], None]) -> None:
        self._session, self._redraw = session, redraw
        self._suggester: Suggester | None = None
        self._verdict: Verdict | None = None
        self.is_awake = False  # The first paint does not wait for the tactics.

    def lines(self, view: View, keymap: Keymap) -> list[Line]:
        state, keys = view.state, keymap.keys
        if self._verdict and (state.turn.round or state.between_fights):
            self._verdict.stop()
        last: Line | None
        if order.is_decided(state):
            last = _offer(_WINNERS[order.winner(state)], f"{keys['start'].key} ends the fight")
        elif state.between_fights and spoils(state):
            last = _offer("The spoils are not shared out yet.", f"{keys['victory'].key} shows them")
        elif state.actor:
            last = self._move()
        else:
            last = self._judgement(state, keys["rehearse"].key)
        return [*alarms.lines(view, keys["drop"].key), *([last] if last else [])]

    def _move(self) -> Line:
        """The line is kept even while it is blank, so that the panes do not jump when it fills."""
        if self.is_awake and self._suggester is None:
            from app.console.suggesting import Suggester

            self._suggester = Suggester(self._session, self._redraw)
        return (self._suggester.line() if self._suggester else None) or Line()

    def expect(self, command: str) -> None:
        if self._suggester and self._session.state.actor:
            self._suggester.expect(command)

    def _judgement(self, state: State, rehearse_key: str) -> Line | None:
        setting_up = not (state.turn.round or state.between_fights)
        if not (self.is_awake and setting_up and 0 < len(state.present) <= _MOST_TO_JUDGE):
            if self._verdict:
                self._verdict.stop()
            return None
        if self._verdict is None:
            from app.console.verdict import Verdict

            self._verdict = Verdict(self._session, self._redraw)
        return self._verdict.line(rehearse_key)


def _offer(news: str, remedy: str) -> Line:
    return Line(((f"{news}  ", Ink.GOOD), (remedy, Ink.ACCENT)))


def likely_keys(state: State, keymap: Keymap) -> dict[str, str]:
    """The keys worth naming now, with the likeliest first."""
    labels = _LABELS | {"start": "end" if state.turn.round else "start"}
    return {keymap.keys[each].key: labels.get(each, each) for each in (*_likely_actions(state), "help")}


def _likely_actions(state: State) -> list[str]:
    if state.between_fights:
        return ["library", "add", "fights", "use", "heal", "recap", "undo"]
    if not state.turn.round:
        return ["add", "library", "start", "rehearse", "new", "fights", "damage", "heal", "undo"]
    if order.is_decided(state):
        return ["start", "victory", "next", "use", "heal", "undo"]
    if state.actor is None:
        return ["next", "damage", "heal", "undo"]
    special = _special_actions(state, state.actor)
    rarer = ["pane", "again", "heal", "condition", "delay"]
    if state.actor.fights_for is Side.FOES:
        return ["auto", "foes", "tweak", "next", "attack", "damage", "undo", *special, *rarer]
    return ["next", "attack", *special, "auto", "damage", "undo", "tweak", *rarer]


def _special_actions(state: State, actor: Combatant) -> list[str]:
    aloft, riding = position(state, actor) is not None, is_passenger(state, actor)
    able = {
        "cast": actor.sheet.spells,
        "summon": any(actor.purchased.values()),
        "rune": actor.sheet.runes,
        "strike": any(rune.running for rune in actor.runes.values()),
        "climb": aloft and not riding,
        "assist": aloft and riding,
        "use": actor.items or actor.sheet.abilities,
        "act": state.turn.delaying,
    }
    return [action for action, possible in able.items() if possible]
