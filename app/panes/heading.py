"""The top line: the fight, the round, whose turn it is and what is left of it."""

from app.drawing.text import Ink, Line, Span, fit, width_of
from app.panes.census import census
from rules.calendar import date
from rules.state import order
from rules.state.order import actions_left
from rules.state.state import State

_ACTIONS = {2: "1 Complex or 2 Simple", 1: "1 Simple left", 0: "no action left"}


def stage(state: State) -> str:
    turn = state.turn
    if not turn.round:
        return "" if state.between_fights else "not started"
    passes = census(state).most_passes
    bought = (order.passes(state, who) for who in map(state.here, turn.extra_pass) if who)
    return f"Round {turn.round}  Pass {turn.pass_number}/{max(passes, turn.pass_number, *bought)}"


def heading(state: State, width: int) -> Line:
    turn: list[Span] = [(f"  {stage(state)}", Ink.STRONG)]
    if actor := state.actor:
        left = actions_left(state, actor)
        turn += [("  ", Ink.PLAIN), (f" {fit(actor.name, 20).rstrip()}'s turn ", Ink.BANNER)]
        turn.append((f" {_ACTIONS.get(left, 'over the limit')}", Ink.FAINT if left >= 0 else Ink.HOT))
    room = width - width_of(Line(tuple(turn)).plain)
    name = " " + fit(state.fight.name, max(8, room - 1)).rstrip()
    room -= width_of(name)
    clock = date(state.world.clock)
    corner = next((each for each in (f"{clock}  saved ", f"{clock} ", "saved ") if len(each) + 2 <= room), "")
    return Line(((name, Ink.ACCENT), *turn, (corner.rjust(max(0, room)), Ink.FAINT)))
