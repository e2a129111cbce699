"""Resolving a line against the history. Nothing is stored here."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.campaign.entry import Entry
from app.campaign.history import History
from app.language import roll_options
from app.language.context import Context
from app.language.outcomes import Again, Outcome, Repeat, Resolved
from app.language.parsing import Command, parse
from app.language.performing import perform
from app.language.tokens import without_overrule
from rules import play
from rules.dice.dice import Answer, Call, Dice, RollKey
from rules.dice.pool import RollName
from rules.dice.roll import Roll
from rules.library.library import Library
from rules.refusal import Refusal
from rules.scene.listeners import Log
from rules.state.events import Event, Kind


class Amending(NamedTuple):
    base: int
    kept: Mapping[RollKey, Roll]
    calls: Mapping[RollName, Call]  # What the amendment itself says of the rolls.


def resolve(
    history: History,
    library: Library,
    line: str,
    salt: str,
    answers: Sequence[Answer] = (),
    *,
    ask: bool = False,
    foresee: bool = False,
    amending: Amending | None = None,
) -> Outcome | None:
    command = parse(line)
    if command is None:
        return None
    base, calls = amending.base if amending else history.head, _calls(command)
    dice = Dice(
        salt, calls, {answer.key: answer for answer in answers}, ask, amending.kept if amending else {}
    )
    before = history.state_at(base)
    scene = play.open_scene(before, library, dice, Log(), overruled=command.overruled, previewing=foresee)
    context = Context(scene, history, base)
    outcome = perform(context, command)
    if isinstance(outcome, Again):
        return _again(history, library, outcome, salt, answers, ask=ask, overruled=command.overruled)
    if outcome is None:
        play.close(scene)
    roll_options.refuse_unusable(context, amending.calls if amending else calls)
    return outcome or Resolved(scene, before, context.base, line)


def _calls(command: Command, skipped: int = 0) -> dict[RollName, Call]:
    return roll_options.read(command.rolls[skipped:], command.verb.rolls[0] if command.verb.rolls else None)


def _kept(entry: Entry, retyped: Mapping[RollName, Call]) -> dict[RollKey, Roll]:
    """Its rolls, but for those given a new result. Format 1 did not store what the table had rolled."""
    return {
        key: roll
        for key, roll in roll_options.keyed(entry)
        if roll.name is not RollName.ADDED
        and not retyped.get(roll.name, Call()).results
        and (roll.given or not roll.typed)
    }


def _refuse_new_numbers(old: Command, new: Command) -> None:
    """A spare word joins the last argument, so `amend 8h` would make a rest of 1h into 9h."""
    spare = new.arguments[max(len(old.arguments), len(old.verb.arguments)) :]
    if spare and spare[0][0].isdigit():
        raise Refusal(f"amend adds options; to use {spare[0]} instead, undo and type {old.verb.name} again")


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
    """The old salt and rolls bring back every die that the change does not touch."""
    entry = again.entry
    earlier, was_overruled = without_overrule(entry.command)
    options, now_overruled = without_overrule(again.options)
    line = f"{roll_options.without_added(earlier)} {options}".strip()
    old, new = parse(roll_options.without_added(earlier)), parse(line)
    if old and new:
        _refuse_new_numbers(old, new)
    calls = _calls(new, skipped=len(old.rolls)) if old and new else {}
    kept = _kept(entry, calls)
    # A kept roll holds its own result, with any dice that were added to it.
    answered = [*(each for each in entry.answers if each.key.name is not RollName.ADDED), *again.answers]
    given = [each.but(result=None) if each.key in kept else each for each in answered]
    if overruled or was_overruled or now_overruled:
        line += " !"
    amending = Amending(entry.base, kept, calls)
    outcome = resolve(
        history, library, line, entry.salt or salt, [*given, *answers], ask=ask, amending=amending
    )
    if isinstance(outcome, Repeat):
        raise Refusal(f"amend changes one turn; type {line} by itself to play on")
    if isinstance(outcome, Resolved):
        outcome.scene.events.insert(0, Event(kind=Kind.AMENDED, amount=entry.number))
    return outcome
