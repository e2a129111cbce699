"""A fight action by action, for charts. A point is an entry's number and the value from then on."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic_core import from_json

from app.campaign import records
from app.campaign.history import History
from app.reports.scope import of_fight, superseded
from app.reports.totals import Involved, entries_about, summed_tallies
from rules.runes.heat import grace_period, ignition_heat
from rules.sheets.values import Side
from rules.state.combatant import Combatant, Place

Points = list[tuple[int, float | None]]  # None is off the ladder, or out of the fight.
_NEWEST = (
    "SELECT entry, body FROM versions WHERE key = ? AND entry <= ? AND body IS NOT NULL "
    "ORDER BY entry DESC LIMIT 1"
)
_NUMBERS = "SELECT entry FROM versions WHERE key = ? AND entry > ? AND entry <= ? ORDER BY entry"
_BODIES = (
    "SELECT entry, body FROM versions "
    "WHERE key = ? AND entry IN (SELECT value FROM json_each(?)) AND body IS NOT NULL ORDER BY entry"
)
_MOST_POINTS = 400  # Twice the width of a wide terminal. A longer line is sampled evenly.
_ROUNDS = (
    "SELECT begins_round, number FROM entries "
    "WHERE fight = ? AND begins_round IS NOT NULL AND number <= ? ORDER BY number"
)


class Charted(NamedTuple):
    """Someone who was in the fight, and the charts on which they have a line."""

    who: int
    name: str
    side: Side
    flew: bool
    hurt: bool
    ran_runes: bool


class Course(NamedTuple):
    fight: int
    first: int  # The entry that began it.
    last: int
    rounds: dict[int, int]  # The entry that began each.
    cast: list[Charted]


@dataclass
class Series:
    name: str
    side: Side
    grace: int  # Heat past this is overheating.
    ignition: int
    position: Points = field(default_factory=list)
    crashes: list[int] = field(default_factory=list)
    damage: Points = field(default_factory=list)  # How full the fullest track is. At 1 they are down.
    heat: dict[str, Points] = field(default_factory=dict)  # Each rune's rounds of grace, and then of heat.


def _newest(history: History, key: str, number: int) -> list[tuple[int, str]]:
    return history.file.query(_NEWEST, (key, number))


def _began_aloft(history: History, who: int, first: int, last: int) -> bool:
    key = records.combatant_key(who)
    stored = _newest(history, key, first) or _newest(history, key, last)
    return any(from_json(body)["seat"].get("position") is not None for _, body in stored)


def course(history: History, fight: int) -> Course:
    scope = of_fight(history, fight)
    void = superseded(history, scope.first)
    rounds = {
        number: at for number, at in history.file.query(_ROUNDS, (fight, history.head)) if at not in void
    }
    first = min(rounds.values(), default=scope.first)
    cast = [
        Charted(
            each.who,
            each.name,
            Side(each.side),
            flew=bool(each.moves) or _began_aloft(history, each.who, first, each.entry),
            hurt=any((each.taken, each.taken_levels, each.drain, each.drain_levels, each.healed)),
            ran_runes=bool(each.rune_uses),
        )
        for each in summed_tallies(history, scope)
    ]
    cast.sort(key=lambda each: list(Side).index(each.side))
    return Course(fight, first, scope.last, rounds, cast)


def _mark(points: Points, number: int, value: float | None) -> None:
    if value != (points[-1][1] if points else None):
        points.append((number, value))


def _versions(history: History, of: Course, who: int) -> dict[int, str]:
    """The stored record as each standing entry left it."""
    key, void = records.combatant_key(who), superseded(history, of.first)
    numbers = [number for (number,) in history.file.query(_NUMBERS, (key, of.first, of.last))]
    sample = numbers[:: -(len(numbers) // _MOST_POINTS + 1)]
    stored = [*_newest(history, key, of.first), *history.file.query(_BODIES, (key, json.dumps(sample)))]
    # A correction stores only how it differs from what it replaced, which therefore counts as its own.
    return {min(of.last, max(of.first, void.get(number, number))): body for number, body in stored}


def _combatant(history: History, who: int, number: int, body: str) -> Combatant | None:
    key = f"sheet/{who}"
    bodies: records.Bodies = {records.combatant_key(who): body, key: _newest(history, key, number)[0][1]}
    return records.restored(history.state._replace(present={}, absent={}), bodies).find(who)


def series(history: History, of: Course, charted: Charted) -> Series:
    versions = _versions(history, of, charted.who)
    who = _combatant(history, charted.who, of.last, versions[max(versions)]) if versions else None
    if who is None:
        return Series(charted.name, charted.side, 0, 0)
    grace = grace_period(who)
    line = Series(charted.name, charted.side, grace, grace + ignition_heat(who))
    shares: dict[tuple[int, int], float] = {}
    void = {*superseded(history, of.first), *history.state.world.retracted}
    crashes = entries_about(history, charted.who, Involved.CRASHED) - void
    line.crashes = sorted(each for each in crashes if history.entry(each).fight == of.fight)
    for number, body in versions.items():
        stored: dict[str, Any] = from_json(body)
        here = stored["fight"] == of.fight and stored.get("place", Place.HERE) == Place.HERE
        _mark(line.position, number, stored["seat"].get("position") if here else None)
        tracks = stored.get("physical", 0), stored.get("stun", 0)
        if tracks not in shares:
            shares[tracks] = who.but(physical=tracks[0], stun=tracks[1]).spent_share
        _mark(line.damage, number, shares[tracks] if here else None)
        for name, rune in stored.get("runes", {}).items():
            run = min(grace, rune.get("rounds_used", 0)) if rune.get("on") else 0
            _mark(line.heat.setdefault(name, []), number, run + rune.get("heat", 0) if here else None)
    return line
