"""The dice of one command: what was typed in, and seeded dice for the rest."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, zip_longest
from random import Random
from typing import Any, NamedTuple

from rules.dice import odds
from rules.dice.pool import Die, Pool, RollName
from rules.dice.roll import EdgeUse, Result, Roll, Score, d10_value, hits_in, is_glitch, read_d10s
from rules.record import Record


class RollKey(NamedTuple):
    name: RollName
    who: int | None
    occurrence: int


class Answer(Record):
    """What the table said of one roll, when asked or afterwards."""

    key: RollKey
    result: Result | None = None
    rolled: bool = False  # They left it to the app.
    edge: EdgeUse | None = None
    willpower: bool = False
    declined: bool = False  # They turned down a roll that was only offered.


@dataclass(frozen=True)
class Call:
    """What a command line says of every roll with one name."""

    results: tuple[Result | None, ...] = ()
    dice: int = 0
    difficulty: int = 0
    edge: bool = False
    willpower: bool = False

    def result(self, slot: int) -> Result | None:
        return self.results[slot] if slot < len(self.results) else None


@dataclass(frozen=True)
class Dice:
    salt: str
    calls: Mapping[RollName, Call] = field(default_factory=dict)
    answers: Mapping[RollKey, Answer] = field(default_factory=dict)
    ask: bool = False
    kept: Mapping[RollKey, Roll] = field(default_factory=dict)  # The rolls of a command being amended.

    def throw(self, key: RollKey, pool: Pool) -> tuple[Result, str, str]:
        """Return the result, the faces and the exploded faces.

        Each roll has a stream of its own, so that changing one roll leaves every other alone,
        and a pool that grows keeps the dice it had.
        """
        stream = f"{self.salt}/{key.name}/{key.who}/{key.occurrence}"
        sides = "123456" if pool.die is Die.D6 else "1234567890"
        faces = "".join(Random(stream).choices(sides, k=pool.size))
        if pool.die is Die.FACE:
            return Result(hits=d10_value(faces)), faces, ""
        if pool.difficulty is not None:
            return read_d10s(faces, pool.difficulty, ones_cancel=pool.ones_cancel), faces, ""
        exploded = ""
        if pool.edge:
            explosions, sixes = Random(f"{stream}/exploded"), faces.count("6")
            while len(exploded) < sixes + exploded.count("6"):
                exploded += explosions.choice(sides)
        return Result(hits=hits_in(faces + exploded), glitch=is_glitch(faces)), faces, exploded


@dataclass(frozen=True)
class OddsDice(Dice):
    """Dice that nobody will look at: each result is drawn straight from its odds."""

    random: Random = field(default_factory=Random)

    def draw(self, pool: Pool) -> Score:
        bounds, scores = _drawn_from(pool.die, pool.size, pool.difficulty, pool.ones_cancel, pool.botches)
        return scores[bisect(bounds, self.random.random())]


@lru_cache(maxsize=1024)
def _drawn_from(
    die: Die, size: int, difficulty: int | None, ones_cancel: bool, botches: bool
) -> tuple[list[float], list[Score]]:
    glitches: odds.Spread = ()
    if die is Die.FACE:
        results: odds.Spread = (0.0,) + (0.1,) * 10
    elif difficulty is None:
        results, glitches = odds.d6(size), odds.d6_glitches(size)
    else:
        results = odds.d10(size, difficulty, ones_cancel)
        glitches = (odds.botch(size, difficulty),) if ones_cancel and botches else ()
    chances = {}
    for hits, (chance, glitched) in enumerate(zip_longest(results, glitches, fillvalue=0.0)):
        chances[Score(hits, glitch=True)] = glitched
        chances[Score(hits)] = max(0.0, chance - glitched)
    return list(accumulate(chances.values()))[:-1], list(chances)


class RollNeeded(Exception):
    """A real roll is missing. Ask for it, then run the command again with the answer."""

    def __init__(self, key: RollKey, pool: Pool, owner: str, edge_left: int, so_far: list[Roll]) -> None:
        super().__init__(f"{owner} must roll {key.name}")
        self.offered = False  # It may be declined, as a dodge may.
        self.willpower_left = 0  # What may be spent on it.
        self.events: Sequence[Any] = ()  # The scene's events so far, whose type is in a higher layer.
        self.together: list[RollNeeded] = []  # Further rolls that can be answered at the same time.
        self.key, self.pool, self.owner, self.edge_left, self.so_far = key, pool, owner, edge_left, so_far
