"""The story so far, for a game master who has been away."""

from collections.abc import Iterator
from itertools import islice, takewhile

from app.campaign.entry import Entry
from app.campaign.history import History
from app.reports import scope
from app.reports.beats import SPOKEN
from app.reports.english import and_joined, counted, ranges, roll_call
from app.reports.outcome import outcome
from app.reports.review import is_highlight
from app.reports.telling import phrases
from app.reports.timers import time_left, warning
from app.reports.totals import added_up, fates
from rules.calendar import date, duration
from rules.campaign.fights import round_of
from rules.effects.tracks import is_bleeding, rounds_to_next_box
from rules.reach import reach
from rules.runes.warnings import risks
from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.ladder import helm
from rules.state.order import yet_to_act
from rules.state.state import State

_SPOKEN, _LATEST = 30, 100
_SOON = 3
_BADLY_HURT = 0.5
_TURNING = (Kind.TURN, Kind.PASS, Kind.ROUND)
_FOUGHT = (
    "SELECT fight, max(number) FROM entries WHERE begins_round IS NOT NULL AND number BETWEEN ? AND ? "
    "GROUP BY fight ORDER BY 2"
)


def _standing(state: State) -> Iterator[str]:
    turn = state.turn
    stage = "" if state.between_fights else ", not started"
    if turn.round:
        stage = f", round {turn.round}, pass {turn.pass_number}"
    yield f"{state.fight.name}{stage}. {date(state.world.clock)}."
    if state.actor:
        following = ", ".join(ranges(who.name for who in yet_to_act(state)[:4]))
        yield f"It is {state.actor.name}'s turn" + (f", then {following}." if following else ".")
    if foes := [who for who in state.present.values() if who.side is Side.FOES and who.is_up]:
        hurt = roll_call(who.name for who in foes if who.spent_share >= _BADLY_HURT)
        yield f"Foes still up: {roll_call(who.name for who in foes)}." + (
            f" Badly hurt: {hurt}." if hurt else ""
        )
    for fight in state.fights.values():
        if fight.parked and fight.parked.seats:
            number = round_of(state, fight)
            yield f"Paused: {fight.name}, at round {number}." if number else f"Prepared: {fight.name}."


def _evening(history: History) -> Iterator[str]:
    """Each fight of the last evening on which a round was fought. A day of preparing is no evening."""
    state = history.state
    latest = history.file.next_round_start(history.head + 1, -1, history.head)
    if latest is None:
        return
    for fight, _ in history.file.query(_FOUGHT, (scope.of_evening(history, latest).first, history.head)):
        if fight in state.fights and round_of(state, state.fights[fight]):
            rows = added_up(state.rules, fates(history, scope.of_fight(history, fight)))
            told = outcome(history, fight, rows)
            yield " ".join([f"{told.name}: {told.headline}", *told.lines])


def _troubles(who: Combatant) -> Iterator[str]:
    if not who.is_up:
        yield who.standing
    physical, stun = who.unhurt.health.labels
    if who.physical:
        yield f"{who.physical}/{who.physical_max} {physical}"
    if who.stun:
        yield f"{who.stun}/{who.stun_max} {stun}"
    yield from dict.fromkeys(effect.name for effect in who.effects)
    if who.edge_spent:
        yield f"{who.edge} Edge left"
    if who.energy_spent:
        yield f"{who.energy} energy left"


def _party(state: State) -> Iterator[str]:
    """The worst off come first."""
    fresh = []
    for who in sorted(state.party, key=lambda who: -who.spent_share):
        if troubles := ", ".join(_troubles(who)):
            yield f"{who.name}: {troubles}."
        else:
            fresh.append(who.name)
    if fresh:
        yield f"{and_joined(fresh)} {'is' if len(fresh) == 1 else 'are'} fresh."


def _reach(state: State) -> Iterator[str]:
    """Like flyers at one height reach the same targets. The party's come first, and then the highest."""
    wings: dict[tuple[bool, int, Side, str], list[Combatant]] = {}
    standing = [who for who in state.present.values() if who.is_up and who.seat.aboard is None]
    for who in standing:
        if who.seat.position is not None:
            key = (who.side is not Side.PARTY, -who.seat.position, who.side, who.sheet.name)
            wings.setdefault(key, []).append(who)
    reaching: dict[tuple[Side, str], dict[int, list[str]]] = {}
    for key in sorted(wings):
        first = wings[key][0]
        actor = helm(state, first) if first.sheet.is_craft else first
        others = (who for who in standing if who.side is not first.side)
        targets = roll_call(who.name for who in others if actor and reach(state, actor, who).can_attack)
        heights = reaching.setdefault((first.side, targets), {})
        heights.setdefault(-key[1], []).extend(who.name for who in wings[key])
    for (_, targets), heights in reaching.items():
        flyers = "; ".join(f"{roll_call(names)} at {height}" for height, names in heights.items())
        yield f"{flyers} can reach {targets or 'nobody'}."


def _lapsing(state: State) -> Iterator[str]:
    bearers: dict[str, list[str]] = {}
    for who in state.present.values():
        for active in who.conditions:
            if not who.dead and 0 < (active.seconds or 0) <= _SOON * state.rules.turns.round_seconds:
                bearers.setdefault(f"{active.condition.name}, {time_left(state, active)}", []).append(
                    who.name
                )
    yield from (f"{roll_call(dict.fromkeys(names))}: {ending}." for ending, names in bearers.items())


def _coming(state: State) -> Iterator[str]:
    yield from (f"{warning(risk)}." for risk in risks(state))
    for who in state.present.values():
        if is_bleeding(who):
            yield f"{who.name} is dying: another box in {counted(rounds_to_next_box(who), 'round')}."
        if who.summoner is not None:
            yield f"{who.name} owes {counted(who.services, 'service')}."
        for name, rune in who.runes.items():
            if seconds := max(rune.locked, rune.cooling):
                yield f"{who.name}'s {name} is {rune.phase} for {duration(seconds)}."
    yield from _lapsing(state)


def _words(entry: Entry) -> str:
    return " ".join(phrase.text for phrase in phrases(entry) if phrase.kind in SPOKEN)


def _news(entry: Entry) -> str:
    return " ".join(phrase.text for phrase in phrases(entry) if phrase.kind not in _TURNING)


def _is_turning_point(entry: Entry) -> bool:
    """Someone's rising counts, or their fall would read as the last word."""
    return entry.has(Kind.STATUS, Kind.CRASHED, Kind.IGNITED)


def recap(history: History) -> dict[str, list[str]]:
    """Lines under their headings."""
    state, fight = history.state, history.latest_fight()
    spoken = (
        each for each in history.file.spoken(history.head, _SPOKEN) if each not in state.world.retracted
    )
    words = [history.entry(number) for number in islice(filter(history.stands, spoken), 3)]
    since = round_of(state, state.fights[fight]) - 1
    lately = [
        entry
        for entry in islice(takewhile(lambda entry: entry.round >= since, history.standing(fight)), _LATEST)
        if not entry.has(Kind.NOTE, Kind.SAID)
        and (
            is_highlight(entry) or entry.has(Kind.STATUS, Kind.HURT, Kind.SUMMONED, Kind.KEYED, Kind.CLIMBED)
        )
    ]
    best = sorted(lately, key=lambda entry: (not _is_turning_point(entry), not is_highlight(entry)))[:4]
    sections = {
        "Where things stand": list(_standing(state)),
        "The last evening": list(_evening(history)),
        "The party": _at_most(4, list(_party(state))),
        "Coming up": _at_most(4, list(_coming(state))),
        "In the air": _at_most(4, list(_reach(state))),
        "Notes and narration": [_words(entry) for entry in reversed(words)],
        "The last rounds": [_news(entry) for entry in sorted(best, key=lambda entry: entry.number)],
    }
    return {heading: lines for heading, lines in sections.items() if lines}


def _at_most(count: int, lines: list[str]) -> list[str]:
    """What does not fit a line each runs on in the last."""
    return [*lines[: count - 1], " ".join(lines[count - 1 :])] if len(lines) > count else lines
