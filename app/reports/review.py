"""A fight in figures: totals for each combatant, and Position and damage round by round."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from app.campaign.entry import Entry
from app.campaign.history import History
from app.reports.players import Players
from rules.campaign.fights import round_of
from rules.dice import odds
from rules.dice.pool import HIGHEST_DIFFICULTY, Die, RollName
from rules.dice.roll import EdgeUse, Roll
from rules.effects.tracks import boxes
from rules.sheets.values import Damage, DamageType, Side
from rules.state.events import Kind
from rules.state.ladder import position
from rules.state.state import State

HIGHLIGHTS = (Kind.SAID, Kind.CRASHED, Kind.IGNITED, Kind.GLITCH, Kind.CRITICAL_GLITCH, Kind.BOTCH, Kind.EDGE)


def is_highlight(entry: Entry) -> bool:
    return entry.has(*HIGHLIGHTS) or any(
        event.kind is Kind.STATUS and event.what != "up" for event in entry.events
    )


def involved(entry: Entry) -> frozenset[int]:
    """Those to whom something happened, beyond a roll for initiative or the turn coming round."""
    events = (event for event in entry.events if event.kind is not Kind.TURN)
    return frozenset(who for event in events for who in (event.who, event.other) if who is not None)


@dataclass
class Totals:
    name: str
    side: Side
    dealt: int = 0
    taken: int = 0
    drain: int = 0
    edge: int = 0
    rolls: int = 0
    luck: float = 0  # Hits and successes over those that the odds expect.


def expected(roll: Roll) -> float:
    if roll.difficulty is not None:
        return odds.mean(
            odds.d10(
                roll.pool, min(roll.difficulty, HIGHEST_DIFFICULTY), roll.ones_cancel, int(roll.willpower)
            )
        )
    hits = odds.mean(odds.d6(roll.pool, roll.edge is EdgeUse.DICE))
    return hits + (roll.pool - hits) / 3 if roll.edge is EdgeUse.REROLL else hits


def totals(state: State, entries: Iterable[Entry]) -> list[Totals]:
    """Give the entries newest first. Damage is in boxes, with a health level at its house value."""
    found: dict[int | None, Totals] = {}
    for entry in entries:
        for who, role in entry.roles.items():
            if who not in found:
                found[who] = Totals(role.name, role.side)
        for event in entry.events:
            amount = boxes(state.rules, event.damage) if event.damage else 0
            if event.kind in (Kind.HURT, Kind.OVERHEATED):
                found[event.who].taken += amount
                if event.other in found:
                    found[event.other].dealt += amount
            elif event.kind is Kind.DRAINED:
                found[event.who].drain += amount
            elif event.kind is Kind.EDGE:
                found[event.who].edge += 1
        for roll in entry.rolls:
            if roll.who in found and roll.die is not Die.FACE and roll.name is not RollName.REROLL:
                found[roll.who].rolls += 1
                found[roll.who].luck += roll.result - expected(roll)
    return [found[who] for who in sorted(found, key=lambda who: (list(Side).index(found[who].side), who))]


@dataclass
class Series:
    """One combatant, by the round that was beginning. The round after the last is how the fight stands."""

    name: str
    side: Side
    positions: dict[int, int] = field(default_factory=dict)
    damage: dict[int, int] = field(default_factory=dict)
    most: int = 1


def _states(history: History, fight: int) -> Iterator[tuple[int, State]]:
    rounds = round_of(history.state, history.state.fights[fight])
    for number in range(1, rounds + 1):
        if (start := history.round_start(fight, number)) is not None:
            yield number, history.state_at(start)
    last = history.file.span(fight, history.head)[1] if rounds else 0
    for state in map(history.state_at, (last, last - 1) if last else ()):
        if state.world.fight == fight:
            yield rounds + 1, state
            break


def series(history: History, fight: int, players: Players | None = None) -> list[Series]:
    found: dict[int, Series] = {}
    for number, state in _states(history, fight):
        for who in state.present.values():
            if players and not players.may_see(who):
                continue
            name = players.name(fight, who.id, who.name) if players else who.name
            line = found.setdefault(who.id, Series(name, who.side))
            if (height := position(state, who)) is not None and who.seat.aboard is None:
                line.positions[number] = height
            if not players or who.side is Side.PARTY:
                unit = DamageType.LETHAL if who.sheet.is_dreadnought else DamageType.PHYSICAL
                line.damage[number] = boxes(state.rules, Damage(who.physical + who.stun, unit))
                line.most = max(
                    line.most, line.damage[number], boxes(state.rules, Damage(who.physical_max, unit))
                )
    return list(found.values())
