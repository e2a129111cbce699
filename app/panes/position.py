"""The Position pane: the state as a sky, marked with whom the actor can attack and where that leaves it."""

from functools import partial

from app.drawing.scrolling import Drawing, Memo, Scroll
from app.drawing.text import Ink, Span
from app.panes import sky
from app.panes.alarms import LIKELY, chance
from app.panes.sky import Flyer, Ship, Sky
from app.panes.view import View
from rules.effects.crashing import danger
from rules.reach import Reach, counts_from, reach
from rules.sheets.values import Side
from rules.state.combatant import GROUND, Combatant
from rules.state.ladder import aboard, carrier, helm
from rules.state.state import State

_OUT_OF_REACH = ("out of reach", Ink.FAINT)
_found_ships = Memo[list[Ship]](kept=2)
_skies = Memo[Sky](kept=2)


def _ship_remark(state: State, craft: Combatant) -> Span | None:
    if craft.seat.crashed or not craft.is_up:
        return ("crashed" if craft.seat.crashed else "wrecked", Ink.HOT)
    if peril := danger(state, craft):
        if peril.adrift_rounds is not None:
            return ("NO HELM", Ink.ALARM)
        return ("MAY CRASH", Ink.ALARM if peril.chance >= LIKELY else Ink.WARM)
    return (f"+{craft.seat.assisted} assist", Ink.GOOD) if craft.seat.assisted else None


def _ship(state: State, craft: Combatant) -> Ship:
    pilot = helm(state, craft)
    crew = [
        (who.name if who.is_up else f"{who.name} ({who.standing})", who.side)
        for who in aboard(state, craft)
        if who is not pilot and (who.is_up or who.side is craft.side)
    ]
    at_helm = pilot.name if pilot and pilot is not craft else ""
    hull = (craft.physical, craft.physical_max)
    return Ship(craft.name, craft.side, hull, at_helm, tuple(crew), _ship_remark(state, craft), craft.id)


def _ships(view: View) -> list[Ship]:
    found = [_ship(view.state, craft) for craft in view.census.ships]
    return sorted(found, key=lambda ship: ship.side is not Side.PARTY)


def ships_of(view: View) -> list[Ship]:
    """The party's come first."""
    return _found_ships.get((view.state.present,), None, partial(_ships, view))


def _note(found: Reach, position: int | None) -> Span:
    if not found.can_attack:
        return (found.why_not, Ink.FAINT)
    if found.returns_fire:
        return ("return fire", Ink.GOOD)
    if found.leaves is None:
        return (f"attack -{found.lost_dice} dice" if found.lost_dice else "attack", Ink.GOOD)
    if found.leaves < 0:
        return (f"{position}→{found.leaves} crash {chance(found.crash_risk)}", Ink.HOT)
    return (f"attack {position}→{found.leaves}", Ink.GOOD if found.leaves else Ink.WARM)


def _notes(
    state: State, actor: Combatant, targets: list[Combatant]
) -> tuple[dict[int | None, Span], set[int]]:
    """What an attack on each rung would come to, and the ids of the exposed who cost nothing to attack."""
    exposed = {who.id: reach(state, actor, who) for who in targets if who.seat.exposed_to}
    open_to_fire = {who for who, found in exposed.items() if found.can_attack and found.cost is None}
    # Exposure aside, all on one rung are alike. The note is for the others, if there are any.
    samples = {state.present[who].seat.position: state.present[who] for who in open_to_fire}
    samples |= {who.seat.position: who for who in targets if who.id not in open_to_fire}
    own = carrier(state, actor).seat.position
    notes = {rung: _note(reach(state, actor, who), own) for rung, who in samples.items()}
    # The shading says the rest.
    beyond = sorted([rung for rung, note in notes.items() if note == _OUT_OF_REACH and rung is not None])
    return {rung: note for rung, note in notes.items() if rung not in beyond[1:]}, open_to_fire


def _remark(who: Combatant, decks: set[int], open_to_fire: set[int]) -> Span | None:
    """Exposure is worth a word only if it is to one of the `decks` where somebody could use it."""
    if who.seat.crashed:
        return ("crashed", Ink.HOT)
    if decks.isdisjoint(who.seat.exposed_to):
        return None
    return ("exposed", Ink.GOOD if who.id in open_to_fire else Ink.COOL)


def _flyer(who: Combatant, old: Combatant | None, remark: Span | None, *, acting: bool) -> Flyer:
    """In the history, `old` is how it stood an entry earlier, and the trail shows that entry's move."""
    seat = who.seat
    came_from = old.seat.position if old else seat.position_at_turn
    changed = old is not None and came_from != seat.position
    return Flyer(who.name, who.side, seat.position, seat.number, who.id, came_from, acting, changed, remark)


def _legend(flyers: list[Flyer], height: int | None, own: Combatant | None, past: bool) -> tuple[Span, ...]:
    """Only what is in the picture is explained."""
    items: list[Span] = []
    if own and height is not None:
        if height != own.seat.position:
            items.append((f"reach from {height} this pass  ", Ink.ACCENT))
        items.append(("░ out of reach  ", Ink.FAINT))
    if any(flyer.came_from not in (None, flyer.position) for flyer in flyers):
        items.append(("○ just before" if past else "○ at its last turn", Ink.FAINT))
    return tuple(items)


def _sky(view: View) -> Sky:
    state, actor = view.state, view.state.actor
    shown = [
        who for who in state.present.values() if who.seat.aboard is None and (who.is_up or who.seat.crashed)
    ]
    own, height, notes, open_to_fire = None, None, dict[int | None, Span](), set[int]()
    if actor:
        own = carrier(state, actor)
    if actor and actor.can_act:
        height, side = counts_from(state, actor), actor.fights_for
        targets = [who for who in shown if who.fights_for is not side and who.is_up and who is not own]
        notes, open_to_fire = _notes(state, actor, targets)
    before = view.before.present if view.before else {}
    decks = {GROUND, *(ship.subject for ship in ships_of(view) if ship.crew and ship.subject)}
    flyers = [
        _flyer(who, before.get(who.id), _remark(who, decks, open_to_fire), acting=who is own) for who in shown
    ]
    legend = _legend(flyers, height, own, view.before is not None)
    return Sky(state.rules.air.top, flyers, ships_of(view), height, notes, legend)


def sky_of(view: View) -> Sky:
    return _skies.get((view.state, view.before), None, partial(_sky, view))


def wanted_height(view: View, width: int) -> int:
    return sky.wanted_height(sky_of(view), width)


def draw(view: View, scroll: Scroll, width: int, height: int) -> Drawing:
    return sky.draw(sky_of(view), scroll, width, height)
