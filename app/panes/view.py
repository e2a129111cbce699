"""A state as it is being looked at."""

from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.drawing.text import GroupKey, RowKey
from rules.state import order
from rules.state.combatant import Combatant
from rules.state.state import State


class Row(NamedTuple):
    """A line of the order. With `members`, it stands for a whole group."""

    who: Combatant
    members: tuple[Combatant, ...] = ()
    nested: bool = False

    @property
    def key(self) -> int:
        """A group's row goes by the negative of the group's id."""
        return -(self.who.seat.group or 0) if self.members else self.who.id


@dataclass
class View:
    state: State
    selected: RowKey | None = None
    marked: AbstractSet[int] = frozenset()
    unfolded: AbstractSet[int] = frozenset()
    before: State | None = None  # With this, whatever differs from it is marked as changed.

    @cached_property
    def rows(self) -> list[Row]:
        """The order, with each esper under its summoner and each unfolded group over its members."""
        state, espers, groups = self.state, dict[int, list[Row]](), dict[int, list[Combatant]]()
        for who in state.present.values():
            if who.summoner is not None and who.summoner in state.present:
                espers.setdefault(who.summoner, []).append(Row(who, nested=True))
            elif who.seat.group:
                groups.setdefault(who.seat.group, []).append(who)
        rows: list[Row] = []
        for who in order.leaders(state):
            if who.summoner in espers:
                continue
            members = groups[who.seat.group] if who.seat.group else (who,)
            rows.append(Row(who, tuple(members)) if len(members) > 1 else Row(who))
            if len(members) > 1 and who.seat.group in self.unfolded:
                rows += [Row(member, nested=True) for member in members]
            for member in members if espers else ():
                rows += espers.get(member.id, ())
        return rows

    @cached_property
    def most_passes(self) -> int:
        return max([who.passes for who in self.state.present.values()], default=1) + bool(
            self.state.turn.extra_pass
        )

    @cached_property
    def has_flyers(self) -> bool:
        return any(who.seat.position is not None or who.seat.crashed for who in self.state.present.values())

    @cached_property
    def cursor(self) -> int | None:
        """The selected row. A member of a folded group is found at the group's."""
        if self.selected is None:
            return None
        if isinstance(self.selected, GroupKey):
            self.selected = -self.selected.group
        who, keys = self.state.here(self.selected), [row.key for row in self.rows]
        if self.selected in keys:
            return keys.index(self.selected)
        # A group of one is a plain row.
        group = who.seat.group if who else -self.selected
        return next((place for place, row in enumerate(self.rows) if row.who.seat.group == group), None)

    def select(self, key: RowKey) -> None:
        self.selected = key
        self.__dict__.pop("cursor", None)

    @property
    def chosen(self) -> list[Combatant]:
        """Whom the selection stands for: one combatant, or a whole group."""
        if isinstance(self.selected, int) and (who := self.state.here(self.selected)):
            return [who]
        row = None if self.cursor is None else self.rows[self.cursor]
        return list(row.members or (row.who,)) if row else []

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
