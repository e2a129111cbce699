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


def numbers(table):
    return {name: fields["number"] for name, fields in table.json["combatants"].items()}


@pytest.mark.parametrize("leaving", ["end", "remove Ada ; end", "flee Cy ; end", ""])
def test_a_hero_keeps_one_number_and_no_foe_takes_it(fight, leaving):
    fight(leaving, "fight Ford ; new Rat x3 ; add Cy ; add Ada")
    assert numbers(fight) == {"Ada": 1, "Cy": 2, "Rat 1": 3, "Rat 2": 4, "Rat 3": 5}


def test_a_hero_who_joined_late_keeps_that_number_and_can_join_a_paused_fight(fight):
    fight('fight Ford ; new Di side=party ; new Rat x2 ; end ; fight "Fight 1" ; add Di ; new Ed')
    assert numbers(fight) == {"Ada": 1, "Cy": 2, "Bo": 3, "Di": 4, "Ed": 5}


def test_a_fight_is_renamed_whether_running_paused_or_over(fight):
    assert fight('rename fight "Fight 1" Gate').json["fight"] == "Gate"
    fight("fight Ford").refuses("rename fight Ford gate", "already")
    assert fight("rename fight Gate Old Gate ; fight Old Gate").actor == "Ada"
    fight("end ; rename fight Old Keep").refuses("fight Keep", "over")
    fight.refuses("rename fight Moor Fen", "unknown")


def test_only_a_fight_that_never_started_is_deleted(fight):
    fight.refuses('delete fight "Fight 1"', "played")
    fight('fight Ford ; new Rat ; new Di side=party ; fight "Fight 1" ; delete fight Ford')
    assert (list(fight("add Di").json["combatants"]), fight.state.absent) == (["Ada", "Cy", "Bo", "Di"], {})
    assert fight("fight Ford").json["combatants"] == {}
    assert "Rat" in fight("undo ; undo ; undo ; fight Ford").json["combatants"]


def test_deleting_the_current_fight_leaves_the_party_between_fights(fight):
    fight("end ; fight Ford ; add party ; new Rat ; hurt Ada 3 ; delete fight Ford")
    assert (fight.json["fight"], numbers(fight), fight["Ada"].physical) == (None, {"Ada": 1, "Cy": 2}, 3)


def test_the_json_names_the_winner(fight):
    assert [fight(line).json["winner"] for line in ("hurt Bo 18s", "hurt Bo 1s", "revive Bo", "flee Bo")] == [
        None,
        "party",
        None,
        "party",
    ]
