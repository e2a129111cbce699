"""The odds of a plan, worked out in place of rolling it."""

from enum import auto
from itertools import accumulate
from typing import NamedTuple, Self

from rules.dice.pool import Pool
from rules.record import Choice
from rules.sheets.items import Condition
from rules.sheets.values import Damage


class Measure(Choice):
    HIT = auto()
    SUCCESS = auto()
    GLITCH = auto()
    BOTCH = auto()
    DAMAGE = auto()
    LEVELS = auto()
    DROP = auto()
    FELLS = auto()  # The chance that the target crashes.
    HEALING = auto()
    CONDITION = auto()
    CURE = auto()
    REVIVAL = auto()
    STABILISING = auto()
    REGAIN = auto()
    REFLECTED = auto()
    BURDEN = auto()
    DRAIN_VALUE = auto()
    DRAIN = auto()
    SELF_DROP = auto()
    SERVICES = auto()
    COST = auto()
    CLIMB = auto()
    CRASH = auto()
    RETURN_FIRE = auto()
    ASSISTANCE = auto()
    ENERGY = auto()
    AT_ONCE = auto()
    MEAN = auto()
    TOTAL = auto()


class Harm(NamedTuple):
    """The odds of damage or healing on each track, in the target's own units.

    Item k of a track is the chance of more than k.
    """

    physical: tuple[float, ...]
    stun: tuple[float, ...]

    @classmethod
    def of(cls, chances: dict[Damage, float]) -> Self:
        def tail(stuns: bool) -> tuple[float, ...]:
            amounts = [each.amount for each in chances if each.type.stuns == stuns]
            exactly = [0.0] * (max(amounts, default=0) + 1)
            for damage, chance in chances.items():
                if damage.type.stuns == stuns:
                    exactly[damage.amount] += chance
            return tuple(accumulate(exactly[:0:-1]))[::-1]

        return cls(tail(stuns=False), tail(stuns=True))

    @property
    def mean(self) -> float:
        return sum(self.physical) + sum(self.stun)

    def within(self, room: tuple[int, int]) -> float:
        """The mean, leaving out whatever would go past this much on each track."""
        return sum(self.physical[: max(0, room[0])]) + sum(self.stun[: max(0, room[1])])

    def fills(self, room: tuple[int, int]) -> float:
        """The chance of at least this much on either track."""
        return sum(self.physical[room[0] - 1 : room[0]]) + sum(self.stun[room[1] - 1 : room[1]])


class Figure(NamedTuple):
    measure: Measure
    value: float
    about: int | None = None  # A target. Without one, it is about the actor.
    detail: str = ""
    harm: Harm | None = None
    condition: Condition | None = None


class Forecast(NamedTuple):
    """The pools of a command and their odds. Where several act, they are the first one's."""

    pools: list[Pool]
    figures: list[Figure]
    actors: int = 1
    estimated: tuple[Figure, ...] = ()  # The damage of all the actors, leaving out wounds between blows.
    allies: tuple[int, ...] = ()  # Those of the actor's own side whom it would harm.

    def of(self, measure: Measure) -> float:
        return sum(figure.value for figure in self.figures if figure.measure is measure)
