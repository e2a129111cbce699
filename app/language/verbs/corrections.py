"""Verbs for taking things back, and Edge after the fact."""

from functools import partial
from typing import Annotated

from app.campaign.entry import Entry
from app.language import roll_options, words
from app.language.context import Context
from app.language.outcomes import Again, Recover, Restore, Step
from app.language.parsing import parse
from app.language.verb import Form, Topic, Word, verb
from app.language.words import EntryNumber, One
from rules.corrections import retraction
from rules.dice.dice import Answer, RollKey
from rules.dice.pool import Die, RollName
from rules.dice.roll import EdgeUse
from rules.refusal import Refusal
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.time import flow

_EXTRA = (RollName.REROLL, RollName.ADDED)
_WORTH_STRIKING_OUT = (
    Kind.NOTE,
    Kind.SAID,
    Kind.ROLLED,
    Kind.SUMMED,
    Kind.ATTACKED,
    Kind.STRUCK,
    Kind.CAST,
    Kind.USED,
)


@verb("undo", Topic.CORRECTIONS, aliases=("u",))
def undo(_: Context) -> Step:
    """Take back the last command. There is no limit, even across restarts."""
    return Step(-1)


@verb("redo", Topic.CORRECTIONS)
def redo(_: Context) -> Step:
    """Bring back what was undone."""
    return Step(1)


def _last(context: Context) -> Entry:
    entry = context.history.latest()
    command = parse(entry.command) if entry else None
    if entry is None or command is None:
        raise Refusal("there is no command to resolve again")
    if command.verb.is_literal or entry.has(Kind.RETRACTED, Kind.REWOUND):
        raise Refusal(f"the last command was {command.verb.name}, which cannot be resolved again")
    return entry


@verb("amend", Topic.CORRECTIONS)
def amend(
    context: Context, options: Annotated[str, Word("OPTIONS", lambda _, text: text, form=Form.REST)]
) -> Again:
    """Resolve the last command again with other options, such as `defend.dice=+2` for cover.
    Dice that are not affected stay, and dice added to a typed roll are asked for.
    `thrown=no` takes a flag away."""
    return Again(_last(context), options)


def _roll_to_improve(entry: Entry, who: Combatant, use: EdgeUse, name: str | None) -> RollKey:
    theirs = [
        (key, roll)
        for key, roll in roll_options.keyed(entry)
        if roll.who == who.id and name in (None, roll.name) and roll.die is Die.D6 and roll.name not in _EXTRA
    ]
    if not theirs:
        raise Refusal(f"{who.name} made no {name or 'd6'} roll in the last command")
    open_rolls = [(key, roll) for key, roll in theirs if not roll.edge]
    if not open_rolls:
        raise Refusal("only one point of Edge may be spent on a test")
    for key, roll in open_rolls:
        if roll.glitch if use is EdgeUse.NEGATE else roll.result < roll.pool:
            return key
    raise Refusal(
        f"{who.name} has no {'glitch to cancel' if use is EdgeUse.NEGATE else 'missed dice to roll again'}"
    )


@verb("edge", Topic.CORRECTIONS, rolls=(RollName.REROLL,))
def edge(
    context: Context,
    who: One,
    use: Annotated[str, words.one_of("reroll", "negate", "first", "pass")],
    roll: Annotated[str | None, words.choice("ROLL", lambda _: list(RollName))] = None,
) -> Again | None:
    """Spend Edge after a roll: `reroll` the dice that missed or `negate` a glitch, in the last command.
    Or go `first` in a pass, or buy one more `pass` this round."""
    if use in ("first", "pass"):
        if roll or context.scene.dice.calls:
            raise Refusal(f"edge {use} changes no roll, so it takes none")
        spend = flow.go_first if use == "first" else flow.buy_pass
        spend(context.scene, who)
        return None
    entry = _last(context)
    key = _roll_to_improve(entry, who, EdgeUse(use), roll)
    earlier = next((answer for answer in entry.answers if answer.key == key), Answer(key=key))
    answers = [earlier.but(edge=EdgeUse(use))]
    if (call := context.scene.dice.calls.get(RollName.REROLL)) and call.result(0):
        before = sum(each.who == who.id and each.name is RollName.REROLL for each in entry.rolls)
        answers.append(Answer(key=RollKey(RollName.REROLL, who.id, before), result=call.result(0)))
    return Again(entry, answers=tuple(answers))


@verb("retract", Topic.CORRECTIONS)
def retract(context: Context, number: EntryNumber) -> None:
    """Reverse the damage, costs and conditions of one old entry. Later entries and the turn stand."""
    history = context.history
    context.need_entry(number, lowest=1)
    entry = history.entry(number)
    if number in context.state.world.retracted:
        raise Refusal(f"entry {number} is already retracted")
    if entry.has(Kind.RETRACTED, Kind.REWOUND):
        raise Refusal(f"entry {number} is itself a correction; undo or rewind takes it back")
    if not history.stands(number):
        raise Refusal(f"entry {number} no longer counts: a later one amended it or rewound past it")
    before = history.state_at(entry.base)
    only_words = entry.has(*_WORTH_STRIKING_OUT)
    least = partial(history.least_since, number)
    retraction.retract(
        context.scene, retraction.Past(number, before, history.state_at(number), only_words, least)
    )


@verb("rewind", Topic.CORRECTIONS)
def rewind(context: Context, number: EntryNumber) -> None:
    """Put everything back as it stood after that entry. One undo takes the rewind back."""
    context.need_entry(number, lowest=0)
    if number == context.history.head:
        raise Refusal(f"entry {number} is the present")
    scene = context.scene
    scene.state, context.base = context.history.state_at(number), number
    scene.events.clear()
    scene.unsettled.clear()
    scene.began = scene.state
    scene.tell(Kind.REWOUND, amount=number)


@verb("restore", Topic.CORRECTIONS, when="backup")
def restore_backup(_: Context, _what: Annotated[str, words.one_of("backup")]) -> Recover:
    """Put the newest backup in place of a campaign file that is damaged, emptied or deleted."""
    return Recover()


@verb("restore", Topic.CORRECTIONS)
def restore(_: Context, line: EntryNumber = 1) -> Restore:
    """Bring back play that was undone and then played over, and set the present line aside in turn.
    The history screen numbers the lines, and 1 is the newest."""
    return Restore(line)
