"""A pool is a roll before it is made: whose it is, and every die with its reason."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.record import Choice, cached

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
    ADDED = "added"  # Dice that an amendment adds to a typed roll.


class Die(Choice):
    D6 = "d6"
    D10 = "d10"
    FACE = "face"  # One d10, read as its number.


class Part(NamedTuple):
    reason: str
    amount: int


Parts = tuple[Part, ...]


def modifier(reason: str, amount: int) -> Parts:
    return (Part(reason, amount),) if amount else ()


def total(parts: Parts) -> int:
    amount = 0
    for part in parts:
        amount += part[1]
    return amount


@dataclass(frozen=True)
class Pool:
    name: RollName
    who: int | None
    parts: Parts
    die: Die = Die.D6
    difficulty_parts: Parts = ()
    threshold: int | None = None
    ones_cancel: bool = True
    botches: bool = True
    unaided: bool = False  # No bonus dice, lowered difficulty or Willpower.
    slot: int | None = None  # Its place in a typed list such as defend=1,0.
    edge: bool = False
    willpower: bool = False

    @cached
    def size(self) -> int:
        return max(0, total(self.parts))

    @cached
    def difficulty(self) -> int | None:
        return max(2, total(self.difficulty_parts)) if self.difficulty_parts else None


def beyond_cap(difficulty: int | None) -> int:
    """The extra successes that a difficulty past ten demands."""
    return max(0, (difficulty or 0) - HIGHEST_DIFFICULTY)
