"""The Position ladder, marked with whom the actor can reach and at what cost."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from app.drawing.scrolling import Drawing, Scroll
from app.drawing.text import SIDE_INKS, SIDE_SIGNS, Ink, Line, Span, fit_name, fitted, line
from app.panes.initiative import CHANGED
from app.panes.view import View
from app.reports.sentences import listed
from rules.actions.attack import usual_cost
from rules.actions.toll import toll
from rules.state.combatant import Combatant
from rules.state.ladder import aboard, carrier, helm
from rules.state.ladder import position as position_of

Rung = Callable[[str], Line]  # Draws a line, given the label for its margin.
_MARGIN = 5


def rungs(top: int, occupied: Mapping[int, Sequence[Rung]], height: int) -> list[Callable[[], Line]]:
    """Every Position, top first. Where room is short, empty ones run together or are left out."""
    filled = sum(map(len, occupied.values()))
    runs: list[list[int]] = []
    for position in range(max([top, *occupied]), -1, -1):
        squeezed = filled + top + 1 - len(occupied) > height
        if squeezed and runs and position not in occupied and runs[-1][0] not in occupied:
            runs[-1].append(position)
        else:
            runs.append([position])
    gaps = sum(run[0] not in occupied for run in runs)
    drawn: list[Callable[[], Line]] = []
    for run in runs:
        label = f"{run[-1]}–{run[0]}" if len(run) > 1 else str(run[0])
        drawn += [
            partial(rung, f"{'' if place else label:>4} ")
            for place, rung in enumerate(occupied.get(run[0], ()))
        ]
        if run[0] not in occupied and filled + gaps <= height:
            drawn.append(partial(line, f"{label:>4} ·", Ink.FAINT))
    return drawn


def _reach(view: View, flyer: Combatant, cost: int) -> Span:
    state, actor = view.state, view.state.actor
    if actor is None or carrier(state, actor).id == flyer.id or flyer.side is actor.side:
        return ("", Ink.PLAIN)
    owed = toll(state, actor, flyer.seat.position or 0, cost)
    if owed is None:
        return ("ranged only", Ink.FAINT)
    if not owed.in_reach:
        return ("out of reach", Ink.FAINT)
    return (f"cost {owed.due} RISK", Ink.HOT) if owed.due > owed.position else (f"cost {owed.due}", Ink.GOOD)


def _sign(view: View, flyer: Combatant) -> Span:
    state = view.state
    old = view.before.here(flyer.id) if view.before else flyer
    if old is None or old.seat.position != flyer.seat.position:
        return CHANGED
    if state.actor and carrier(state, state.actor).id == flyer.id:
        return ("▶", Ink.ACCENT)
    return (SIDE_SIGNS[flyer.side], SIDE_INKS[flyer.side])


def _flyer(view: View, flyer: Combatant, width: int, cost: int, label: str) -> Line:
    state = view.state
    name = fit_name(
        f"{flyer.seat.number:>{len(str(state.fight.numbered))}} {flyer.name}", max(8, width - _MARGIN - 15)
    )
    spans = (
        (label, Ink.STRONG),
        _sign(view, flyer),
        (f" {name} ", SIDE_INKS[flyer.side]),
        _reach(view, flyer, cost),
    )
    return Line(spans, flyer.id)


def _crew(view: View, craft: Combatant, label: str) -> Line:
    pilot = helm(view.state, craft)
    names = [who.name for who in aboard(view.state, craft) if who is not pilot]
    if pilot is None:
        return Line(((f"{label}  ADRIFT ", Ink.HOT), (listed(names), Ink.FAINT)))
    return line(f"{label}  {listed([f'{pilot.name} (helm)'] * (pilot is not craft) + names)}", Ink.FAINT)


def _packed(view: View, flyers: list[Combatant], width: int, cost: int, label: str) -> Line:
    """A whole rung on one line: by name if they fit, and else by number."""
    reach = next((found for flyer in flyers if (found := _reach(view, flyer, cost))[0]), ("", Ink.PLAIN))
    room = max(4, width - _MARGIN - 12)
    named = sum(len(flyer.name) + 6 for flyer in flyers) <= room
    tokens = [
        (
            _sign(view, flyer)[0] + f"{flyer.seat.number} " + f"{flyer.name} " * named,
            SIDE_INKS[flyer.side],
        )
        for flyer in flyers[:room]
    ]
    return Line(((label, Ink.STRONG), *fitted(tokens, room), reach), flyers[0].id)


def _occupied(view: View, width: int, height: int) -> dict[int, list[Rung]]:
    """A line a flyer, and one for each crew. Where that will not fit, a line a rung."""
    state, flyers = view.state, dict[int, list[Combatant]]()
    cost = usual_cost(state, state.actor) if state.actor else 0
    carrying = {who.seat.aboard for who in state.present.values()}
    for who in state.present.values():
        if who.seat.position is not None:
            flyers.setdefault(who.seat.position, []).append(who)
    occupied: dict[int, list[Rung]] = {position: [] for position in flyers}
    for position, rung in flyers.items():
        for who in rung[: height + 1]:
            occupied[position].append(partial(_flyer, view, who, width, cost))
            if who.sheet.is_craft and (who.id in carrying or not who.sheet.crew):
                occupied[position].append(partial(_crew, view, who))
    if sum(map(len, occupied.values())) <= height:
        return occupied
    return {position: [partial(_packed, view, rung, width, cost)] for position, rung in flyers.items()}


def _below(view: View) -> list[Callable[[], Line]]:
    grounded = [
        who for who in view.state.present.values() if who.seat.position is None and who.seat.aboard is None
    ]
    groups = {
        "crashed": [who.name for who in grounded if who.seat.crashed],
        "ground": [who.name for who in grounded if not who.seat.crashed],
    }
    return [
        partial(line, f"{label}: {listed(names[:20])}", Ink.FAINT) for label, names in groups.items() if names
    ]


def wanted_height(view: View) -> int:
    heights = [who.seat.position for who in view.state.present.values() if who.seat.position is not None]
    crews = len({who.seat.aboard for who in view.state.present.values()})
    return view.state.rules.air.top + 1 + len(heights) - len(set(heights)) + crews


def draw(view: View, scroll: Scroll, width: int, height: int) -> Drawing:
    below = _below(view)
    items = rungs(view.state.rules.air.top, _occupied(view, width, height), height - len(below)) + below
    state, lines = view.state, [item() for item in items]
    own = position_of(state, state.actor) if state.actor else None
    heights = [who.seat.position if (who := state.here(each.subject)) else None for each in lines]
    cursor = heights.index(own) if own is not None and own in heights else None
    return scroll.text("Position", lines, height, cursor)
