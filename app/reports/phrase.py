"""A sentence in tagged parts, so that a screen or a page can colour what a text only spells out."""

from enum import StrEnum, auto
from typing import NamedTuple

from rules.sheets.values import Side
from rules.state.events import Kind


class Tag(StrEnum):
    PLAIN = auto()
    ACTOR = auto()
    ACTION = auto()  # The weapon, spell or rune.
    TARGET = auto()
    RESULT = auto()


class Tone(StrEnum):
    PLAIN = auto()
    MISS = auto()
    HARM = auto()
    HEAL = auto()
    GLITCH = auto()
    DANGER = auto()
    FALL = auto()
    CRASH = auto()
    DEATH = auto()
    SPEECH = auto()
    NOTE = auto()
    STAGE = auto()  # A fight or a round begins or ends.
    ROUTINE = auto()  # The turn passes.
    CORRECTION = auto()


class Part(NamedTuple):
    text: str
    tag: Tag = Tag.PLAIN
    side: Side | None = None  # Of a name.


class Phrase(NamedTuple):
    """One sentence, with its full stop."""

    parts: tuple[Part, ...]
    tone: Tone
    kind: Kind  # Of the event that it opens with.

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)
