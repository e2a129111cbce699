"""What is about to go wrong, for the lines under the command line."""

from collections.abc import Iterator
from typing import NamedTuple

from app.drawing.text import Ink, Line
from app.language import tokens
from app.panes.view import View
from app.reports.english import counted
from app.reports.timers import warning
from rules.effects.crashing import danger
from rules.runes.warnings import Danger, risks
from rules.state.combatant import Combatant
from rules.state.state import State

LIKELY = 0.5


class Alarm(NamedTuple):
    grave: bool
    trouble: str
    remedy: str


def chance(share: float) -> str:
    """Rounding never turns a risk into a certainty, either way."""
    return f"{min(0.99, max(0.01, share)) if 0 < share < 1 else share:.0%}"


def _crash_alarm(state: State, flyer: Combatant) -> Alarm | None:
    peril = danger(state, flyer) if flyer.is_up else None
    if peril is None:
        return None
    if peril.adrift_rounds is None:
        trouble = f"{flyer.name} is at 0: a hit of {peril.boxes} may crash it ({chance(peril.chance)})"
        return Alarm(peril.chance >= LIKELY, trouble, "climb")
    when = "as this round ends" if peril.adrift_rounds == 1 else f"in {counted(peril.adrift_rounds, 'round')}"
    trouble = f"{flyer.name} has an empty helm, and crashes {when}"
    return Alarm(True, trouble, f"board NAME {tokens.typed(flyer.name)} pilot")


def _rune_alarms(state: State, drop_key: str) -> Iterator[Alarm]:
    for risk in risks(state):
        if risk.rounds == 1:
            too_late = risk.who.rune(risk.rune).struck
            remedy = "It has struck, so this round counts" if too_late else f"{drop_key} drops it"
            yield Alarm(risk.danger is Danger.IGNITES, warning(risk), remedy)


def _line(alarms: list[Alarm]) -> Line:
    grave, trouble, remedy = alarms[0]
    more = f"  (and {len(alarms) - 1} more)" if len(alarms) > 1 else ""
    return Line(((f"! {trouble}. ", Ink.ALARM if grave else Ink.WARM), (f" {remedy}{more}", Ink.ACCENT)))


def lines(view: View, drop_key: str) -> list[Line]:
    """At most a line for the sky and a line for runes, with the graver first."""
    state = view.state
    watched = {who.id: who for who in (*view.census.ships, *view.census.party)}
    crashes = [alarm for who in watched.values() if (alarm := _crash_alarm(state, who))]
    crashes.sort(key=lambda alarm: not alarm.grave)
    runes = list(_rune_alarms(state, drop_key)) if view.census.bearers else []
    return [
        _line(each) for each in sorted(filter(None, (crashes, runes)), key=lambda each: not each[0].grave)
    ]
