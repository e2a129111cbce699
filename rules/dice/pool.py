"""A pool is a roll before it is made: whose it is, and every die with its reason."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.record import Choice

HIGHEST_DIFFICULTY = 10


class RollName(Choice):
    HITS = "hits"
    DEFEND = "defend"
    RESIST = "resist"
    DRAIN = "drain"
    DAMAGE = "damage"
    CRASH = "crash"
    LANDING = "landing"
    WILL = "will"
    WARM = "warm"
    INITIATIVE = "initiative"
    DRY = "dry"
    MEND = "mend"
    REROLL = "reroll"


class Die(Choice):
    D6 = "d6"
    D10 = "d10"
    FACE = "face"  # One d10, read as its number.


class Part(NamedTuple):
    reason: str
    amount: int


def total(parts: tuple[Part, ...]) -> int:
    return sum([part.amount for part in parts])


@dataclass(slots=True)
class Pool:
    name: RollName
    who: int | None
    parts: tuple[Part, ...]
    die: Die = Die.D6
    difficulty_parts: tuple[Part, ...] = ()
    threshold: int | None = None
    ones_cancel: bool = True
    unaided: bool = False  # No bonus dice, lowered difficulty or Willpower.
    slot: int | None = None  # Its place in a typed list such as defend=1,0.
    edge: bool = False
    willpower: bool = False

    @property
    def size(self) -> int:
        return max(0, total(self.parts))

    @property
    def difficulty(self) -> int | None:
        return max(2, total(self.difficulty_parts)) if self.die is Die.D10 else None


def beyond_cap(difficulty: int | None) -> int:
    """The extra successes that a difficulty past ten demands."""
    return max(0, (difficulty or 0) - HIGHEST_DIFFICULTY)
