"""Exact odds against every way that small pools can fall."""

from collections import Counter
from itertools import product, zip_longest

import pytest

from rules.dice import odds


def assert_same(spread, chances):
    counted = [chances[result] for result in range(max(chances, default=0) + 1)]
    for worked_out, enumerated in zip_longest(spread, counted, fillvalue=0):
        assert worked_out == pytest.approx(enumerated, abs=1e-9)


def every_fall(dice, explode, only_glitches=False):
    """The chance of each number of hits, with each six rolled again face by face."""
    unfinished, chances = Counter(), Counter()
    for faces in product(range(1, 7), repeat=dice):
        if not only_glitches or (dice and 2 * faces.count(1) >= dice):
            unfinished[sum(face >= 5 for face in faces), faces.count(6) * explode] += 6**-dice
    for _ in range(40):
        earlier, unfinished = unfinished, Counter()
        for (hits, owed), chance in earlier.items():
            if not owed:
                chances[hits] += chance
            for face in range(1, 7) if owed else ():
                unfinished[hits + (face >= 5), owed - (face != 6)] += chance / 6
    return chances


@pytest.mark.parametrize("explode", [False, True])
@pytest.mark.parametrize("dice", range(6))
def test_hits_and_glitches(dice, explode):
    assert_same(odds.d6(dice, explode), every_fall(dice, explode))
    assert_same(odds.d6_glitches(dice, explode), every_fall(dice, explode, only_glitches=True))


@pytest.mark.parametrize(("attack", "defence"), [(3, 2), (1, 4), (4, 0), (0, 2)])
def test_net_hits(attack, defence):
    chances = Counter()
    for hits in product((0, 0, 1), repeat=attack + defence):
        chances[max(0, sum(hits[:attack]) - sum(hits[attack:]))] += 3 ** -len(hits)
    assert_same(odds.net_hits(odds.d6(attack), odds.d6(defence)), chances)


@pytest.mark.parametrize("difficulty", [2, 6, 9, 10, 11, 12])
def test_successes_and_botches(difficulty):
    for dice, cancel, bought in product(range(4), (False, True), (0, 1)):
        chances, botches = Counter(), 0
        for faces in product(range(1, 11), repeat=dice):
            rolled = sum(face >= min(difficulty, 10) for face in faces)
            kept = max(0, rolled - cancel * faces.count(1)) + bought
            chances[max(0, kept - max(0, difficulty - 10))] += 10**-dice
            botches += not rolled and 1 in faces
        assert_same(odds.d10(dice, difficulty, cancel, bought), chances)
        assert odds.botch(dice, difficulty) == pytest.approx(botches / 10**dice)


def test_known_values():
    assert sum(odds.d6_glitches(2)) == pytest.approx(11 / 36)
    assert odds.d6_glitches(2)[0] == pytest.approx(7 / 36)
    assert round(100 * odds.at_least(odds.d6(9), 3), 2) == 62.28
    succeeding = [round(100 * odds.at_least(odds.d10(5, each), 1), 2) for each in (6, 8, 9, 10)]
    assert succeeding == [84.40, 64.91, 49.40, 28.38]


@pytest.mark.parametrize("dice", [1, 40, 300])
def test_an_exploding_die_is_worth_two_fifths_of_a_hit(dice):
    assert sum(odds.d6(dice, True)) == pytest.approx(1)
    assert odds.mean(odds.d6(dice, True)) == pytest.approx(0.4 * dice)
