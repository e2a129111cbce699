"""The Position pane: the state as a sky, marked with whom the actor can attack and where that leaves it."""

from functools import partial

from app.drawing.scrolling import Drawing, Memo, Scroll
from app.drawing.text import Ink, Span
from app.panes import sky
from app.panes.sky import Flyer, Ship, Sky
from app.panes.view import View
from rules.actions.attack import usual_cost
from rules.actions.toll import toll
from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.ladder import aboard, carrier, helm
from rules.state.state import State

NO_HELM = ("NO HELM", Ink.ALARM)
_found_ships = Memo[list[Ship]](kept=2)
_skies = Memo[Sky](kept=2)


def _note(state: State, actor: Combatant, target: Combatant) -> Span:
    owed = toll(state, actor, target.seat.position or 0, usual_cost(state, actor))
    if owed is None:
        return ("ranged only", Ink.GOOD) if target.seat.position is not None else ("in reach", Ink.GOOD)
    if not owed.in_reach:
        return ("out of reach", Ink.FAINT)
    left = owed.position - owed.due
    if left < 0:
        return (f"CRASH? {owed.position}→{left}", Ink.HOT)
    return (f"attack {owed.position}→{left}", Ink.GOOD if left else Ink.WARM)


def _remark(who: Combatant) -> Span | None:
    if who.seat.crashed:
        return ("crashed", Ink.HOT)
    return None


def _ship(state: State, craft: Combatant, everyone: list[Combatant]) -> Ship:
    pilot = helm(state, craft)
    crew = tuple([(who.name, who.side) for who in everyone if who is not pilot])
    adrift = pilot is None and craft.seat.position is not None
    at_helm = pilot.name if pilot and pilot is not craft else ""
    hull = (craft.physical, craft.physical_max)
    return Ship(craft.name, craft.side, hull, at_helm, crew, NO_HELM if adrift else None, craft.id)


def _ships(view: View) -> list[Ship]:
    """Craft that carry people, or are made to. The party's come first."""
    state, crafts = view.state, view.census.crafts
    carrying = {who.seat.aboard for who in state.present.values()} if crafts else ()
    found = [
        _ship(state, craft, aboard(state, craft))
        for craft in crafts
        if craft.id in carrying or not craft.sheet.crew
    ]
    return sorted(found, key=lambda ship: ship.side is not Side.PARTY)


def ships_of(view: View) -> list[Ship]:
    return _found_ships.get((view.state.present,), None, partial(_ships, view))


def _flyer(view: View, who: Combatant, acting: int | None) -> Flyer:
    seat, changed = who.seat, False
    came_from = seat.position_at_turn
    if view.before:
        old = view.before.here(who.id)
        came_from = old.seat.position if old else None
        changed = old is None or came_from != seat.position
    return Flyer(
        who.name,
        who.side,
        seat.position,
        seat.number,
        who.id,
        came_from,
        who.id == acting,
        changed,
        _remark(who),
    )


def _sky(view: View) -> Sky:
    state, actor = view.state, view.state.actor
    own = carrier(state, actor) if actor else None
    shown = [
        who for who in state.present.values() if who.seat.aboard is None and (who.is_up or who.seat.crashed)
    ]
    flyers = [_flyer(view, who, own.id if own else None) for who in shown]
    if actor is None or own is None:
        return Sky(state.rules.air.top, flyers, ships_of(view))
    targets = {
        who.seat.position: who for who in shown if who.side is not actor.side and who.is_up and who is not own
    }
    notes = {rung: _note(state, actor, target) for rung, target in targets.items()}
    reach = own.seat.position
    legend = (("░ out of reach  ○ last turn", Ink.FAINT),)
    return Sky(state.rules.air.top, flyers, ships_of(view), reach, notes, legend)


def sky_of(view: View) -> Sky:
    return _skies.get((view.state, view.before), None, partial(_sky, view))


def wanted_height(view: View, width: int) -> int:
    return sky.wanted_height(sky_of(view), width)


def draw(view: View, scroll: Scroll, width: int, height: int) -> Drawing:
    return sky.draw(sky_of(view), scroll, width, height)
