"""Finding combatants by name, number, pattern or side."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase

from app.language import tokens
from rules.naming import ambiguous, fold, split_copy, unknown
from rules.refusal import Refusal
from rules.sheets.values import Side
from rules.state.combatant import Combatant

_SIDES = {side.value: side for side in Side}
_SPELT_OUT = 4
_RANGE = re.compile(r"(.*?)([0-9]{1,6})-([0-9]{1,6})")
_NUMBERED = re.compile(r"(.+?)([0-9]{1,6})")


def _copy(who: Combatant) -> tuple[str, int]:
    stem, number = split_copy(who.name)
    return fold(stem), number or 1


def _copies(among: Collection[Combatant], stem: str, low: int, high: int) -> list[Combatant]:
    """Copies by number. The stem may be cut short, and the first copy may bear no number."""
    stems = {_copy(who)[0] for who in among}
    meant = [stem] if stem in stems else sorted(each for each in stems if each.startswith(stem))
    found = [who for who in among if _copy(who)[0] in meant and low <= _copy(who)[1] <= high]
    if len({_copy(who)[0] for who in found}) > 1:
        raise ambiguous(stem, [who.name for who in found])
    return found


def _matching(among: Collection[Combatant], word: str) -> list[Combatant]:
    text = tokens.unquote(word)
    wanted = fold(text)
    if exact := [who for who in among if fold(who.name) == wanted]:
        return exact[-1:]
    if wanted in _SIDES:
        found = [who for who in among if who.side is _SIDES[wanted]]
    elif wanted.isdecimal():
        found = [who for who in among if who.seat.number == int(wanted[:9])]
    elif span := _RANGE.fullmatch(wanted):
        low, high = int(span[2]), int(span[3])
        found = (
            _copies(among, span[1], low, high)
            if span[1]
            else [who for who in among if low <= who.seat.number <= high]
        )
    elif "*" in wanted or "?" in wanted:
        found = [who for who in among if fnmatchcase(fold(who.name), wanted.replace("[", "[[]"))]
    else:
        return [_one_starting(among, text)]
    if not found:
        raise Refusal(f"nobody here matches '{text}'")
    return found


def _one_starting(among: Collection[Combatant], text: str) -> Combatant:
    wanted, found = fold(text), []
    # With a number on the end it is that copy or none: guard1 is never Guard 12.
    if numbered := _NUMBERED.fullmatch(wanted):
        found = _copies(among, numbered[1], int(numbered[2]), int(numbered[2]))
    found = found or [
        who for who in among if wanted and (_copy(who)[0] if numbered else fold(who.name)).startswith(wanted)
    ]
    if len(found) > 1:
        raise ambiguous(text, [who.name for who in found])
    if not found:
        raise unknown("name", text, (who.name for who in among))
    return found[0]


def many(among: Collection[Combatant], word: str) -> list[Combatant]:
    """Everyone that a comma-separated list names, once each, in the order named."""
    found = {who.id: who for item in tokens.items(word) for who in _matching(among, item)}
    if not found:
        raise Refusal("a name is missing")
    return list(found.values())


def one(among: Collection[Combatant], word: str) -> Combatant:
    found = many(among, word)
    if len(found) > 1:
        raise ambiguous(tokens.unquote(word), [who.name for who in found])
    return found[0]


def spell(combatants: list[Combatant]) -> str:
    """A short way to type these combatants."""
    copies = [split_copy(who.name) for who in combatants]
    stem, first = copies[0]
    if first and len(copies) > 1 and copies == [(stem, first + step) for step in range(len(copies))]:
        return tokens.typed(f"{stem}{first}-{first + len(copies) - 1}")
    return ",".join(
        tokens.typed(who.name) if len(combatants) <= _SPELT_OUT else str(who.seat.number)
        for who in combatants
    )
