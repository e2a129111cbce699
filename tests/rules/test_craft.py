"""Craft, their pilots and their passengers."""

import pytest

from tests.rules.staging import line_up, rounds, tracks, turns
from tests.rules.test_air import height


@pytest.fixture
def deck(table):
    table("new Kite kind=vehicle body=6 armor=4 maneuver=1 weapons=MagitekGun ; new Owl flying=3")
    table(
        "new Ada side=party reaction=5 pilot=3 ; new Bo side=party weapons=Pistol ; board Ada,Bo Kite pilot"
    )
    return line_up(table, "start air", Ada=12, Bo=9, Owl=6)("position Kite,Owl 6")


def test_those_aboard_share_a_position_and_need_none_against_each_other(deck):
    assert turns(deck, 4) == ["Ada", "Bo", "Owl", "Ada"]
    deck("climb hits=4 ; attack Bo hits=0")
    assert [height(deck, name) for name in ("Kite", "Ada", "Bo")] == [8, 8, 8]
    deck.refuses("Bo: climb", "passenger")


def test_a_craft_has_one_track_and_its_wounds_cost_its_pilot(deck):
    assert (deck["Kite"].physical_max, tracks(deck("hurt Kite 30s"), "Kite")) == (22, (0, 0))
    assert deck("Owl: attack Kite hits=0").pool("defend") == 5 + 1
    assert deck("hurt Kite 10p ; climb").pool("hits") == 5 + 3 + 1 - 2


def test_a_crafts_conditions_count_under_a_pilot(deck):
    assert deck("condition Kite vanish ; Owl: attack Kite hits=0").pool("defend") == 6 + 4
    assert deck("condition Kite iced dice=-3 ; climb").pool("hits") == 9 - 3


def test_with_its_pilot_down_it_sinks_until_someone_takes_over(deck):
    assert height(rounds(deck("hurt Ada 19s"), 2), "Kite") == 4
    assert not deck("Owl: attack Kite hits=0").rolls("defend")
    assert height(rounds(deck("board Bo Kite pilot"), 2), "Kite") == 4


def test_a_sleeping_pilot_fires_nothing(deck):
    deck("condition Ada sleep").refuses("Kite: attack Owl", "Ada cannot act")


def test_a_crash_hurts_all_aboard_and_a_wreck_has_no_guns(deck):
    deck("hurt Kite 22p landing=0,1,3")
    assert (deck["Ada"].physical, deck["Bo"].physical, height(deck, "Bo")) == (10 + 3 - 1, 10 + 3 - 3, None)
    deck.refuses("Bo: attack Owl weapon=MagitekGun")


def test_a_flyer_steps_off_and_anyone_else_falls(deck):
    deck("set Ada flying=1 ; unboard Ada,Bo landing=2")
    assert [height(deck, name) for name in ("Kite", "Ada", "Bo")] == [6, 6, None]
    assert (deck["Ada"].physical, deck["Bo"].physical) == (0, 10 + 3 - 2)


def test_a_craft_pays_only_for_the_dearest_attack_of_a_pass(deck):
    deck("set Kite weapons+=MagitekGun")
    shots = ("Ada: attack Owl", "Bo: attack Owl", "Ada: attack Owl")
    assert [height(deck(f"{shot} hits=0"), "Kite") for shot in shots] == [3, 1, 1]
    deck("next round").refuses("attack Owl", "out of reach")


def test_a_craft_flees_and_returns_with_all_aboard(deck):
    assert (list(deck("flee Kite").json["combatants"]), deck.actor) == (["Owl"], "Owl")
    deck("return Kite ; Ada: climb hits=3")
    assert height(deck, "Bo") == 7


def test_a_pilot_who_fled_returns_to_the_helm(deck):
    assert height(rounds(deck("flee Ada"), 1), "Kite") == 5
    assert height(rounds(deck("return Ada"), 1), "Kite") == 5


def test_the_shipped_air_battle(table):
    table("add Setzer ; add Blackjack ; add Sky Armor ; add Spitfire ; add Dragon ; add Roc")
    table("board Setzer Blackjack pilot ; start air ; position * 6")
    assert None not in [height(table, name) for name in ("Dragon", "Roc")]
    assert [table[name].sheet.crew for name in ("Blackjack", "Sky", "Spitfire")] == [False, True, True]
    table.refuses("Blackjack: attack Roc", "unarmed")
    assert height(table("Sky: attack Blackjack range=short burst=long linked=2 hits=0"), "Sky Armor") == 0
    assert (table("Setzer: climb edge hits=5").pool("hits"), height(table, "Setzer")) == (11, 9)
    assert height(table("Setzer: attack Sky range=short hits=0"), "Blackjack") == 8
