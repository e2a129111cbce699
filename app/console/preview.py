"""What the line being typed would do, and its odds."""

from collections.abc import Iterator

from app.drawing.text import Ink, Line, Span, flow, wrap
from app.language.outcomes import Resolved, Step
from app.language.parsing import Incomplete, parse
from app.reports import dice
from app.reports.english import listed
from app.reports.summary import summary
from app.session.session import Session
from rules.dice.dice import RollNeeded
from rules.dice.pool import RollName
from rules.refusal import Refusal, Ruling
from rules.scene.forecast import Forecast, Measure
from rules.state.state import State

_MOST_POOLS = 6
_MOST_HELP_LINES = 2  # More would push the targets off a small screen.


def _in_all(state: State, forecast: Forecast) -> Iterator[Span]:
    """Each blow's wounds weaken the defence against the next, so a mob's total is only an estimate."""
    totals: dict[int | None, float] = {}
    for figure in forecast.estimated:
        totals[figure.about] = totals.get(figure.about, 0) + figure.value
    for about, total in list(totals.items())[:_MOST_POOLS]:
        if (who := state.here(about)) and total:
            unit, felling = (
                "levels" if who.unhurt.health.in_levels else "boxes",
                who.is_up and total >= who.room[0],
            )
            words = f"{who.name}: roughly {total:.0f} {unit} in all"
            yield (f"{words}, enough to drop", Ink.HOT) if felling else (words, Ink.WARM)


def _forecast(session: Session, forecast: Forecast, width: int) -> list[Line]:
    """The odds come first, since a long list of pools is cut at the bottom."""
    state, alone = session.state, forecast.actors == 1
    figures: list[Span] = []
    if allies := [who.name for who in map(state.here, forecast.allies) if who]:
        figures.append((f"{listed(allies)} {'is an ALLY' if len(allies) == 1 else 'are ALLIES'}", Ink.HOT))
    if not alone:
        figures.append((f"first of {forecast.actors}:", Ink.FAINT))
    found = [each for each in forecast.figures if alone or each.measure is not Measure.DROP]
    figures += [(text, Ink.HOT if danger else Ink.STRONG) for text, danger in dice.figures(state, found)]
    figures += _in_all(state, forecast)
    lead = forecast.pools[0].who if forecast.pools else None
    pools: list[Span] = []
    for pool in forecast.pools[:_MOST_POOLS]:
        who = session.state.here(pool.who)
        owner = (
            f"{who.name} "
            if who and (pool.who != lead or pool.name is RollName.RESIST or len(forecast.pools) > 3)
            else ""
        )
        pools.append((f"{owner}{pool.name}: {dice.describe(pool)}", Ink.PLAIN))
    return [*flow(figures, width, "   "), *flow(pools, width, "   ", 2)]


def _usage(line: str, width: int) -> list[Line]:
    try:
        command = parse(line)
    except Refusal:
        return []
    if command is None:
        return []
    verb = command.verb
    told = wrap(verb.plain_help, width, Ink.FAINT)
    if len(told) > _MOST_HELP_LINES:
        told = wrap(f"{verb.summary}.", width, Ink.FAINT)
    return [*wrap(verb.usage, width, Ink.PLAIN, 2), *told]


def preview(session: Session, line: str, width: int, *, unfinished: bool) -> list[Line]:
    """With `unfinished`, the last word may yet become a good one, so it is not complained of."""
    try:
        outcome = session.foresee(line)
    except RollNeeded as needed:
        if needed.key.name is RollName.INITIATIVE:
            return _usage(line, width)
        return wrap(
            f"→ {needed.owner} will roll {needed.key.name}: {dice.describe(needed.pool)}", width, Ink.WARM, 2
        )
    except Refusal as refusal:
        if isinstance(refusal, Incomplete) or (unfinished and not isinstance(refusal, Ruling)):
            return _usage(line, width)
        return wrap(str(refusal), width, Ink.WARM)
    if isinstance(outcome, Forecast):
        return _forecast(session, outcome, width)
    if isinstance(outcome, Resolved) and outcome.line != line:
        # Its outcome would give away dice that nobody has rolled yet.
        return wrap(f"→ {outcome.line}, again, keeping the dice already rolled", width, Ink.PLAIN, 2)
    if isinstance(outcome, Resolved):
        return wrap(f"→ {summary(session.entry_for(line, outcome))[: width * 4]}", width, Ink.PLAIN, 2)
    history = session.history
    if isinstance(outcome, Step) and 0 < (number := history.head + max(0, outcome.steps)) <= history.last:
        return wrap(f"→ {history.entry(number).line}", width)
    return _usage(line, width)
