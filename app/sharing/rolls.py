"""A hero's own rolls: what its phone is asked, how the answer is taken, and how the dice fell."""

from collections.abc import Sequence

from app.campaign.faults import FileFault
from app.console import occasion
from app.language.parsing import parse
from app.reports.players import Showing
from app.session.session import Session
from app.session.waiting import Question
from app.sharing.messages import Choose, Hits
from rules import limits
from rules.dice.dice import RollKey
from rules.dice.pool import HIGHEST_DIFFICULTY, Die, RollName
from rules.dice.roll import Result, Roll
from rules.refusal import Refusal
from rules.state.combatant import Combatant
from rules.state.events import Event, Kind

_DEEDS = {Kind.ATTACKED: "Attack", Kind.CAST: "Cast", Kind.STRUCK: "Strike"}
_VERBS = ("climb", "summon", "assist")
_FACES = 10


def open_for(session: Session, hero: Combatant) -> Question | None:
    return next((question for question in session.questions if question.who == hero.id), None)


def _title(session: Session, question: Question, deed: Event | None) -> str:
    if question.key.name is not RollName.HITS:
        return occasion.title(question)
    if deed and deed.who == question.who:
        return _DEEDS.get(deed.kind, deed.what)
    command = parse(session.waiting.line) if session.waiting else None
    if command and command.verb.name in _VERBS:
        return command.verb.name.capitalize()
    return occasion.title(question)


def _about(shown: Showing, question: Question, deed: Event) -> str:
    """As in the story, a deed is told only if both who does it and who suffers it are in view."""
    if deed.who == question.who:
        return deed.what if deed.kind in _DEEDS else ""
    names = {who.id: who.name for who in shown.combatants()}
    if deed.who in names and deed.other in names:
        return f"Against {names[deed.who]}'s {deed.what}"
    return ""


def _range(question: Question) -> range:
    pool = question.pool
    if pool.die is Die.FACE:
        return range(1, _FACES + 1)
    # With Edge, sixes explode, and so can give more hits than dice.
    return range((limits.DICE if pool.edge else pool.size) + 1)


def asked(session: Session, shown: Showing, question: Question) -> dict[str, object]:
    """The pool's parts and its threshold stay behind: they can tell of a foe's weapon or dice."""
    pool = question.pool
    deed = occasion.deed(session.waiting, question) if session.waiting else None
    return {
        "number": question.number,
        "title": _title(session, question, deed),
        "about": _about(shown, question, deed) if deed else "",
        "dice": pool.size,
        "die": pool.die,
        "difficulty": min(pool.difficulty, HIGHEST_DIFFICULTY) if pool.difficulty else None,
        "least": _range(question)[0],
        "most": _range(question)[-1],
        "ones": pool.ones_cancel,
        "edge": {"spent": pool.edge, "left": question.edge_left},
        "willpower": {"spent": pool.willpower, "left": question.willpower_left},
        "optional": question.optional,
    }


def answer(session: Session, question: Question, message: Hits | Choose) -> str:
    """Return what is wrong with the answer, if anything. A refusal's own words may name a secret."""
    if isinstance(message, Hits) and message.hits not in _range(question):
        return f"These dice cannot show {message.hits}."
    # Checked here, since the rules may not reach this roll until those asked with it are in.
    if isinstance(message, Hits) and message.glitch and message.hits and question.pool.die is not Die.D6:
        return "A botch has no successes."
    try:
        if isinstance(message, Hits):
            session.answer(question, Result(hits=message.hits, glitch=message.glitch))
        elif message.do == "roll":
            session.answer(question, None)
        elif message.do == "edge":
            session.spend_edge(question)
        elif message.do == "willpower":
            session.spend_willpower(question)
        else:
            session.decline(question)
    except FileFault:
        raise
    except Refusal:
        return "The rules do not allow that here. Ask your game master."
    return ""


def find(made: Sequence[Roll], key: RollKey) -> Roll | None:
    alike = [roll for roll in made if (roll.name, roll.who) == (key.name, key.who)]
    return alike[key.occurrence] if key.occurrence < len(alike) else None


def result(roll: Roll) -> dict[str, object]:
    return {
        "die": roll.die,
        "faces": roll.faces + roll.extra_faces,
        "difficulty": min(roll.difficulty, HIGHEST_DIFFICULTY) if roll.difficulty else None,
        "result": roll.result,
        "glitch": roll.glitch,
    }
