"""What conditions do, and how long they last."""

import pytest

from rules.state.order import actions_left
from tests.rules.staging import line_up, rounds


@pytest.fixture
def fight(table):
    return line_up(table, Ada=12, Bo=9, Cy=6)


def test_free_text_changes_dice_attributes_passes_and_armour(fight):
    fight("condition Bo glowing dice=-1 agility=+4 passes=+1 armor=+2")
    assert fight("roll Bo agility").pool("hits") == 6
    assert fight("hurt Bo 1p resisted").pool("resist") == 5
    assert fight["Bo"].passes == 2


def test_a_change_of_body_changes_the_track(fight):
    assert fight("hurt Bo 17p ; condition Bo withered body=-2")["Bo"].status == "down"


def test_it_lasts_until_cleared_and_each_bearer_has_a_copy(fight):
    rounds(fight("condition Ada,Bo marked"), 5)("clear Ada marked")
    assert (fight.conditions("Ada"), fight.conditions("Bo")) == ([], ["marked"])


def test_it_deals_damage_for_its_rounds(fight):
    fight("condition Bo choking rounds=2 each_round=2s")
    assert [rounds(fight, 1)["Bo"].stun for _ in range(3)] == [2, 4, 4]
    assert fight.conditions("Bo") == []


def test_it_ends_as_a_turn_starts_or_ends(fight):
    fight("condition Cy early until=Bo ; condition Cy late through=Bo ; condition Cy own until=Ada")
    seen = [fight("next").conditions("Cy") for _ in range(3)]
    assert seen == [["late", "own"], ["own"], []]


def test_one_that_waits_on_a_lost_turn_lapses_with_the_next_round(fight):
    fight("condition Cy pinned until=Bo ; remove Bo")
    assert [rounds(fight, 1).conditions("Cy") for _ in range(2)] == [["pinned"], []]


def test_it_ends_with_the_turn_of_a_leader_who_left_during_it(table):
    line_up(table("new Rat x2 group ; init rat1 9 keep"), Ada=12, Bo=3)
    assert table("condition Bo held through=rat1 ; next ; remove rat1 ; next").conditions("Bo") == []


@pytest.mark.parametrize("line", ["hurt Ada 19s", "remove Ada", "flee Ada", "clear Ada sustaining"])
def test_a_sustained_one_ends_with_its_sustainer(fight, line):
    assert fight("condition Bo lifted by=Ada ; next round").conditions("Bo") == ["lifted"]
    assert fight(line).conditions("Bo") == []


def test_each_sustained_spell_costs_two_dice_but_not_to_resist(fight):
    fight("set Ada logic=7 ; condition Bo lifted by=Ada ; condition Cy lifted by=Ada")
    assert fight("roll Ada logic").pool("hits") == 3
    assert fight("hurt Ada 1p resisted").pool("resist") == 3
    assert fight("clear Bo lifted ; roll Ada logic").pool("hits") == 5


def test_full_defence_adds_dodge_and_costs_the_next_action(fight):
    fight("set Bo dodge=4 ; set Ada weapons=Pistol ; attack Bo hits=0 full_defence")
    assert fight.pool("defend") == 3 + 4
    assert actions_left(fight("next").state, fight["Bo"]) == 0
    assert fight.conditions("Bo") == []


def test_the_shipped_ailments(fight):
    assert fight("set Bo dodge=3 ; condition Bo prone ; attack Bo hits=0").pool("defend") == 4
    fight("set Ada magic=3 spells=Fire ; condition Ada silence").refuses("cast Fire Bo", "silence")
    assert fight("condition Bo sleep ; next").actor == "Cy"
    assert fight("hurt Bo 1s ; next").actor == "Bo"
