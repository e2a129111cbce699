"""The sky as the state fills it, and the alarms that go with it."""

import pytest

from app.drawing.text import Ink
from app.panes import alarms
from app.panes.view import View


@pytest.fixture
def deck(table):
    """Wren, a passenger with a bow, acts first."""
    table("add Wren", "add Setzer", "add Blackjack", "board Setzer,Wren Blackjack pilot", "add Wyvern x2")
    table("init Wren 30 keep", "init Setzer 20 keep", "start air")
    return table("position Blackjack 6", "position wyvern1 5", "position wyvern2 9")


def alarm(table):
    return [(line.plain, line.spans[0][1]) for line in alarms.lines(View(table.state), "D")]


@pytest.mark.parametrize(("own", "ink"), [(6, Ink.GOOD), (5, Ink.WARM)])
def test_a_note_says_where_the_attack_really_leaves_the_actor_and_0_is_not_green(deck, look, own, ink):
    note, noted_ink = look(deck(f"position Blackjack {own}")).row("position", "Wyvern 1").spans[-1]
    deck("attack wyvern1 hits=0")
    assert (note.strip(), noted_ink) == (f"attack {own}→{deck['Blackjack'].seat.position}", ink)


def test_a_pilot_is_told_the_risk_of_a_dive_that_a_passenger_is_refused(deck, look):
    deck("position Blackjack 3", "position wyvern1 3")
    assert look(deck).row("position", "Wyvern 1").plain.endswith("too low")
    note, ink = look(deck("next")).row("position", "Wyvern 1").spans[-1]
    assert (note.split()[:2], ink) == (["3→-2", "crash"], Ink.HOT)


def test_an_exposed_flyer_can_be_fired_on_above_the_reach(deck, look):
    assert look(deck).row("position", "Wyvern 2").plain.endswith("out of reach")
    seen = look(deck("wyvern2: attack Blackjack hits=0", "position wyvern2 9"))
    assert seen.row("position", "Wyvern 2").plain.endswith("return fire")
    assert seen.ink("position", "exposed") is Ink.GOOD
    assert look(deck("next")).ink("position", "exposed") is Ink.COOL


def test_exposure_to_a_craft_with_no_passengers_goes_unremarked(deck, look):
    deck('add "Sky Armor"', "position skyarmor 4", "attack skyarmor hits=0")
    assert "exposed" not in look(deck).text("position")


def test_reach_counts_from_before_the_passs_payment(deck, look):
    seen = look(deck("attack wyvern1 hits=0", "next"))
    assert deck["Blackjack"].seat.position == 2
    assert "reach from 6" in seen.legend("position")
    assert ["░" in seen.row("position", f" {rung}┤").plain for rung in (7, 6)] == [True, False]
    assert seen.row("position", "Wyvern 1").plain.endswith("attack 2→2")


def test_a_ship_leaves_a_trail_from_where_its_pilots_turn_found_it(deck, look):
    seen = look(deck("next", "attack wyvern1 hits=0"))
    assert seen.row("position", " 6┤").plain.index("○") == seen.row("position", " 2┤").plain.index("▶")


def test_from_the_ground_a_bow_loses_dice_and_a_sword_cannot_reach(table, look):
    table(
        "add Wren", "new Hound side=party", "add Roc", "init Wren 30 keep", "init Hound 20 keep", "start air"
    )
    assert look(table("position Roc 8")).row("position", "Roc").plain.endswith("attack -4 dice")
    assert look(table("next")).row("position", "Roc").plain.endswith("ranged only")


def test_a_flyer_that_closed_with_the_ground_does_not_speak_for_its_whole_rung(table, look):
    table("new Hound side=party", "add Wyvern x2", "init Hound 30 keep", "start air")
    seen = look(table("wyvern2: attack Hound hits=0", "position wyvern1-2 4"), (200, 55))
    assert seen.row("position", " 4┤").plain.endswith("ranged only")
    assert seen.ink("position", "exposed") is Ink.GOOD


def test_an_actor_who_has_fallen_is_offered_no_attack(deck, look):
    assert "attack" in look(deck).text("position")
    assert "attack" not in look(deck("hurt Wren 19")).text("position")


def test_an_empty_helm_sounds_an_alarm_that_counts_down_to_the_crash(deck, look):
    assert alarm(deck) == []
    deck("hurt Setzer 19", "position Blackjack 1")
    assert "NO HELM" in look(deck).row("position", "0/30").plain
    assert "Setzer (down)" in look(deck).text("position")
    ((words, ink),) = alarm(deck)
    assert ("crashes in 2 rounds" in words, ink) == (True, Ink.ALARM)
    assert "crashes as this round ends" in alarm(deck("next round"))[0][0]
    assert deck("next round")["Blackjack"].seat.crashed
    assert alarm(deck) == []


def test_a_ship_at_0_and_a_rune_each_get_a_line_with_the_graver_first(deck):
    deck("add Kael", "Kael: key Spark will=1 warm=4", "set Kael Spark.rounds_used=12 Spark.heat=2")
    rune, ship = alarm(deck("position Blackjack 0", "set Setzer pilot=12"))
    assert ("Spark ignites as this round ends" in rune[0], rune[1]) == (True, Ink.ALARM)
    assert ("a hit of 5 may crash it" in ship[0], ship[1]) == (True, Ink.WARM)


def test_a_chance_is_never_rounded_to_a_certainty():
    assert list(map(alarms.chance, (0, 0.001, 0.456, 0.999, 1))) == ["0%", "1%", "46%", "99%", "100%"]


def test_a_crowd_on_one_rung_takes_rows_from_the_empty_ones_before_it_loses_its_names(deck, look):
    deck('add "Sky Armor" x3', 'add "Sky Pirate" x3', "add Harpy x3", "add Roc", "position foes 6")
    assert all(kind in look(deck).text("position") for kind in ("Wyvern", "Sky Armor", "Sky Pirate", "Harpy"))


def test_the_sheet_works_out_an_abilitys_damage(table, look):
    assert "s/2" not in look(table("add Brannoch")).text("sheet")
    assert "Shock Wave" in look(table).text("sheet")


def test_an_alarm_offers_to_drop_a_rune_only_while_that_would_spare_its_bearer(table):
    table("add Kael", "add Guard", "init Kael 30 keep", "Kael: key Spark will=3 warm=4", "start")
    assert "D drops it" in alarm(table("set Kael Spark.rounds_used=10"))[0][0]
    assert "this round counts" in alarm(table("strike Spark Guard hits=0"))[0][0]
