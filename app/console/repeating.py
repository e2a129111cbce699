"""Finding an actor's last action, to do it again."""

from itertools import islice
from typing import NamedTuple

from app.campaign.entry import Entry
from app.campaign.history import History
from app.language import roll_options, tokens
from app.language.parsing import parse
from rules.refusal import Refusal
from rules.state.combatant import Combatant
from rules.state.events import Kind

_ACTIONS = (Kind.ATTACKED, Kind.CAST, Kind.STRUCK, Kind.USED, Kind.CLIMBED, Kind.ASSISTED)
_SEARCHED = 1000


class LastAction(NamedTuple):
    command: str  # Without its actors.
    opening: str  # Its words up to the targets.
    targets: list[int]


def last_action(history: History, actors: list[Combatant]) -> LastAction:
    """What was said of the dice, and any overruling, held for that time alone and is left off."""
    ids = {who.id for who in actors}
    for entry in islice(history.standing(history.state.world.fight), _SEARCHED):
        deeds = [each for each in entry.events if each.kind in _ACTIONS and each.who in ids]
        command = parse(entry.command) if deeds else None
        if command and command.verb.name != "auto":
            named = [command.verb.name, *command.arguments[: len(command.verb.arguments) - 1]]
            targets = [each.other for each in deeds if each.other is not None]
            return LastAction(" ".join([command.verb.name, *_words(entry)]), " ".join(named), targets)
    raise Refusal(f"{actors[0].name} has no action to repeat in this fight")


def _words(entry: Entry) -> list[str]:
    line = tokens.split_line(entry.command)
    words = tokens.words(tokens.without_overrule(line.rest)[0]) if line else []
    return [word for word in words if not _is_of_the_dice(word)]


def _is_of_the_dice(word: str) -> bool:
    option = tokens.option(word)
    return roll_options.is_one(option[0].lower()) if option else roll_options.is_flag(word.lower())
