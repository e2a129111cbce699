"""Exact distributions of results. Item k of a spread is the chance of the result k."""

from functools import lru_cache
from math import comb

from rules.dice.pool import HIGHEST_DIFFICULTY, beyond_cap

Spread = tuple[float, ...]

# Exploding sixes have no highest result; the tail left out is under this.
_NEGLIGIBLE = 1e-12


def certain(result: int) -> Spread:
    return (0.0,) * result + (1.0,)


def at_least(spread: Spread, result: int) -> float:
    return sum(spread[max(0, result) :])


def mean(spread: Spread) -> float:
    return sum(result * chance for result, chance in enumerate(spread))


def _binomial(tries: int, chance: float) -> Spread:
    return tuple(comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(tries + 1))


def _exploded(spread: Spread) -> Spread:
    """Let sixes explode. Half of all hits are sixes, so one hit yields one more a sixth of the time."""
    length = len(spread) * 5 // 4 + 20
    grown = [0.0] * length
    for chance in reversed(spread):
        below, shifted = 0.0, [chance]
        for each in grown[:-1]:
            below = (5 * each + below) / 6
            shifted.append(below)
        grown = shifted
    while len(grown) > len(spread) and grown[-1] < _NEGLIGIBLE / 10:
        grown.pop()
    return tuple(grown)


@lru_cache(maxsize=256)
def d6(dice: int, explode: bool = False) -> Spread:
    spread = _binomial(dice, 1 / 3)
    return _exploded(spread) if explode else spread


@lru_cache(maxsize=64)
def d6_glitches(dice: int, explode: bool = False) -> Spread:
    """The chance of each result together with a glitch."""
    ones_needed = max(1, (dice + 1) // 2)
    spread = tuple(
        chance * at_least(_binomial(dice - hits, 1 / 4), ones_needed) for hits, chance in enumerate(d6(dice))
    )
    return _exploded(spread) if explode else spread


def _succeeding(difficulty: int) -> float:
    return (11 - min(difficulty, HIGHEST_DIFFICULTY)) / 10


@lru_cache(maxsize=256)
def d10(dice: int, difficulty: int, ones_cancel: bool = True, bought: int = 0) -> Spread:
    """Successes that count, after ones, bought Willpower and a difficulty past ten."""
    up, down = _succeeding(difficulty), 0.1 if ones_cancel else 0.0
    flat = max(0.0, 1 - up - down)
    net = [1.0]
    for _ in range(dice):
        net = [
            up * below + flat * same + down * above
            for below, same, above in zip([0, 0, *net], [0, *net, 0], [*net, 0, 0], strict=True)
        ]
    spread = [0.0] * (dice + bought + 1)
    for successes, chance in enumerate(net, -dice):
        spread[max(0, max(0, successes) + bought - beyond_cap(difficulty))] += chance
    return tuple(spread)


def botch(dice: int, difficulty: int) -> float:
    missing = 1 - _succeeding(difficulty)
    return missing**dice - max(0.0, missing - 0.1) ** dice


@lru_cache(maxsize=2048)
def net_hits(attack: Spread, defence: Spread) -> Spread:
    net = [0.0] * len(attack)
    for against, chance in enumerate(defence):
        net[0] += chance * sum(attack[: against + 1])
        for margin, hit_chance in enumerate(attack[against + 1 :], 1):
            net[margin] += chance * hit_chance
    return tuple(net)
