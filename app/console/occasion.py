"""What an open roll is called and what it is about, since a line such as `auto` does not say."""

from app.session.waiting import Question, Waiting
from rules.dice.pool import Die, RollName
from rules.state.events import Event, Kind

_TITLES = {
    RollName.HITS: "Roll",
    RollName.DRAIN: "Resist drain",
    RollName.CRASH: "Crash test",
    RollName.WILL: "Key the rune",
    RollName.WARM: "Warm up",
    RollName.DRY: "Running dry",
    RollName.REROLL: "Roll again",
    RollName.ADDED: "More dice",
}
_DEEDS = (Kind.ATTACKED, Kind.CAST, Kind.STRUCK, Kind.USED, Kind.TRIGGERED)
_NEW_MATTERS = (Kind.TURN, Kind.ROUND, Kind.CRASHED, Kind.OVERHEATED, Kind.IGNITED)
_OUTCOMES = (Kind.HIT, Kind.MISSED, Kind.FAILED, Kind.HURT, Kind.UNHARMED, Kind.HEALED, Kind.GAINED)
# For each roll that can belong to a deed, the events which show that the last deed is over.
_OVER = {
    RollName.HITS: _NEW_MATTERS + _OUTCOMES,
    RollName.DAMAGE: _NEW_MATTERS,
    RollName.DEFEND: _NEW_MATTERS,
    RollName.RESIST: _NEW_MATTERS,
}


def title(question: Question) -> str:
    name = question.key.name
    if question.optional:
        return "Dodge"
    if name is RollName.RESIST and question.pool.die is Die.D10:
        return "Soak"
    return _TITLES.get(name, name.capitalize())


def deed(waiting: Waiting, question: Question) -> Event | None:
    """The attack, spell or use that the roll belongs to. It may name a secret."""
    if (over := _OVER.get(question.key.name)) is None:
        return None
    last = next((each for each in reversed(waiting.events) if each.kind in _DEEDS + over), None)
    return last if last and last.kind in _DEEDS else None
