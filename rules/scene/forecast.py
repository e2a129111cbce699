"""The odds of a plan, worked out in place of rolling it."""

from collections.abc import Callable, Iterable
from enum import auto
from typing import NamedTuple

from rules.dice.pool import Pool
from rules.record import Choice
from rules.scene.rolling import adjusted
from rules.scene.scene import Scene


class Measure(Choice):
    HIT = auto()
    SUCCESS = auto()
    GLITCH = auto()
    BOTCH = auto()
    DAMAGE = auto()
    LEVELS = auto()
    DROP = auto()
    HEALING = auto()
    BURDEN = auto()
    DRAIN_VALUE = auto()
    DRAIN = auto()
    SELF_DROP = auto()
    SERVICES = auto()
    COST = auto()
    CLIMB = auto()
    CRASH = auto()
    ENERGY = auto()
    AT_ONCE = auto()
    MEAN = auto()


class Figure(NamedTuple):
    measure: Measure
    value: float
    about: str = ""
    detail: str = ""


class Forecast(Exception):
    """Raised in a preview where the first roll would be made."""

    def __init__(self, pools: list[Pool], figures: list[Figure]) -> None:
        super().__init__()
        self.pools, self.figures = pools, figures

    def of(self, measure: Measure) -> float:
        return sum(figure.value for figure in self.figures if figure.measure is measure)


def foresee(scene: Scene, pools: Iterable[Pool | None], figures: Callable[[], Iterable[Figure]]) -> None:
    """Every action calls this between planning and rolling, so a preview shows the very plan."""
    if scene.foresee:
        raise Forecast([adjusted(scene, pool) for pool in pools if pool], list(figures()))
