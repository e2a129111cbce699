"""The story so far, for a game master who has been away."""

from collections.abc import Iterator
from itertools import islice, takewhile

from app.campaign.history import History
from app.reports.review import is_highlight
from app.reports.sentences import counted, listed
from app.reports.summary import summary
from rules.actions.toll import toll
from rules.calendar import date, duration
from rules.campaign.fights import round_of
from rules.effects.tracks import is_bleeding, rounds_to_next_box
from rules.runes.warnings import Risk, risks
from rules.sheets.values import Side
from rules.state.combatant import ActiveCondition, Combatant
from rules.state.events import Kind
from rules.state.order import yet_to_act
from rules.state.state import State

IDLE_SECONDS = 6 * 3600
_SPOKEN, _LATEST = 30, 100
_SOON = 3


def warning(risk: Risk) -> str:
    when = "as this round ends" if risk.rounds == 1 else f"in {risk.rounds} rounds"
    return f"{risk.who.name}'s {risk.rune} {risk.danger} {when}"


def time_left(state: State, active: ActiveCondition) -> str:
    """When a condition ends, or nothing if it lasts until removed."""
    if anchor := state.here(active.until):
        return f"{'through' if active.through else 'until'} {anchor.name}'s turn"
    if active.seconds:
        return counted(-(-active.seconds // state.rules.turns.round_seconds), "round")
    sustainer = state.here(active.by)
    return f"sustained by {sustainer.name}" if sustainer else ""


def _standing(state: State) -> Iterator[str]:
    turn = state.turn
    stage = (
        f", round {turn.round}, pass {turn.pass_number}"
        if turn.round
        else ""
        if state.between_fights
        else ", not started"
    )
    yield f"{state.fight.name}{stage}. {date(state.world.clock)}."
    if state.actor:
        following = listed([who.name for who in yet_to_act(state)[:4]])
        yield f"It is {state.actor.name}'s turn" + (f", then {following}." if following else ".")
    if fallen := [f"{who.name} is {who.status}" for who in state.present.values() if not who.is_up]:
        yield f"{', '.join(fallen)}."
    for fight in state.fights.values():
        if fight.parked and fight.parked.seats:
            yield f"Paused: {fight.name}, at round {round_of(state, fight)}."


def _reach(state: State) -> Iterator[str]:
    """Flyers of one side at one height reach the same targets."""
    wings: dict[tuple[int, Side], list[Combatant]] = {}
    standing = [who for who in state.present.values() if who.is_up and who.seat.aboard is None]
    for who in standing:
        if who.seat.position is not None:
            wings.setdefault((-who.seat.position, who.side), []).append(who)
    for (_, side), flyers in sorted(wings.items()):
        owed = [
            (who, toll(state, flyers[0], who.seat.position or 0, 0))
            for who in standing
            if who.side is not side
        ]
        targets = listed([who.name for who, each in owed if each and each.in_reach]) or "nobody"
        yield f"{listed([who.name for who in flyers])} at {flyers[0].seat.position} can reach {targets}."


def _coming(state: State) -> Iterator[str]:
    yield from (f"{warning(risk)}." for risk in risks(state))
    for who in state.present.values():
        if is_bleeding(who):
            yield f"{who.name} is dying: another box in {counted(rounds_to_next_box(who), 'round')}."
        if who.summoner is not None:
            yield f"{who.name} owes {counted(who.services, 'service')}."
        for active in who.conditions:
            if active.seconds and active.seconds <= _SOON * state.rules.turns.round_seconds:
                yield f"{who.name}: {active.condition.name}, {time_left(state, active)}."
        for name, rune in who.runes.items():
            if seconds := max(rune.locked, rune.cooling):
                yield f"{who.name}'s {name} is {rune.phase} for {duration(seconds)}."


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
        and (is_highlight(entry) or entry.has(Kind.HURT, Kind.SUMMONED, Kind.KEYED, Kind.CLIMBED))
    ]
    best = sorted(lately, key=lambda entry: not is_highlight(entry))[:4]
    sections = {
        "Where things stand": list(_standing(state)),
        "Coming up": _at_most(4, list(_coming(state))),
        "In the air": _at_most(4, list(_reach(state))),
        "Notes and narration": [summary(entry) for entry in reversed(words)],
        "The last round": [summary(entry) for entry in sorted(best, key=lambda entry: entry.number)],
    }
    return {heading: lines for heading, lines in sections.items() if lines}


def _at_most(count: int, lines: list[str]) -> list[str]:
    """What does not fit a line each runs on in the last."""
    return [*lines[: count - 1], " ".join(lines[count - 1 :])] if len(lines) > count else lines
