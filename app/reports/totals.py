"""Each combatant's totals over a stretch of the history."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from app.campaign.figures import Tally
from app.campaign.history import History
from app.reports.scope import Scope, superseded
from rules.effects.tracks import boxes
from rules.naming import split_copy
from rules.sheets.house import Rules
from rules.sheets.values import Damage, DamageType, Side

_LABELS = Tally._fields[: Tally._fields.index("fate") + 1]
_SUMS = ", ".join(f"sum({field})" for field in Tally._fields[len(_LABELS) :])
# The plus keeps SQLite to the table's own order, by combatant, which is twice as quick to sum.
_STANDING = (
    "+entry BETWEEN :first AND :last AND (:fight IS NULL OR fight = :fight) "
    "AND entry NOT IN (SELECT value FROM json_each(:void))"
)
_OF_ENTRIES = (
    f"SELECT {', '.join(Tally._fields)} FROM tallies "
    "WHERE entry IN (SELECT value FROM json_each(?)) ORDER BY entry"
)


class Involved(StrEnum):
    DID = "acted"
    SUFFERED = "suffered"
    EITHER = "acted OR suffered"
    CRASHED = "crashes"


@dataclass
class Totals:
    """Damage is in boxes, with a health level at its house value."""

    who: int
    name: str
    side: Side
    dealt: int = 0
    taken: int = 0
    healed: int = 0
    drain: int = 0
    edge: int = 0
    rolls: int = 0
    luck: float = 0
    crashes: int = 0
    fell: bool = False
    fate: str = "up"  # The last that befell them: up, down, dying, stable, dead or fled.

    @property
    def did_anything(self) -> bool:
        return any((self.dealt, self.taken, self.healed, self.drain, self.edge, self.rolls))

    def add(self, tally: Tally, rules: Rules) -> None:
        level = boxes(rules, Damage(1, DamageType.LETHAL))
        self.dealt += tally.dealt + tally.dealt_levels * level
        self.taken += tally.taken + tally.taken_levels * level
        self.healed += tally.healed + tally.healed_levels * level
        self.drain += tally.drain + tally.drain_levels * level
        self.edge += tally.edge
        self.rolls += tally.rolls
        self.luck += tally.luck
        self.crashes += tally.crashes
        self.fell |= tally.fate not in (None, "up", "fled")
        self.fate = tally.fate or self.fate


def added_up(rules: Rules, tallies: Iterable[Tally], *, by_kind: bool = False) -> list[Totals]:
    """Give them oldest first. `by_kind` makes one row of all the foes of one name."""
    ordered = list(tallies)
    newest = {tally.who: tally for tally in ordered}
    found: dict[object, Totals] = {}
    for tally in ordered:
        name, side = newest[tally.who].name, Side(newest[tally.who].side)
        key: object = tally.who
        if by_kind:
            name = name if side is Side.PARTY else split_copy(name)[0]
            key = name, side
        if key not in found:
            found[key] = Totals(tally.who, name, side)
        found[key].add(tally, rules)
    return sorted(found.values(), key=lambda each: (list(Side).index(each.side), each.who))


def _standing(history: History, scope: Scope, select: str, rest: str) -> list[Any]:
    history.file.need_figures()
    void = [*superseded(history, scope.first), *history.state.world.retracted]
    sql = f"SELECT {select} FROM tallies WHERE {_STANDING} {rest}"
    return history.file.query(sql, scope._asdict() | {"void": json.dumps(void)})


def summed_tallies(history: History, scope: Scope) -> list[Tally]:
    """One for each combatant, under its newest name."""
    rows = _standing(history, scope, f"max(entry), fight, who, name, side, NULL, {_SUMS}", "GROUP BY who")
    return list(map(Tally._make, rows))


def fates(history: History, scope: Scope) -> list[Tally]:
    """Only who fell, rose or fled, which is much quicker to read than the sums."""
    rows = _standing(history, scope, ", ".join(_LABELS), "AND fate IS NOT NULL ORDER BY +entry")
    return [Tally(*row) for row in rows]


def stored_tallies(history: History, numbers: list[int]) -> list[Tally]:
    """Those of these entries, oldest first."""
    history.file.need_figures()
    return list(map(Tally._make, history.file.query(_OF_ENTRIES, (json.dumps(numbers),))))


def totals(history: History, scope: Scope) -> list[Totals]:
    """Over more than one fight, the foes of one name share a row."""
    tallies = [*fates(history, scope), *summed_tallies(history, scope)]
    return added_up(history.state.rules, tallies, by_kind=scope.fight is None)


def entries_about(history: History, who: int, how: Involved) -> set[int]:
    """The entries in which someone did something, or in which something was done to them."""
    history.file.need_figures()
    rows = history.file.query(f"SELECT entry FROM tallies WHERE who = ? AND ({how})", (who,))
    return {number for (number,) in rows}
