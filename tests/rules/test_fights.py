"""A party through several fights, and house rules."""

import pytest

from tests.rules.staging import line_up, tracks, turns


@pytest.fixture
def fight(table):
    table("new Ada side=party edge=3 energy=20 runes=Spark services=Mogri:2 ; new Cy side=party")
    return line_up(table, Ada=12, Bo=9, Cy=6)


def test_the_party_carries_everything_into_the_next_fight(fight):
    fight(
        "hurt Ada 4p ; roll 3 edge ; key Spark will=1 ; set Ada Spark.locked=1h ; condition Ada prone ; end"
    )
    assert list(fight.json["combatants"]) == ["Ada", "Cy"]
    ada = fight("fight Ford ; add Ada")["Ada"]
    assert (ada.physical, ada.edge, ada.energy, ada.purchased, ada.effects) == (4, 2, 18, {"Mogri": 2}, ())
    assert (ada.rune("Spark").keyings, ada.rune("Spark").experience, ada.rune("Spark").locked) == (1, 1, 3600)


@pytest.mark.parametrize("verb", ["flee", "remove"])
def test_a_fights_conditions_end_for_those_who_left_it(fight, verb):
    assert fight(f"condition Cy prone ; condition Cy blind ; {verb} Cy ; end").conditions("Cy") == ["blind"]


@pytest.mark.parametrize(
    "meanwhile", ["wait 2d", "new Di ; start ; next round", "end ; wait 2d", "end ; rest 2d"]
)
def test_a_paused_fight_is_frozen_and_resumes_exactly(fight, meanwhile):
    fight("key Spark will=1 warm=4 ; condition Ada,Bo burning ; hurt Ada 3s ; hurt Cy 20p ; next")
    before = fight("condition Bo slow by=Ada ; condition Ada blind by=Bo").state
    after = fight(f'fight Ford ; {meanwhile} ; fight "Fight 1"').state
    assert (after.present, after.turn, after.initiative) == (before.present, before.turn, before.initiative)


def test_a_sustained_spell_lasts_while_the_party_joins_one_by_one(fight):
    assert fight("condition Cy protect by=Ada ; end ; fight Ford ; add Ada ; add Cy").conditions("Cy") == [
        "protect"
    ]


def test_one_in_a_paused_fight_may_join_another(fight):
    fight('fight Ford ; add Ada ; hurt Ada 2p ; fight "Fight 1"')
    assert (fight["Ada"].physical, turns(fight, 3)) == (2, ["Ada", "Bo", "Cy"])


def test_a_foe_returns_as_it_fled(fight):
    fight("hurt Bo 6p ; condition Bo burning ; flee Bo ; end ; rest 3d ; return Bo")
    assert (tracks(fight, "Bo"), fight.conditions("Bo")) == ((6, 0), ["burning"])


def test_house_rules_apply_from_then_on(open_table):
    table = open_table()("new Ada ; new Bo ; hurt Ada 4p ; Bo: attack Ada hits=1 defend=0 resist=0")
    table.history.commit()
    table = open_table('[rules.damage]\nphysical_track = 8\n[rules.weapons]\nbare_hands = "5s"')
    assert (table["Ada"].physical_max, table["Ada"].stun) == (19, 3)
    table("Bo: attack Ada hits=1 defend=0 resist=0")
    assert (table["Ada"].physical_max, table["Ada"].stun_max, table["Ada"].stun) == (11, 19, 3 + 6)
    assert (table("undo")["Ada"].physical_max, table["Ada"].stun) == (19, 3)
