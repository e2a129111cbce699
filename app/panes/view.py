"""A state as it is being looked at."""

from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.drawing.scrolling import Memo
from app.drawing.text import GroupKey, RowKey, width_of
from app.panes.census import census
from rules.naming import split_copy
from rules.state import order
from rules.state.combatant import Combatant
from rules.state.state import State


class Row(NamedTuple):
    """A line of the order. With `members`, it stands for a whole group."""

    who: Combatant
    members: tuple[Combatant, ...] = ()
    nested: bool = False

    @property
    def key(self) -> RowKey:
        return GroupKey(self.who.seat.group) if self.members and self.who.seat.group else self.who.id

    @property
    def everyone(self) -> tuple[Combatant, ...]:
        return self.members or (self.who,)

    @property
    def name(self) -> str:
        if not self.members:
            return self.who.name
        stems = {split_copy(who.name)[0] for who in self.members}
        if len(stems) > 1:
            return f"{self.who.name} +{len(self.members) - 1}"
        return f"{stems.pop()} ×{len(self.members)}"


# Most keys only type or select, and leave the state as it was.
_orders = Memo[list[Row]](kept=2)


def _rows(state: State, unfolded: AbstractSet[int]) -> list[Row]:
    espers, groups = dict[int, list[Row]](), dict[int, list[Combatant]]()
    for who in state.present.values():
        if who.summoner is not None and who.summoner in state.present:
            espers.setdefault(who.summoner, []).append(Row(who, nested=True))
        elif who.seat.group:
            groups.setdefault(who.seat.group, []).append(who)
    if not (espers or groups):
        return list(map(Row, order.leaders(state)))
    rows: list[Row] = []
    for who in order.leaders(state):
        if who.summoner in espers:
            continue
        members = groups[who.seat.group] if who.seat.group else (who,)
        rows.append(Row(who, tuple(members)) if len(members) > 1 else Row(who))
        if len(members) > 1 and who.seat.group in unfolded:
            rows += [Row(member, nested=True) for member in members]
        for member in members:
            rows += espers.get(member.id, ())
    return rows


@dataclass
class View:
    state: State
    selected: RowKey | None = None
    marked: AbstractSet[int] = frozenset()
    unfolded: AbstractSet[int] = frozenset()
    before: State | None = None  # With this, whatever differs from it is marked as changed.

    def __post_init__(self) -> None:
        state = self.state
        self.census = census(state)
        self.has_flyers = self.census.has_flyers
        self.digits = len(str(state.fight.numbered))
        self.most_passes = self.census.most_passes + 1 if state.turn.extra_pass else self.census.most_passes

    @cached_property
    def rows(self) -> list[Row]:
        """The order, with each esper under its summoner and each unfolded group over its members."""
        state, unfolded = self.state, frozenset(self.unfolded)
        shape = (unfolded, state.turn.going_first)
        return _orders.get((state.present, state.initiative), shape, lambda: _rows(state, unfolded))

    @cached_property
    def longest_name(self) -> int:
        """With room for the sign before a group's or a nested name."""
        signed = [width_of(row.name) + 2 for row in self.rows if row.members or row.nested]
        return max([self.census.longest_name, *signed])

    @property
    def _selected_one(self) -> Combatant | None:
        return self.state.here(self.selected) if isinstance(self.selected, int) else None

    @cached_property
    def cursor(self) -> int | None:
        """The selected row. A member of a folded group is found at the group's."""
        if isinstance(self.selected, GroupKey):
            group: int | None = self.selected.group
        elif who := self._selected_one:
            for place, row in enumerate(self.rows):
                if row.who is who and not row.members:
                    return place
            group = who.seat.group
        else:
            return None
        return next((place for place, row in enumerate(self.rows) if row.who.seat.group == group), None)

    def select(self, key: RowKey) -> None:
        self.selected = key
        self.__dict__.pop("cursor", None)

    @property
    def chosen(self) -> list[Combatant]:
        """Whom the selection stands for: one combatant, or a whole group."""
        if who := self._selected_one:
            return [who]
        return [] if self.cursor is None else list(self.rows[self.cursor].everyone)

    @property
    def subject(self) -> Combatant | None:
        """Whose sheet shows."""
        return order.leader(self.chosen) if self.chosen else None

    def is_selected(self, row: Row) -> bool:
        return self.cursor is not None and self.rows[self.cursor] is row

    def has_changed(self, who: Combatant, *fields: str) -> bool:
        if self.before is None:
            return False
        old = self.before.here(who.id)
        return old is None or any(getattr(old, field) != getattr(who, field) for field in fields)
