import time
from random import Random

import pytest

from app.campaign.figures import tallies
from app.reports import scope, series
from app.reports.totals import Involved, added_up, entries_about, totals
from tests.random_play import PARTY, play_randomly


def rows(table, of):
    return {each.name: each for each in totals(table.history, of)}


def lines(history, fight=1):
    course = series.course(history, fight)
    return {each.name: series.series(history, course, each) for each in course.cast}


def values(points):
    return [value for _, value in points]


def test_totals_cover_a_fight_an_evening_or_the_campaign(table, monkeypatch):
    table("add Brannoch", "add Guard x2", "start", "Brannoch: attack guard1 hits=1 defend=0 resist=0")
    table("hurt Brannoch 2", "end")
    next_week = time.time() + 7 * 86400
    monkeypatch.setattr(time, "time", lambda: next_week)
    table("hurt Brannoch 3", "heal Brannoch 4", "fight Two", "add party", "add Guard", "start")
    table("hurt Brannoch 5", "hurt Guard 1")
    fight, evening, campaign = scope.scopes(table.history, 2)
    assert (evening.first, evening.last) == (7, table.history.head)
    assert [rows(table, each)["Brannoch"].taken for each in (fight, evening, campaign)] == [5, 8, 10]
    whole = rows(table, campaign)
    assert whole["Brannoch"].healed == 4
    assert whole["Guard"].taken == whole["Brannoch"].dealt + 1 > 1
    assert scope.scopes(table.history, 1)[1] == ("That evening", 1, 6, None)


def test_totals_count_only_what_stands(table):
    table("add Brannoch", "add Wolf", "hurt Wolf 1", "hurt Wolf 2", "retract 3", "hurt Wolf 4", "rewind 5")
    table("Brannoch: attack Wolf edge hits=4 defend=4", "amend hits=3", "hurt Wolf 8", "undo")
    found = rows(table, scope.of_fight(table.history, 1))
    assert (found["Wolf"].taken, found["Brannoch"].edge, found["Brannoch"].rolls) == (2, 1, 1)
    assert found["Brannoch"].luck == pytest.approx(3 - table.history.entry(9).rolls[0].pool * 0.4)


@pytest.mark.parametrize("seed", range(3))
def test_the_files_totals_are_those_of_its_standing_entries(table, seed):
    list(play_randomly(table(*PARTY), Random(seed), 250))
    history = table.history
    for fight in history.state.fights:
        entries = list(history.standing(fight))[::-1]
        expected = added_up(table.state.rules, (row for entry in entries for row in tallies(entry)))
        found = totals(history, scope.of_fight(history, fight))
        assert [vars(each) | {"luck": round(each.luck, 6)} for each in found] == [
            vars(each) | {"luck": round(each.luck, 6)} for each in expected
        ]


def test_what_someone_did_is_told_from_what_was_done_to_them(table):
    table("add Guard", "add Brannoch", "Guard: attack Brannoch hits=0 defend=0", "hurt Guard 2")
    guard, brannoch = table["Guard"].id, table["Brannoch"].id
    assert entries_about(table.history, guard, Involved.DID) == {1, 3}
    assert entries_about(table.history, guard, Involved.SUFFERED) == {4}
    assert entries_about(table.history, brannoch, Involved.SUFFERED) == {3}
    assert entries_about(table.history, guard, Involved.EITHER) == {1, 3, 4}


def test_a_flyers_own_moves_were_not_done_to_it(table):
    table(
        "add Wyvern", "add Guard", "start air", "Wyvern: climb hits=5", "Wyvern: attack Guard hits=0 defend=0"
    )
    assert entries_about(table("position Wyvern 2").history, table["Wyvern"].id, Involved.SUFFERED) == {6}


def test_position_is_charted_action_by_action(table):
    table("add Wyvern", "add Guard", "start air", "position 1 6", "position 1 2", "position 1 9")
    table("rewind 5", "position 1 3", "hurt 1 40", "end")
    course = series.course(table.history, 1)
    assert (course.first, course.rounds) == (3, {1: 3})
    assert [(each.name, each.flew, each.hurt) for each in course.cast] == [
        ("Wyvern", True, True),
        ("Guard", False, False),
    ]
    wyvern = lines(table.history)["Wyvern"]
    assert wyvern.position == [(3, 5), (4, 6), (5, 2), (8, 3), (9, None)]
    assert wyvern.crashes == [9]
    assert wyvern.damage[0] == (3, 0) and wyvern.damage[1][1] > 1


def test_an_amended_entry_keeps_what_it_did_not_change(table):
    table("add Guard", "add Wolf", "start", "Guard: attack Wolf hits=2 defend=0 resist=0")
    table("amend hits=3 defend=1")
    assert lines(table.history)["Wolf"].damage == [(3, 0), (5, table["Wolf"].spent_share)]


def test_heat_rises_through_grace_and_past_it(table):
    table("add Kael", "start", "key Spark will=2 warm=4", "set Kael Spark.rounds_used=9")
    table("next round", "next round", "next round")
    kael = lines(table.history)["Kael"]
    assert values(kael.heat["Spark"])[-1] == kael.grace + table["Kael"].rune("Spark").heat > kael.grace


def test_the_demos_ship_is_no_flat_line(demo):
    history = demo.history
    fight = history.latest_fight()
    heights = values(lines(history, fight)["Blackjack"].position)
    assert len(set(heights)) >= 3 and heights[0] == 6
