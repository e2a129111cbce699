"""Options that speak of a roll: `hits=3`, `defend=1,0`, `edge`, `resist.dice=+2`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from app.campaign.entry import Entry
from app.language import tokens
from app.language.context import Context
from app.language.words import whole_number, yes_or_no
from rules import limits
from rules.actions.action import Action, Happening
from rules.dice.dice import Call, RollKey
from rules.dice.pool import RollName
from rules.dice.roll import Result, Roll
from rules.naming import pick
from rules.refusal import Refusal
from rules.scene.scene import Scene

FLAGS = ("edge", "willpower")
_TRAITS = (*FLAGS, "dice", "difficulty")
_NAMES = {name.value: name for name in RollName}
_OF_EACH_TARGET = (RollName.DEFEND, RollName.RESIST, RollName.DAMAGE)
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


def without_added(line: str) -> str:
    """`added=` is for one amendment only."""
    return re.sub(r"\s+added\s*=\s*\S+", "", line)


def keyed(entry: Entry) -> Iterator[tuple[RollKey, Roll]]:
    """Its rolls, each with the key under which it was made. An offer that was declined used one up."""
    declined = {answer.key for answer in entry.answers if answer.declined}
    seen = Counter[tuple[RollName, int | None]]()
    for roll in entry.rolls:
        while (key := RollKey(roll.name, roll.who, seen[roll.name, roll.who])) in declined:
            seen[roll.name, roll.who] += 1
        seen[roll.name, roll.who] += 1
        yield key, roll


def _possible(scene: Scene) -> set[RollName]:
    """The command's own rolls, and those that could follow from it."""
    possible = set(scene.possible_rolls)
    everyone = (*scene.began.present.values(), *scene.state.present.values())
    if any(who.seat.position is not None for who in everyone):
        possible |= {RollName.CRASH, RollName.LANDING}
    if RollName.INITIATIVE in possible or RollName.MEND in possible:
        possible.add(RollName.DRY)
    return possible


def room(context: Context, action: Action | Happening, name: RollName) -> int:
    """How many results of one name the command itself can take."""
    if isinstance(action, Happening):
        return action.width
    return (action.width if name in _OF_EACH_TARGET else 1) * (len(context.actors) or 1)


def _an_ability_may_roll(scene: Scene, name: RollName) -> bool:
    firing = (each for who in scene.began.present.values() for each in who.sheet.abilities if each.when)
    if name is RollName.RESIST:
        return any(each.damage for each in firing)
    return name in (RollName.HITS, RollName.DEFEND) and any(each.pool for each in firing)


def refuse_unusable(context: Context, calls: Mapping[RollName, Call]) -> None:
    """A value for a roll that chance left out is ignored. One that no rule could ever use is refused."""
    scene, action = context.scene, context.action
    possible = _possible(scene) if calls else set()
    seats = len(scene.state.present) + (1 if action else 0)  # A summoning that failed would have added one.
    for name, call in calls.items():
        made = scene.rolled_by_name[name]
        if not made and name not in possible:
            own = ", ".join(each for each in RollName if each in scene.possible_rolls)
            raise Refusal(
                f"this makes no {name} roll; " + (f"its rolls are {own}" if own else "it rolls nothing")
            )
        if name is RollName.INITIATIVE and any(call.results[max(made, seats) :]):
            raise Refusal(f"initiative= has {len(call.results)} values, more than there are combatants")
        if action and name in scene.possible_rolls and name is not RollName.INITIATIVE:
            most = max(made, room(context, action, name))
            if any(call.results[most:]) and not _an_ability_may_roll(scene, name):
                raise Refusal(f"{name}= has {len(call.results)} values, and there is room for {most}")
