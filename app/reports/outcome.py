"""How a fight came out, in a few lines."""

from collections.abc import Iterator
from typing import NamedTuple

from app.campaign.history import History
from app.reports import scope
from app.reports.english import counted, roll_call
from app.reports.players import Players
from app.reports.totals import Totals, totals
from rules.campaign.fights import round_of
from rules.sheets.values import Side
from rules.state import order
from rules.state.events import Kind
from rules.state.fight import Fight, Stage
from rules.state.state import State

_FATES = {"up": "up again", "fled": "got away"}


class Outcome(NamedTuple):
    name: str
    headline: str
    lines: list[str]
    winner: Side | None


def _closing_state(history: History, fight: Fight) -> State | None:
    """The fight as it stands, or as it stood when it was paused or ended."""
    if fight.id == history.state.world.fight:
        return history.state
    last = next(history.standing(fight.id), None)
    if last is None:
        return None
    return history.state_at(last.base if last.has(Kind.FIGHT_ENDED) else last.number)


def _winner(history: History, fight: Fight, players: Players | None) -> Side | None:
    if fight.winner and not players:
        return fight.winner
    state = _closing_state(history, fight)
    if state and players:
        seen = {who.id: who for who in state.present.values() if players.may_see(who)}
        state = state._replace(present=seen)
    return order.winner(state) if state else None


def _headline(fight: Fight, rounds: int, winner: Side | None) -> str:
    if not rounds:
        return "No round was fought." if fight.stage is Stage.ENDED else "Not started."
    if winner:
        return f"The {winner} won in {counted(rounds, 'round')}."
    if fight.stage is Stage.ENDED:
        return f"It ended after {counted(rounds, 'round')}."
    # To say that it is paused would tell the players that another is being prepared.
    return f"Still undecided, in round {rounds}."


def named(rows: list[Totals]) -> str:
    return roll_call(each.name for each in rows)


def _with_fate(rows: list[Totals], fate: str) -> str:
    """The fate of several must not read as the last one's alone."""
    how_many = {1: "", 2: "both "}.get(len(rows), "all ")
    return f"{named(rows)} ({how_many}{fate})"


def _is_beaten(row: Totals) -> bool:
    return row.side is Side.FOES and row.fate not in _FATES


def casualties(rows: list[Totals]) -> Iterator[str]:
    """Who fell, crashed or fled."""
    fates: dict[str, list[Totals]] = {}
    for each in rows:
        if each.fell and each.side is not Side.FOES:
            fates.setdefault(_FATES.get(each.fate, each.fate), []).append(each)
    if fates:
        yield f"Fell: {'; '.join(_with_fate(alike, fate) for fate, alike in fates.items())}."
    lists = {
        "Beaten": [each for each in rows if _is_beaten(each)],
        "Crashed": [each for each in rows if each.crashes and not _is_beaten(each)],
        "Fled": [each for each in rows if each.fate == "fled"],
    }
    yield from (f"{title}: {named(alike)}." for title, alike in lists.items() if alike)


def _feats(rows: list[Totals]) -> Iterator[str]:
    party = [each for each in rows if each.side is Side.PARTY]
    for title, measure in (("Dealt the most", "dealt"), ("Took the most", "taken")):
        most = max((getattr(each, measure) for each in party), default=0)
        if most and len(party) > 1:
            best = [each for each in party if getattr(each, measure) == most]
            apiece = " each" if len(best) > 1 else ""
            yield f"{title}: {named(best)}, {counted(most, 'box', 'boxes')}{apiece}."


def outcome(
    history: History, fight_id: int, rows: list[Totals] | None = None, players: Players | None = None
) -> Outcome:
    """The players' outcome needs `rows`, added up from the entries that they were told."""
    fight = history.state.fights[fight_id]
    if rows is None:
        rows = [] if players else totals(history, scope.of_fight(history, fight_id))
    rounds = round_of(history.state, fight)
    winner = _winner(history, fight, players) if rounds else None
    return Outcome(fight.name, _headline(fight, rounds, winner), [*casualties(rows), *_feats(rows)], winner)
