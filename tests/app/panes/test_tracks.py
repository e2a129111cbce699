"""The order, with the damage beside it."""

from app.drawing.text import GroupKey


def test_damage_rows_go_by_name_where_there_is_room_and_else_by_number(table, look):
    table("add Wren", 'add "Sky Armor" x2')
    assert [line.plain[:11].strip() for line in look(table).lines("damage")] == [
        "Wren",
        "Sky Armor 1",
        "Sky Armor 2",
    ]
    assert [line.plain.split()[0] for line in look(table, (80, 24)).lines("damage")] == ["1", "2", "3"]


def test_a_hull_stands_in_the_physical_column(table, look):
    hero, ship = (
        line.plain for line in look(table("add Wren", "add Blackjack", "hurt 1,2 6")).lines("damage")
    )
    assert ship.index("6/30") == hero.index("6/19")
    assert ship.index("-1") == hero.index("-1")


def test_the_steps_on_a_bar_follow_the_sheets_pain_tolerance(table, look):
    table("new Ox body=4 pain_tolerance=high", "hurt Ox 7")
    assert "■■■■■▮■····:·····:··" in look(table, (200, 55)).text("damage")


def test_each_kind_of_health_level_has_its_mark(table, look):
    table("add Kael", "hurt Kael 1b", "hurt Kael 2l", "hurt Kael 1a")
    assert "[*][X][X][/][ ]" in look(table).text("damage")


def test_the_nearly_down_the_dying_and_the_stable_are_called_so(table, look):
    table("add Guard x4", "hurt 1 14", "hurt 2 15", "hurt 3,4 21", "stabilise 4")
    seen = look(table)
    words = [
        seen.row("initiative", f"Guard {number}").plain.partition("-")[2].strip() for number in range(1, 5)
    ]
    assert words == ["", "nearly down", "DYING", "STABLE"]


def test_the_partys_hull_and_wounded_stay_in_sight_when_their_rows_do_not(table, look):
    table("add Guard x30", "add Blackjack", "add Wren", "hurt Blackjack 8", "hurt Wren 16")
    seen = look(table, (80, 24), selected=table["Guard 1"].id)
    assert "Wren" not in seen.text("initiative")
    assert "Wren nearly down" in seen.legend("initiative")
    assert all(words in seen.legend("damage") for words in ("Blackjack", "8/30"))


def test_a_group_and_its_leader_are_selected_apart(table, look):
    leader = table("add Guard x3 group")["Guard 1"]
    group = leader.seat.group
    whole, one = (look(table, selected=key, unfolded={group}) for key in (GroupKey(group), leader.id))
    assert (whole.view.cursor, len(whole.view.chosen)) == (0, 3)
    assert (one.view.cursor, one.view.chosen) == (1, [leader])
    assert [line.subject for line in whole.lines("initiative")[:2]] == [GroupKey(group), leader.id]
    assert look(table, selected=table["Guard 3"].id).view.cursor == 0


def test_a_copy_that_the_players_know_by_another_number_says_so(table, look):
    seen = look(table("add Wren", "add Guard hidden", "add Guard x2", "start", "reveal 2"), (200, 55))
    assert "seen as Guard 3" in seen.row("initiative", " 2 ▲").plain


def test_a_long_track_of_levels_still_shows_its_count_and_state(table, look):
    table(
        "add Wren",
        "add Wyvern",
        "new Tyrant system=dreadnought physical_max=20",
        "hurt Tyrant 3l",
        "start air",
    )
    assert "XXX················· 3/20" in look(table).row("damage", "Tyrant").plain


def test_the_dead_show_no_conditions_or_penalty(table, look):
    seen = look(table("add Guard", "condition Guard blind", "hurt Guard 60"))
    assert seen.row("initiative", "Guard").plain.split()[-1] == "DEAD"
    assert "-" not in seen.row("damage", "Guard").plain


def test_a_folded_group_shows_its_heights_and_how_many_bear_a_condition(table, look):
    table("add Wyvern x3 group", "start air", "position wyvern1 2", "position wyvern2,wyvern3 4")
    row = look(table("condition wyvern1,wyvern2 blind")).row("initiative", "Wyvern").plain
    assert row.split()[-4:] == ["↑2–4", "3", "up", "blind×2"]
