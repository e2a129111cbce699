"""A roll that was made, and how faces are read."""

import re
from typing import NamedTuple, Self

from rules.dice.pool import HIGHEST_DIFFICULTY, Die, Part, RollName, beyond_cap
from rules.record import Choice, Record
from rules.refusal import Refusal


class EdgeUse(Choice):
    DICE = "dice"
    REROLL = "reroll"
    NEGATE = "negate"


class Result(Record):
    """What the dice showed. A d10 roll's botch is its glitch."""

    hits: int
    glitch: bool = False

    @classmethod
    def parse(cls, text: str) -> Self:
        typed = re.fullmatch(r"([0-9]{1,3})\s*(g?)|b|botch", text.strip().lower())
        if not typed:
            raise Refusal(f"'{text}' is not a result; write 3, 2g for a glitch, or botch")
        return cls(hits=int(typed[1] or 0), glitch=typed[2] != "")


class Score(NamedTuple):
    """What a roll counts for, after Edge, Willpower and a difficulty past ten."""

    hits: int
    glitch: bool = False


class Roll(Record):
    name: RollName
    who: int | None
    pool: int
    result: int
    parts: tuple[Part, ...] = ()
    die: Die = Die.D6
    faces: str = ""  # One character a die, with 0 for a ten.
    extra_faces: str = ""  # Exploded sixes, or the dice that Edge rolled again.
    difficulty: int | None = None
    difficulty_parts: tuple[Part, ...] = ()
    threshold: int | None = None
    glitch: bool = False
    typed: bool = False
    given: Result | None = None  # What the table rolled, before Willpower or a second chance.
    edge: EdgeUse | None = None
    willpower: bool = False
    ones_cancel: bool = True

    @property
    def successes(self) -> int:
        return max(0, self.result - beyond_cap(self.difficulty))

    @property
    def critical(self) -> bool:
        return self.glitch and not self.result


def hits_in(faces: str) -> int:
    return faces.count("5") + faces.count("6")


def is_glitch(faces: str) -> bool:
    return bool(faces) and faces.count("1") * 2 >= len(faces)


def d10_value(face: str) -> int:
    return int(face) or 10


def read_d10s(faces: str, difficulty: int, *, ones_cancel: bool) -> Result:
    successes = sum(d10_value(face) >= min(difficulty, HIGHEST_DIFFICULTY) for face in faces)
    ones = faces.count("1") if ones_cancel else 0
    return Result(hits=max(0, successes - ones), glitch=bool(ones) and not successes)
