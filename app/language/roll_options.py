"""Options that speak of a roll: `hits=3`, `defend=1,0`, `edge`, `resist.dice=+2`."""

from dataclasses import replace

from app.language import tokens
from app.language.words import whole_number, yes_or_no
from rules import limits
from rules.dice.dice import Call
from rules.dice.pool import RollName
from rules.dice.roll import Result
from rules.naming import pick
from rules.refusal import Refusal

FLAGS = ("edge", "willpower")
_TRAITS = (*FLAGS, "dice", "difficulty")
_NAMES = {name.value: name for name in RollName}
KEYS = (*_NAMES, *_TRAITS)


def is_one(key: str) -> bool:
    return key in KEYS or "." in key


def is_flag(word: str) -> bool:
    return word.rpartition(".")[2] in FLAGS


def read(options: list[tuple[str, str]], first: RollName | None) -> dict[RollName, Call]:
    """`first` is the roll that a bare `edge` or `dice=` applies to. The later of two options wins."""
    calls: dict[RollName, Call] = {}
    for key, value in options:
        if key in _NAMES:
            parts = tokens.unquote(value).split(",")
            results = tuple(Result.parse(part) if part.strip() else None for part in parts)
            calls[_NAMES[key]] = replace(calls.get(_NAMES[key], Call()), results=results)
            continue
        roll, _, trait = key.rpartition(".")
        name = _NAMES[pick("roll", roll, _NAMES)] if roll else first
        if name is None:
            raise Refusal(f"this command has no roll for '{key}' to apply to")
        call = calls.get(name, Call())
        match pick("option", trait, _TRAITS):
            case "edge":
                calls[name] = replace(call, edge=yes_or_no(value))
            case "willpower":
                calls[name] = replace(call, willpower=yes_or_no(value))
            case "dice":
                calls[name] = replace(call, dice=whole_number(value, -limits.DICE, limits.DICE))
            case _:
                calls[name] = replace(call, difficulty=whole_number(value, -limits.RATING, limits.RATING))
    return calls
