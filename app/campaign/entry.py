"""One command in the history, with its outcome."""

from pydantic import AliasChoices, Field

from rules.dice.dice import Answer
from rules.dice.roll import Roll
from rules.record import Record
from rules.state.events import Event, Kind, Role

_ROUTINE = (Kind.TURN, Kind.PASS)


class Entry(Record):
    number: int
    line: str
    base: int  # The entry whose state it built on: the one before, unless it amends or rewinds.
    fight: int
    round: int
    clock: int
    at: int  # Wall time, in seconds since the epoch.
    events: tuple[Event, ...] = ()
    rolls: tuple[Roll, ...] = ()
    roles: dict[int, Role] = Field(default_factory=dict, validation_alias=AliasChoices("roles", "cast"))
    # What it takes to resolve the command again with the same dice.
    resolved: str | None = None
    salt: str = ""
    answers: tuple[Answer, ...] = ()

    def has(self, *kinds: Kind) -> bool:
        return any(event.kind in kinds for event in self.events)

    @property
    def command(self) -> str:
        """The line that was resolved. For an amendment, that is the earlier line with the new options."""
        return self.resolved or self.line

    @property
    def is_quiet(self) -> bool:
        """Whether the turn moved and nothing else happened."""
        return all(event.kind in _ROUTINE for event in self.events)

    def name(self, who: int | None) -> str:
        return self.roles[who].name if who in self.roles and who is not None else ""
