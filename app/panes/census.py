"""What the panes need to know of everyone at once, counted once for each state."""

from typing import NamedTuple

from app.drawing.scrolling import Memo
from app.drawing.text import width_of
from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.state import State


class Census(NamedTuple):
    longest_name: int
    most_passes: int  # Of those who are up.
    has_flyers: bool
    bearers: list[Combatant]  # Those who carry runes.
    ships: list[Combatant]  # Craft that carry people, or are made to.
    party: list[Combatant]


_taken = Memo[Census](kept=2)


def _take(state: State) -> Census:
    everyone = state.present.values()
    names = [who.name for who in everyone]
    seats = [who.seat for who in everyone]
    carrying = {seat.aboard for seat in seats}
    return Census(
        max(map(len if "".join(names).isascii() else width_of, names), default=0),
        max([who.passes for who in everyone if who.is_up], default=1),
        any(seat.position is not None or seat.crashed for seat in seats),
        [who for who in everyone if who.sheet.runes],
        [who for who in everyone if who.sheet.is_craft and (who.id in carrying or not who.sheet.crew)],
        [who for who in everyone if who.sheet.side is Side.PARTY],
    )


def census(state: State) -> Census:
    return _taken.get((state.present,), None, lambda: _take(state))
