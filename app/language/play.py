"""Resolving a line against the history. Nothing is stored here."""

from collections.abc import Sequence

from app.campaign.history import History
from app.language import roll_options
from app.language.context import Context
from app.language.outcomes import Again, Outcome, Resolved
from app.language.parsing import parse
from app.language.performing import perform
from app.language.tokens import without_overrule
from rules.campaign import house_rules
from rules.dice.dice import Answer, Dice
from rules.library.library import Library
from rules.scene.scene import Scene
from rules.state.events import Event, Kind
from rules.time import flow


def resolve(
    history: History,
    library: Library,
    line: str,
    salt: str,
    answers: Sequence[Answer] = (),
    *,
    ask: bool = False,
    foresee: bool = False,
    base: int | None = None,
) -> Outcome | None:
    command = parse(line)
    if command is None:
        return None
    base = history.head if base is None else base
    calls = roll_options.read(command.rolls, command.verb.rolls[0] if command.verb.rolls else None)
    dice = Dice(salt, calls, {answer.key: answer for answer in answers}, ask)
    before = history.state_at(base)
    scene = Scene(before, library, dice, overruled=command.overruled, foresee=foresee)
    house_rules.adopt(scene)
    context = Context(scene, history, base)
    outcome = perform(context, command)
    if isinstance(outcome, Again):
        return _again(history, library, outcome, salt, answers, ask=ask, overruled=command.overruled)
    if outcome:
        return outcome
    flow.carry_on(scene)
    return Resolved(scene, before, context.base, line)


def _again(
    history: History,
    library: Library,
    again: Again,
    salt: str,
    answers: Sequence[Answer],
    *,
    ask: bool,
    overruled: bool,
) -> Outcome | None:
    """The old salt and answers bring back every die that the change does not touch."""
    entry = again.entry
    earlier, was_overruled = without_overrule(entry.command)
    options, now_overruled = without_overrule(again.options)
    line = f"{earlier} {options}".strip() + " !" * (overruled or was_overruled or now_overruled)
    given = [*entry.answers, *again.answers, *answers]
    outcome = resolve(history, library, line, entry.salt or salt, given, ask=ask, base=entry.base)
    if isinstance(outcome, Resolved):
        outcome.scene.events.insert(0, Event(kind=Kind.AMENDED, amount=entry.number))
    return outcome
