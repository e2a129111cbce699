"""Position: where it starts, what attacks cost, climbing and crashing."""

import pytest

from rules.scene.forecast import Measure
from tests.rules.staging import line_up, shown


def height(table, name):
    return shown(table, name, "position")


@pytest.fixture
def sky(table):
    table("new Ada flying=4 attack=10 magic=3 spells=Fireball,Cure energy=9 runes=Spark ; new Bo flying=4")
    table("set Ada weapons=MagitekGun,MagitekGun,Pistol,Claws ; Ada: key Spark will=1 warm=4")
    return line_up(table, "start air", Ada=12, Bo=9)("position Ada,Bo 8")


def test_starting_positions_step_up_from_the_lowest_and_are_set_once(table):
    table(
        "new Owl x5 flying=1 ; new Ada", *(f"init owl{n} {s}" for n, s in enumerate((8, 11, 12, 16, 40), 1))
    )
    for _ in range(2):
        table("next round" if table.actor else "start air")
        assert [height(table, f"Owl {number}") for number in range(1, 6)] == [5, 6, 6, 7, 10]
    assert (height(table, "Ada"), height(table("new Bo flying=1"), "Bo")) == (None, 5)
    table.refuses("position Bo 11", "0 to 10")


def test_ambushers_start_two_higher(table):
    line_up(table("new Ada flying=1 side=party ; new Bo flying=1"), "start air ambush=party", Ada=8, Bo=11)
    assert (height(table, "Ada"), height(table, "Bo")) == (7, 6)


def test_nobody_attacks_upward(sky):
    sky("position Bo 9")
    for line in ("attack Bo", "cast Fireball Bo", "strike Spark Bo"):
        sky.refuses(line, "out of reach")
    assert height(sky("cast Cure Bo"), "Ada") == 8


@pytest.mark.parametrize(
    ("line", "cost", "pool"),
    [
        ("attack Bo", 3, 8),
        ("attack Bo range=short", 5, 10),
        ("attack Bo range=medium", 4, 9),
        ("attack Bo range=extreme", 2, 7),
        ("attack Bo burst=long linked=2", 4, 9),
        ("attack Bo burst=full", 5, 8),
        ("attack Bo weapon=Pistol", 5, 8),
        ("attack Bo weapon=Claws", 5, 11),
        ("cast Fireball Bo", 5, 2),
        ("strike Spark Bo", 5, 3),
    ],
)
def test_what_an_attack_costs_even_on_a_miss(sky, line, cost, pool):
    assert (height(sky(f"{line} hits=0"), "Ada"), sky.pool("hits")) == (8 - cost, pool)


@pytest.mark.parametrize(("below", "cost"), [(6, 3), (0, 1)])
def test_height_cuts_the_cost_to_no_less_than_one(sky, below, cost):
    assert height(sky(f"position Bo {below} ; attack Bo weapon=Pistol hits=0"), "Ada") == 8 - cost


def test_the_highest_of_several_targets_counts(sky):
    assert height(sky("new Cy flying=1 ; position Bo 7 ; cast Fireball Cy,Bo hits=0"), "Ada") == 4


@pytest.mark.parametrize(("burst", "dealt", "left"), [("short", 8, 7), ("long", 10, 6), ("full", 12, 6)])
def test_bursts_add_damage_and_five_boxes_cost_a_position(sky, burst, dealt, left):
    sky(f"attack Bo burst={burst} hits=1 defend=0 resist=0")
    assert (sky["Bo"].physical, height(sky, "Bo")) == (dealt, left)


def test_small_hits_do_not_add_up(sky):
    assert height(sky("hurt Bo 4p ; hurt Bo 4p"), "Bo") == 8


def test_only_weapons_carried_can_be_linked(sky):
    sky.refuses("attack Bo linked=3", "to link")


@pytest.mark.parametrize(
    ("start", "hits", "end"),
    [(6, "5", 9), (7, "3", 7), (7, "2", 6), (7, "2g", 5), (3, "3g", 4), (9, "7", 10), (0, "2", 2)],
)
def test_climbing(sky, start, hits, end):
    assert (height(sky(f"position Ada {start} ; climb hits={hits}"), "Ada"), sky.pool("hits")) == (end, 7)


def test_a_crash_test_holds_at_zero(sky):
    assert sky("position Ada,Bo 1").forecast("attack Bo").of(Measure.CRASH) > 0
    sky("attack Bo hits=0 crash=3")
    assert (height(sky, "Ada"), sky.pool("crash"), sky["Ada"].physical) == (0, 7, 0)


def test_a_failed_crash_test_hurts_by_the_shortfall(sky):
    sky("position Ada,Bo 1 ; set Ada armor=5 ; attack Bo hits=0 crash=2 landing=1")
    assert (height(sky, "Ada"), sky.pool("landing"), sky["Ada"].physical) == (None, 5, 10 + 4 - 1)


def test_a_flyer_that_goes_down_crashes_with_no_test(sky):
    sky("position Bo 1 ; hurt Bo 19s landing=2")
    assert (height(sky, "Bo"), sky["Bo"].physical, sky.rolls("crash")) == (None, 8, [])


def test_a_flyer_takes_off_and_lands_in_any_fight(table):
    line_up(table("new Ada flying=1"), Ada=9, Bo=3).refuses("takeoff Bo", "cannot fly")
    assert [height(table(line), "Ada") for line in ("next", "takeoff Ada", "land Ada")] == [None, 1, None]


def test_of_a_whole_side_those_who_can_take_off_and_land(table):
    table("new Ada flying=1 ; new Bo ; takeoff foes")
    assert (height(table, "Ada"), height(table, "Bo"), height(table("land foes"), "Ada")) == (1, None, None)


def test_the_ground_is_position_zero_and_pays_nothing(sky):
    sky("land Ada ; position Bo 5").refuses("attack Bo weapon=Claws", "melee")
    lines = ("attack Bo", "cast Fireball Bo dice=+3 drain=3", "strike Spark Bo")
    assert [sky(f"{line} hits=0").pool("hits") for line in lines] == [8, 3, 1]
    assert height(sky("position Bo 3 ; Bo: attack Ada hits=0"), "Bo") == 1
