"""Which lines another thread can preview. Its snapshot of the session cannot read the campaign file."""

from app.language.parsing import parse
from app.language.verb import Topic
from app.session.session import Session
from rules.refusal import Refusal


def can_serve(session: Session, line: str) -> bool:
    """For `amend`, the little that it needs of the file is read now, so that a snapshot holds it."""
    try:
        command = parse(line)
    except Refusal:
        return False
    if command and command.verb.name == "amend":
        if last := session.history.latest():
            session.history.state_at(last.base)
        return True
    return command is not None and command.verb.topic not in (Topic.CORRECTIONS, Topic.SCREEN)
