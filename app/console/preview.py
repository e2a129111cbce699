"""What the line being typed would do, and its odds."""

from app.drawing.text import Ink, Line, Span, flow, wrap
from app.language import names
from app.language.outcomes import Resolved, Step
from app.language.parsing import Incomplete, parse
from app.reports import dice
from app.reports.summary import summary
from app.session.session import Session
from rules.dice.dice import RollNeeded
from rules.dice.pool import RollName
from rules.effects.tracks import drops
from rules.refusal import Refusal, Ruling
from rules.scene.forecast import Forecast, Measure
from rules.sheets.values import Damage

_MOST_POOLS = 6


def _forecast(session: Session, forecast: Forecast, actors: int, width: int) -> list[Line]:
    """The odds come first, since a long list of pools is cut at the bottom."""
    found = [each for each in forecast.figures if actors == 1 or each.measure is not Measure.DROP]
    figures: list[Span] = [(text, Ink.HOT if danger else Ink.STRONG) for text, danger in dice.figures(found)]
    if actors > 1:
        # Each blow weakens the defence against the next, so only the first's odds are exact.
        total = forecast.of(Measure.DAMAGE) * actors
        aimed_at = {each.about for each in forecast.figures if each.measure is Measure.DAMAGE}
        felling = any(
            drops(who, Damage(round(total))) for who in session.state.present.values() if who.name in aimed_at
        )
        figures.insert(0, (f"first of {actors}:", Ink.FAINT))
        figures += [
            (
                f"roughly {total:.0f} boxes in all{', enough to drop' * felling}",
                Ink.HOT if felling else Ink.WARM,
            )
        ] * bool(total)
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
        command = None
    return (
        [
            *wrap(command.verb.usage, width, Ink.PLAIN, 2),
            *wrap(command.verb.plain_help, width, Ink.FAINT),
        ]
        if command
        else []
    )


def preview(session: Session, line: str, width: int, *, unfinished: bool) -> list[Line]:
    """With `unfinished`, the last word may yet become a good one, so it is not complained of."""
    try:
        outcome = session.foresee(line)
    except Forecast as forecast:
        command = parse(line)
        named = (
            names.many(session.state.present.values(), command.actors) if command and command.actors else []
        )
        return _forecast(session, forecast, max(1, sum(who.is_up for who in named)), width)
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
    if isinstance(outcome, Resolved) and outcome.line != line:
        # Its outcome would give away dice that nobody has rolled yet.
        return wrap(f"→ {outcome.line}, again, keeping the dice already rolled", width, Ink.PLAIN, 2)
    if isinstance(outcome, Resolved):
        return wrap(f"→ {summary(session.entry_for(line, outcome))[: width * 4]}", width, Ink.PLAIN, 2)
    history = session.history
    if isinstance(outcome, Step) and 0 < (number := history.head + max(0, outcome.steps)) <= history.last:
        return wrap(f"→ {history.entry(number).line}", width)
    return _usage(line, width)
