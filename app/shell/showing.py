"""`skyrune show`: the current fight, as text or JSON."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from app.campaign.history import History
from app.drawing.scrolling import Scroll
from app.panes import damage, heat, initiative, position
from app.panes.heading import stage
from app.panes.view import View
from app.reports.state_json import as_json
from rules import limits
from rules.calendar import date
from rules.refusal import Refusal
from rules.state.state import State

_WIDTH = 100


def as_text(state: State) -> Iterator[str]:
    view = View(state, unfolded={who.seat.group or 0 for who in state.present.values()})
    size = (_WIDTH, 3 * limits.COMBATANTS)
    yield "  ".join(filter(None, (state.fight.name, stage(state), date(state.world.clock))))
    drawings = [initiative.draw(view, Scroll(), *size), damage.draw(view, Scroll(), *size)]
    if view.has_flyers:
        drawings.append(position.draw(view, Scroll(), *size))
    for drawing in (*drawings, heat.draw(view, Scroll(), *size)):
        if drawing.lines:
            yield f"\n{drawing.title}"
            yield from (line.plain.rstrip() for line in drawing.lines)


def main(options: Namespace) -> int:
    with closing(History(options.file)) as history:
        number: int | None = history.head
        if options.round is not None:
            fight = history.state.fights[history.latest_fight()]
            number = history.round_start(fight.id, options.round) if 0 < options.round < 2**31 else None
        if number is None:
            raise Refusal(f"{fight.name} has no round {options.round}")
        state, entry = history.state_at(number), history.entry(number) if number else None
    print(as_json(state, entry) if options.json else "\n".join(as_text(state)))
    return 0
