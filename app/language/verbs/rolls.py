"""Verbs for free rolls and checks."""

import re
from typing import Annotated

from app.language import names, tokens, words
from app.language.context import Context
from app.language.parsing import Incomplete
from app.language.verb import Topic, Word, verb
from app.language.words import Flag, Many, MaybePositive
from rules import limits
from rules.actions.checks import Check, FreeRoll, add_up
from rules.dice.pool import RollName
from rules.dice.sums import Sum
from rules.library import reading
from rules.refusal import Refusal
from rules.scene.forecast import Figure, Forecast, Measure
from rules.sheets.values import Attribute

_OPTIONS = r"(\s+(\S+\s*=\s*\S*|edge|willpower|sum))*"
_SUM = r"(?=\S*d)d?[0-9][0-9d]*(\s*[-+]\s*[0-9d]+)*"
_POOL_SIDES = (0, 6, 10)


def _pool_names(context: Context) -> list[str]:
    return [*Attribute, *context.state.rules.every_skill]


def _names_someone(context: Context, word: str) -> bool:
    try:
        return bool(names.many(context.state.present.values(), word))
    except Refusal:
        return False


def _terms(context: Context, word: str) -> reading.Terms:
    try:
        return reading.terms(context.state.rules, tokens.unquote(word))
    except Refusal:
        if _names_someone(context, word):
            raise Incomplete(
                "POOL is missing: roll NAMES POOL, as in roll party intuition+perception"
            ) from None
        raise


def _with_sides(word: str) -> str:
    """`9d` is nine d6s, and a pool of none has no sides."""
    if re.fullmatch(r"0+d(6|10)?", word.lower()):
        return "0"
    return f"{word}6" if word.lower().endswith("d") else word


Terms = Annotated[reading.Terms, Word("POOL", _terms, _pool_names)]
Dice = Annotated[Sum, Word("DICE", lambda _, word: Sum.parse(_with_sides(word)))]


def unrolled(amount: Sum) -> Forecast:
    """A preview gives the mean, since the outcome would show dice that nobody has rolled yet."""
    return Forecast([], [Figure(Measure.TOTAL, amount.mean, detail=amount.text)])


@verb("roll", Topic.ATTACKS, rolls=(RollName.HITS,), when=rf"([0-9]+d?|{_SUM}){_OPTIONS}")
def roll_dice(
    context: Context,
    dice: Dice,
    *,
    vs: MaybePositive = None,
    difficulty: MaybePositive = None,
    sum_: Flag = False,
) -> FreeRoll | Forecast | None:
    """Roll a pool, as in `roll 9` or `roll 5d10 difficulty=7`.
    Ordinary dice are added up: `roll 1d20`, `roll 2d6 sum`."""
    scene, (_, count, sides) = context.scene, dice.terms[0]
    if sum_ or len(dice.terms) > 1 or sides not in _POOL_SIDES:
        if vs or difficulty or scene.dice.calls or not dice.has_dice:
            raise Refusal("a sum takes dice and nothing else, as in roll 2d6+1")
        if scene.previewing:
            return unrolled(dice)
        add_up(scene, dice, context.named)
        return None
    if sides != 10 and difficulty:
        raise Refusal(f"a difficulty is for d10s, as in roll {count}d10; d6s take vs=N")
    call = scene.dice.calls.get(RollName.HITS)
    who = context.actor if context.named or (call and (call.edge or call.willpower)) else None
    difficulty = (difficulty or scene.rules.runes.difficulty) if sides == 10 else None
    return FreeRoll(words.whole_number(str(count), 0, limits.DICE), who.id if who else None, vs, difficulty)


@verb(
    "roll",
    Topic.ATTACKS,
    rolls=(RollName.HITS,),
    each=True,
    when=r"[^\s=]*\+\S*(\s+(\S+\s*=\s*\S*|edge))*|[^\s=,]+(\s+\S+=\S*)*",
)
def roll_own(
    context: Context, pool: Terms, *, vs: MaybePositive = None, difficulty: MaybePositive = None
) -> Check:
    """Roll from the actor's sheet: `roll agility+stealth`."""
    return roll_sheets(context, context.actors or [context.actor], pool, vs=vs, difficulty=difficulty)


@verb("roll", Topic.ATTACKS, rolls=(RollName.HITS,))
def roll_sheets(
    _: Context, who: Many, pool: Terms, *, vs: MaybePositive = None, difficulty: MaybePositive = None
) -> Check:
    """Roll from sheets, counting wounds: `roll party intuition+perception vs=3`.
    A Dreadnought rolls d10s, and so does anyone given a difficulty."""
    rolling = [each for each in who if each.is_up and not each.sheet.is_craft] or who
    return Check(tuple(each.id for each in rolling), pool, vs, difficulty)
