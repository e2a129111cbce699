"""Verbs for bringing back play that was set aside or lost."""

from typing import Annotated

from app.language import words
from app.language.context import Context
from app.language.outcomes import Recover, Restore
from app.language.verb import Topic, verb


@verb("restore", Topic.CORRECTIONS, when="backup")
def restore_backup(_: Context, _what: Annotated[str, words.one_of("backup")]) -> Recover:
    """Put the newest backup in place of a campaign file that is damaged, emptied or deleted."""
    return Recover()


@verb("restore", Topic.CORRECTIONS)
def restore(_: Context, line: words.EntryNumber = 1) -> Restore:
    """Bring back play that was undone and then played over, and set the present line aside in turn.
    The history screen numbers the lines, and 1 is the newest."""
    return Restore(line)
