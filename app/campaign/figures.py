"""What each entry adds to each combatant's totals. The file keeps these, so that totals read no entries."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from app.campaign.entry import Entry
from rules.dice import odds
from rules.dice.pool import HIGHEST_DIFFICULTY, Die, RollName
from rules.dice.roll import EdgeUse, Roll
from rules.sheets.values import Damage
from rules.state.events import Event, Kind, Why

# In these events, `who` is the one to whom it was done, and `other` is the one who did it.
SUFFERED = frozenset(
    {
        *(Kind.HIT, Kind.MISSED, Kind.RESISTED, Kind.HURT, Kind.UNHARMED, Kind.HEALED, Kind.STATUS),
        *(Kind.STABILISED, Kind.REGAINED, Kind.GAINED, Kind.LOST, Kind.POSITION, Kind.CRASHED),
        *(Kind.OVERHEATED, Kind.IGNITED, Kind.SET, Kind.REVERSED, Kind.IRREVERSIBLE, Kind.NOTE),
        *(Kind.FAILED, Kind.RESTORED, Kind.FROZEN, Kind.RECEIVED, Kind.HIDDEN, Kind.REFRESHED),
    }
)
_MEASURES = {Kind.HURT: "taken", Kind.OVERHEATED: "taken", Kind.HEALED: "healed", Kind.DRAINED: "drain"}
_FATES = {Kind.STABILISED: "stable", Kind.FLED: "fled", Kind.RETURNED: "up"}
_MOVES = (Kind.POSITION, Kind.TOOK_OFF, Kind.LANDED, Kind.CRASHED)
_RUNE_USES = (Kind.RUNNING, Kind.OVERHEATED, Kind.STOPPED)


class Tally(NamedTuple):
    """Health levels are kept apart from boxes, as a house rule sets their worth."""

    entry: int
    fight: int
    who: int
    name: str
    side: str
    fate: str | None = None  # The state that it left them in, if it changed that.
    acted: int = 0
    suffered: int = 0
    moves: int = 0
    crashes: int = 0
    rune_uses: int = 0
    dealt: int = 0
    dealt_levels: int = 0
    taken: int = 0
    taken_levels: int = 0
    healed: int = 0
    healed_levels: int = 0
    drain: int = 0
    drain_levels: int = 0
    edge: int = 0
    rolls: int = 0
    luck: float = 0  # Hits and successes over those that the odds expect.


SCHEMA = (
    f"CREATE TABLE tallies ({', '.join(Tally._fields)}, PRIMARY KEY (who, entry)) WITHOUT ROWID",
    "CREATE INDEX tallies_by_entry ON tallies (entry)",
)
INSERT = f"INSERT INTO tallies VALUES ({', '.join('?' for _ in Tally._fields)})"


@lru_cache(maxsize=1024)
def _d6_mean(pool: int, edge: EdgeUse | None) -> float:
    hits = odds.mean(odds.d6(pool, edge is EdgeUse.DICE))
    return hits + (pool - hits) / 3 if edge is EdgeUse.REROLL else hits


def _expected(roll: Roll) -> float:
    if roll.difficulty is None:
        return _d6_mean(roll.pool, roll.edge)
    difficulty = min(roll.difficulty, HIGHEST_DIFFICULTY)
    return odds.mean(odds.d10(roll.pool, difficulty, roll.ones_cancel, int(roll.willpower)))


def _add_damage(counts: Counter[str], measure: str, damage: Damage) -> None:
    counts[f"{measure}_levels" if damage.type.in_levels else measure] += damage.amount


def _count(event: Event, own: Counter[str], others: Counter[str]) -> None:
    doer, sufferer = (others, own) if event.kind in SUFFERED else (own, others)
    # A move that comes of one's own climb or attack was done by nobody else.
    if event.kind is not Kind.POSITION or event.what or event.why in (Why.HIT, Why.ADRIFT):
        sufferer["suffered"] = 1
    if event.kind is not Kind.CRASHED:  # Its `other` is the fallen pilot.
        doer["acted"] = 1
    if event.damage and event.kind in _MEASURES:
        _add_damage(own, _MEASURES[event.kind], event.damage)
    if event.damage and event.kind is Kind.HURT:
        _add_damage(others, "dealt", event.damage)
    own["edge"] += event.kind is Kind.EDGE
    own["moves"] += event.kind in _MOVES
    own["crashes"] += event.kind is Kind.CRASHED
    own["rune_uses"] += event.kind in _RUNE_USES


def tallies(entry: Entry) -> list[Tally]:
    counts: dict[int | None, Counter[str]] = defaultdict(Counter)
    fates: dict[int | None, str] = {}
    luck: dict[int | None, float] = defaultdict(float)
    for event in entry.events:
        if event.kind is not Kind.TURN:
            _count(event, counts[event.who], counts[event.other])
        if event.kind is Kind.STATUS or event.kind in _FATES:
            fates[event.who] = _FATES.get(event.kind, event.what)
    for roll in entry.rolls:
        if roll.die in (Die.D6, Die.D10) and roll.name not in (RollName.REROLL, RollName.ADDED):
            counts[roll.who]["rolls"] += 1
            luck[roll.who] += roll.result - _expected(roll)
        if roll.name is RollName.HITS:  # A pilot's climb is recorded as the craft's.
            counts[roll.who]["acted"] = 1
    return [
        Tally(entry.number, entry.fight, who, name, side.value, fates.get(who), luck=luck[who], **counts[who])
        for who, (name, side, _) in entry.roles.items()
        if who in counts
    ]
