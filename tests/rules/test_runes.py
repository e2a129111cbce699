"""Keying, overuse, strikes and advancement."""

import pytest

from rules.calendar import DAY, HOUR, WEEK
from rules.sheets.items import Rune
from tests.rules.staging import line_up, rounds, tracks

AT_ONCE = "will=2 warm=4"


@pytest.fixture
def duel(table):
    runes = "Spark:2,Blaze:1,Ward:1:no,Shard:1"
    table(f"new Ada system=dreadnought wits=4 willpower=6 energy=41 energy_control=3 runes={runes}")
    return line_up(table, Ada=12, Bo=9)


def rune(table, name="Spark"):
    return table["Ada"].rune(name)


@pytest.mark.parametrize(("name", "difficulty", "cost"), [("Spark", 4, 2), ("Blaze", 6, 6), ("Ward", 5, 2)])
def test_a_failed_keying_still_costs_and_counts(duel, name, difficulty, cost):
    made = duel(f"key {name} will=0").roll("will")
    assert (made.pool, made.difficulty, duel["Ada"].energy) == (6, difficulty, 41 - cost)
    assert (rune(duel, name).phase, rune(duel, name).keyings, rune(duel, name).experience) == ("idle", 1, 0)


def test_keying_takes_energy(duel):
    duel("set Ada energy=5").refuses("key Blaze", "energy")


def test_a_botch_fails_every_rune_for_the_round(duel):
    duel(f"key Spark {AT_ONCE} ; next round ; key Ward will=1 warm=0 ; key Shard will=botch")
    assert (duel.roll("will").difficulty, duel["Ada"].willpower) == (5 + 2, 6 - 3)
    assert (rune(duel).phase, rune(duel, "Ward").phase) == ("running", "idle")
    duel.refuses("strike Spark Bo", "failed")
    assert duel("next round ; strike Spark Bo").rolls("hits")
    assert rune(duel).rounds_used == 2


@pytest.mark.parametrize(
    ("name", "result", "difficulty", "lock", "energy"),
    [
        ("Spark", "0", 4 + 2, 16 * HOUR, 39),
        ("Spark", "botch", 4 + 2, DAY, 0),
        ("Blaze", "0", 6 + 4, 4 * DAY, 35 - 17),
        ("Blaze", "botch", 6 + 4, 2 * WEEK, 35),
    ],
)
def test_the_twelfth_keying_of_a_day(duel, name, result, difficulty, lock, energy):
    duel(f"set Ada {name}.keyings=11 ; key {name} will={result}")
    assert (duel.roll("will").difficulty, rune(duel, name).locked, duel["Ada"].energy) == (
        difficulty,
        lock,
        energy,
    )
    duel.refuses(f"key {name}", "locked")


def test_the_tenth_keying_is_safe(duel):
    duel("set Ada Spark.keyings=9 ; key Spark will=botch")
    assert (duel.roll("will").difficulty, rune(duel).phase) == (4, "idle")


def test_a_great_botch_locks_its_series_alone(duel):
    duel("set Ada Blaze.keyings=10 ; key Blaze will=botch")
    assert (rune(duel).locked, rune(duel, "Ward").locked) == (WEEK, 0)


@pytest.mark.parametrize(
    ("successes", "wait"), [("botch", 3), (0, 3), (1, 2), (2, 1), (3, 1), (4, 0), (6, 0)]
)
def test_warm_up_delays_the_rune_and_does_not_count(duel, successes, wait):
    made = duel(f"key Spark will=1 warm={successes}").roll("warm")
    assert (made.pool, made.difficulty, made.glitch, made.ones_cancel) == (4 + 2, 6, False, False)
    for _ in range(wait):
        duel.refuses("strike Spark Bo", "warming")
        rounds(duel, 1)
    assert (rune(duel).phase, rune(duel).rounds_used, duel["Ada"].energy) == ("running", 0, 39)


def test_a_round_counts_if_the_rune_runs_at_its_end_or_struck(duel):
    assert duel(f"key Spark {AT_ONCE} ; drop Spark ; next round")["Ada"].energy == 39
    assert duel(f"key Spark {AT_ONCE} ; strike Spark Bo hits=0 ; drop Spark ; next round")["Ada"].energy == 36
    assert duel(f"key Spark {AT_ONCE} ; strike Spark Bo hits=0 ; next round")["Ada"].energy == 33


def test_a_strike_is_harder_with_distance_and_unopposed(duel):
    duel(f"key Spark {AT_ONCE}").refuses("strike Spark Bo distance=21", "twice")
    made = [duel(f"strike Spark Bo hits=0 distance={metres}").roll("hits") for metres in (1, 10, 11, 20)]
    assert [(roll.pool, roll.difficulty) for roll in made] == [(6, 4), (6, 6), (6, 8), (6, 8)]
    assert not duel("strike Spark Bo hits=1").rolls("defend")


@pytest.mark.parametrize(
    ("name", "dice", "soak", "marked"), [("Spark", 6, 5, (0, 6)), ("Shard", 4, 2, (6, 0))]
)
def test_rune_damage_and_soak(duel, name, dice, soak, marked):
    duel(f"set Bo armor=9/5 ; key {name} {AT_ONCE} ; strike {name} Bo hits=3 damage=3 resist=1")
    assert (duel.pool("damage"), duel.pool("resist"), tracks(duel, "Bo")) == (dice, soak, marked)
    assert duel.roll("damage").difficulty == duel.roll("resist").difficulty == 6


@pytest.mark.parametrize(("level", "needed"), [(1, 10), (2, 20), (3, 40), (4, 70), (5, 100)])
def test_levels_are_learned_by_use(duel, level, needed):
    duel(f"set Ada Spark.level={level - 1} Spark.experience={needed - 1}").refuses(
        "advance Spark", str(needed)
    )
    made = duel(f"key Spark {AT_ONCE} ; advance Spark hits=1").roll("hits")
    assert (made.pool, made.difficulty, made.ones_cancel) == (3, 5 + level, False)
    assert duel.json["combatants"]["Ada"]["runes"]["Spark"]["level"] == level


def test_advancement_takes_no_help_and_failure_wipes_experience(duel):
    duel("set Ada Spark.experience=40").refuses("advance Spark willpower", "no bonuses")
    duel.refuses("advance Spark dice=+1", "no bonuses")
    assert rune(duel("advance Spark hits=0")).experience == 0


def test_a_condition_lasts_while_its_rune_runs(duel):
    lines = (
        "key Ward will=1 warm=2",
        "next round",
        "set Ada Ward.warm_up=2",
        "set Ada Ward.warm_up=0",
        "drop Ward",
    )
    assert [duel(line).conditions("Ada") for line in lines] == [[], ["warded"], [], ["warded"], []]


def test_a_dozen_runes_are_shipped(table):
    runes = [table.session.library.get(Rune, name) for name in table.session.library.names(Rune)]
    assert len({(each.series, each.power) for each in runes}) == 3 * 4
    assert all(bool(each.damage) != bool(each.condition) for each in runes)
