"""What the foot of the fight screen says while nothing is being typed: what to do next, and its keys."""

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

_WINNERS = {Side.PARTY: "The party has won.", Side.FOES: "The foes have won.", None: "Nobody is left standing."}


class Advice:
    def __init__(self, session: Session) -> None:
        self.session = session

    def lines(self, view: View, keymap: Keymap) -> list[Line]:
        state, keys = view.state, keymap.keys
        lines = alarms.lines(view, keys["drop"].key)
        if order.is_decided(state):
            lines.append(_offer(_WINNERS[order.winner(state)], f"{keys['start'].key} ends the fight"))
        elif state.between_fights and spoils(state):
            lines.append(_offer("The spoils are not shared out yet.", f"{keys['victory'].key} shows them"))
        return lines


def _offer(news: str, remedy: str) -> Line:
    return Line(((f"{news}  ", Ink.GOOD), (remedy, Ink.ACCENT)))


def likely_actions(state: State) -> list[str]:
    """The keys worth naming now, by action, with the likeliest first."""
    if not state.turn.round:
        return ["add", "library", "start", "new", "fights", "use", "damage", "heal", "undo"]
    special = _special_actions(state, state.actor) if state.actor else []
    return ["next", "attack", *special, "damage", "undo", "pane", "heal", "condition", "delay"]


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
