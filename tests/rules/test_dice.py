"""Tests on d6 and d10, Edge and Willpower."""

import pytest

from rules.dice.dice import Dice, RollKey
from rules.dice.pool import Part, Pool, RollName
from rules.dice.roll import hits_in, is_glitch, read_d10s
from tests.rules.staging import line_up, tracks


def test_fives_and_sixes_hit():
    assert hits_in("1234566") == 3


@pytest.mark.parametrize(
    ("faces", "glitch"), [("1156", True), ("11256", False), ("11156", True), ("", False)]
)
def test_ones_on_half_the_pool_glitch(faces, glitch):
    assert is_glitch(faces) is glitch


def test_a_glitch_with_no_hits_is_critical(table):
    assert table("roll 4 hits=0g").roll("hits").critical
    assert not table("roll 4 hits=1g").roll("hits").critical


def test_each_six_explodes_and_the_new_dice_never_glitch():
    pool = Pool(RollName.HITS, 1, (Part("dice", 2),), edge=True)
    throws = [Dice(str(salt)).throw(RollKey(RollName.HITS, 1, 0), pool) for salt in range(400)]
    assert any("6" in exploded for *_, exploded in throws)
    for result, faces, exploded in throws:
        assert len(exploded) == (faces + exploded).count("6")
        assert result.hits == sum(face in "56" for face in faces + exploded)
        assert result.glitch == ("1" in faces)


def test_an_opposed_tie_goes_to_the_defender(table):
    table("new Ada attack=6 damage=5p ; new Bo ; Ada: attack Bo hits=2 defend=2")
    assert tracks(table, "Bo") == (0, 0)
    assert not table.rolls("resist")


def test_a_pool_under_one_scores_nothing(table):
    made = table("roll 2 dice=-5").roll("hits")
    assert (made.pool, made.result, made.glitch) == (0, 0, False)


def test_without_the_skill_the_attribute_loses_one(table):
    table("new Ada agility=5 ; new Bo agility=5 stealth=2 ; roll Ada,Bo agility+stealth")
    assert [roll.pool for roll in table.rolls("hits")] == [4, 7]


def test_a_check_from_sheets_counts_wounds_and_a_bare_roll_does_not(table):
    table("new Ada perception=4 ; hurt Ada 10p")
    assert table("roll Ada intuition+perception vs=2").pool("hits") == 5
    assert table("Ada: roll 7").pool("hits") == 7


def test_edge_adds_its_rating_for_one_point(table):
    table("new Ada edge=2")
    for left in (1, 0):
        assert (table("Ada: roll 4 edge").pool("hits"), table["Ada"].edge) == (6, left)
    table.refuses("Ada: roll 4 edge", "no Edge")


def test_more_hits_than_dice_takes_edge(table):
    table("new Ada").refuses("Ada: roll 2 hits=4", "more than")
    assert table("Ada: roll 2 hits=4 edge").roll("hits").result == 4


def test_a_halved_attribute_rounds_up_and_halved_armour_down(table):
    table("new Ada strength=5 ; new Bo armor=5 ; Ada: attack Bo hits=1 defend=0 resist=0")
    assert table["Bo"].stun == 3 + 1
    assert table("hurt Bo 6p resisted ap=-half").pool("resist") == 3 + 2


@pytest.mark.parametrize(
    ("faces", "difficulty", "successes", "botch"),
    [
        ("5670", 6, 3, False),
        ("1780", 7, 2, False),
        ("118", 6, 0, False),
        ("125", 6, 0, True),
        ("25", 6, 0, False),
    ],
)
def test_ones_cancel_successes_and_botch_only_with_none(faces, difficulty, successes, botch):
    result = read_d10s(faces, difficulty, ones_cancel=True)
    assert (result.hits, result.glitch) == (successes, botch)


def test_each_point_past_ten_needs_another_success(table):
    assert read_d10s("900", 12, ones_cancel=True).hits == 2
    assert table("roll 5d10 difficulty=12 hits=2").roll("hits").successes == 0
    assert table("roll 5d10 difficulty=12 hits=3").roll("hits").successes == 1


def test_willpower_buys_a_success_once_a_round(table):
    line_up(table("new Ada system=dreadnought willpower=4"), Ada=9)
    made = table("roll 3d10 hits=botch willpower").roll("hits")
    assert (made.successes, made.glitch, table["Ada"].willpower) == (1, False, 3)
    table.refuses("roll 3d10 willpower", "this round")
    assert table("next ; roll 3d10 willpower")["Ada"].willpower == 2


def test_willpower_spent_before_the_fight_leaves_round_one_free(table):
    table("new Ada system=dreadnought ; Ada: roll 3d10 willpower ; start ; roll 3d10 willpower")
    assert table["Ada"].willpower == 1


def test_wounds_cost_dice_on_actions_only(table):
    table("new Ada system=dreadnought willpower=5 energy=9 energy_control=2 runes=Spark:2 ; hurt Ada 4b")
    table("set Ada willpower=1 ; Ada: key Spark will=1 warm=4")
    assert (table.pool("will"), table.pool("warm")) == (5, 3 + 2)
    table("new Bo system=dreadnought ; hurt Bo 4b ; Ada: strike Spark Bo hits=1 damage=0")
    assert [table.pool(name) for name in ("hits", "damage", "resist")] == [3 + 2 - 2, 4, 3]


def test_a_dreadnoughts_attributes_are_the_same_ones(table):
    table("new Ada system=dreadnought stamina=2 dexterity=4 wits=5 intelligence=6")
    pools = [table(f"roll Ada {name}").pool("hits") for name in ("body", "agility", "reaction", "logic")]
    assert pools == [2, 4, 5, 6]
