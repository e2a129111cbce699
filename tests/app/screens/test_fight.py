import asyncio
import threading

import pytest
from textual import events

from app.console.preview import preview
from app.screens.tracker import Tracker

both_sizes = pytest.mark.parametrize("size", [(80, 24), (140, 40)])


@pytest.fixture
def skirmish(table):
    return table("add Brannoch", "add Guard x2", "init 1 12 keep", "init 2 9 keep", "init 3 6 keep", "start")


@both_sizes
async def test_a_fight_from_an_empty_campaign_to_its_end(table, sit, size):
    async with sit(table, size) as gm:
        await gm.type(
            "NVivi side=party magic=4 sorcery=5 spells=Fire,Cure⏎+guard x2⏎1i15 keep⏎2i9 keep⏎3i7 keep⏎b⏎"
        )
        assert (table.actor, "Round 1" in gm.screen) == ("Vivi", True)
        await gm.type("3d7⏎")
        assert "7/20" in gm.pane("damage")
        await gm.type("c⇥ 2 hits=3 defend=0 resist=0 drain=3⏎")
        assert (table["Guard 1"].physical, "burning" in gm.pane("initiative")) == (7, True)
        await gm.type("na⇥ hits=0⏎nn")
        assert (table.state.turn.round, table.actor) == (2, "Vivi")
        await gm.type("u")
        assert (table.state.turn.round, table.actor) == (1, "Guard 2")
        await gm.type("Ub⏎")
        assert (list(table.json["combatants"]), "Between fights" in gm.screen) == (["Vivi"], True)


async def test_the_demo_has_every_pane_in_use_and_one_key_drops_its_rune(demo, sit):
    async with sit(Tracker(demo)) as gm:
        assert set(gm.panes) == {"initiative", "damage", "position", "sheet", "heat", "log"}
        assert all(words in gm.screen for words in ("Spark overheats as this round ends", "out of reach"))
        await gm.type("D")
        assert "Spark stops" in gm.screen
        assert "overheats" not in gm.screen


async def test_on_a_small_screen_other_panes_are_a_key_away_and_any_can_fill_it(demo, sit):
    async with sit(Tracker(demo), (80, 24)) as gm:
        for name in ("position", "sheet", "heat", "log"):
            await gm.type("⇥")
            assert {"initiative", "damage", name} <= set(gm.panes)
        await gm.type("z")
        assert gm.panes == ["log"]
        await gm.type("⎋")
        await gm.pilot.resize_terminal(150, 45)
        await gm.pilot.pause()
        assert len(gm.panes) == 6
        assert {len(line) for line in gm.screen.splitlines()} == {150}


async def test_the_past_is_marked_and_cannot_be_acted_on(skirmish, sit):
    async with sit(skirmish("next round", "hurt 2 6", "next round", "hurt 2 3")) as gm:
        await gm.type("[[")
        assert "THE PAST: Fight 1 as round 2 began" in gm.screen
        assert "6/20" not in gm.screen
        await gm.type("]")
        assert "6/20" in gm.screen
        await gm.type("n")
        assert ("PAST" in gm.screen, "9/20" in gm.screen, skirmish.actor) == (False, True, "Brannoch")


async def test_a_refused_line_stays_to_be_put_right_and_earlier_ones_are_recalled(skirmish, sit):
    async with sit(skirmish) as gm:
        await gm.type("2d7x⏎")
        assert "'7x' is not damage" in gm.screen
        await gm.pilot.press("backspace", "enter")
        await gm.type(":↑⏎")
        assert skirmish["Guard 1"].physical == 14


@both_sizes
async def test_the_odds_show_while_an_attack_is_picked(skirmish, sit, size):
    async with sit(skirmish, size) as gm:
        await gm.type("a⇥weapon=J⇥")
        assert ": attack Guard1 weapon=Javelin" in gm.screen
        assert "% to hit" in gm.screen
        assert "hits: " in gm.screen


async def test_real_dice_are_asked_for_in_turn_and_are_one_undo(skirmish, sit):
    async with sit(skirmish("dice party real", "dice guard1 real")) as gm:
        before = skirmish.state
        await gm.type("a2⏎")
        assert "Brannoch, 8 dice: hits?" in gm.screen
        await gm.type("3⏎⎋")
        assert skirmish.state == before
        await gm.type("a2⏎9⏎")
        assert "more than the 8 dice" in gm.screen
        await gm.type("e")
        assert "Brannoch, 10 dice, sixes explode: hits?" in gm.screen
        await gm.type("9⏎1⏎⏎")
        assert [(roll.name, roll.typed) for roll in skirmish.history.latest().rolls] == [
            ("hits", True),
            ("defend", True),
            ("resist", False),
        ]
        assert skirmish["Brannoch"].edge == 1
        await gm.type("u")
        assert skirmish.state == before


async def test_a_mob_is_one_row_one_attack_and_can_be_marked(table, sit):
    table("add Guard x8 group", "new Hulk body=12 armor=6", "init 1 12 keep", "init 9 3 keep", "start")
    async with sit(table) as gm:
        assert len(gm.pane("initiative").splitlines()) == 2
        await gm.type("a9⏎")
        assert len(table.rolls("hits")) == 8
        await gm.type("f")
        assert len(gm.pane("initiative").splitlines()) == 10
        await gm.type("2 5 d4⏎")
        assert [
            who.seat.number for who in table.state.present.values() if who.seat.group and who.physical
        ] == [2, 5]
        assert "*" not in gm.pane("initiative")


async def test_the_log_opens_to_its_dice_and_retracts_with_one_key(skirmish, sit):
    async with sit(skirmish("attack 2 hits=4 defend=0 resist=0", "hurt 2 1")) as gm:
        await gm.type(":pane log⏎↑⏎")
        assert "Agility 4, blades +5, Escutcheon -1" in gm.screen
        await gm.type("⏎x")
        assert skirmish["Guard 1"].physical == 1
        assert "(retracted)" in gm.pane("log")


async def test_an_amended_entry_is_marked_and_a_long_result_is_not_cut(skirmish, sit):
    async with sit(skirmish, (80, 24)) as gm:
        await gm.type("a2 hits=4 defend=0 resist=0⏎Adefend=1⏎")
        assert "takes 9P" in " ".join(gm.screen.splitlines()[-4:])
        await gm.type(":zoom log⏎")
        assert "(superseded) Brannoch hits" in gm.pane("log")


async def test_keys_fill_in_a_lone_choice_and_refuse_an_empty_one(table, sit):
    table("add Kael", "add Guard x3 group", "init 1 20 keep", "start", "key Spark will=1 warm=4")
    async with sit(table) as gm:
        await gm.type("s")
        assert ": strike Spark" in gm.screen
        await gm.type("⎋c")
        assert "Kael has no spells" in gm.screen
        await gm.type("n2 a1 hits=0⏎a")
        assert ": Guard2-3: attack" in gm.screen


async def test_a_long_list_follows_the_selection_the_wheel_and_the_mouse(table, sit):
    async with sit(table("add Guard x60"), (80, 24)) as gm:
        await gm.type("55")
        assert "Guard 55" in gm.pane("initiative")
        await gm.pilot.click(offset=gm.find("Guard 57"))
        await gm.type("d2⏎")
        assert table["Guard 57"].physical == 2
        for _ in range(30):
            gm.app.post_message(
                events.MouseScrollUp(None, 5, 5, 0, 0, 0, False, False, False, screen_x=5, screen_y=5)
            )
        await gm.pilot.pause()
        await gm.pilot.pause()
        assert "Guard 1 " in gm.pane("initiative")


async def test_what_was_not_saved_is_never_shown(skirmish, sit):
    async with sit(skirmish) as gm:
        skirmish.history.file.query("PRAGMA query_only = 1")
        await gm.type("2d7⏎")
        assert "read-only" in gm.screen
        assert "7/20" not in gm.screen


async def test_another_writers_change_is_shown_and_not_overwritten(skirmish, open_table, sit):
    async with sit(skirmish) as gm:
        open_table()("hurt 2 5")
        await gm.type("n")
        assert ("Another program" in gm.screen, "5/20" in gm.screen, skirmish.actor) == (
            True,
            True,
            "Brannoch",
        )


async def test_an_unexpected_error_leaves_the_app_running_and_the_state_as_it_was(
    skirmish, sit, monkeypatch, home
):
    monkeypatch.setattr("rules.effects.tracks.tracks_after", lambda *_: 1 / 0)
    async with sit(skirmish) as gm:
        await gm.type("2d7⏎")
        assert "Unexpected ZeroDivisionError" in gm.screen
        assert (skirmish["Guard 1"].physical, "ZeroDivisionError" in (home / "errors.log").read_text()) == (
            0,
            True,
        )
        gm.app.faults.clear()
        await gm.type("⎋n")
        assert skirmish.actor == "Guard 1"


@pytest.mark.parametrize("name", ["<script>", "[/b]", "a|b", "[/", "{one}"])
async def test_awkward_names_stay_text_in_every_pane(table, sit, name):
    table(f'new "{name}" side=party flying=3 energy=9 runes=Spark', "start air", f'condition 1 "{name}"')
    async with sit(table) as gm:
        assert all(name in gm.pane(pane) for pane in ("initiative", "position", "sheet", "heat", "log"))
        await gm.type("d3⏎")
        assert table[name].physical == 3
        for key in "HRF":
            await gm.type(key)
            assert name in gm.screen
            await gm.type("⎋")


async def test_one_key_repeats_the_actors_last_action_with_fresh_dice(skirmish, sit):
    async with sit(skirmish) as gm:
        await gm.type("&")
        assert "Brannoch has no action to repeat" in gm.screen
        await gm.type("a2 weapon=Javelin hits=0 edge⏎na1 hits=0⏎nn&")
        assert skirmish.history.latest().line == "attack 2 weapon=Javelin"
        await gm.type(":hurt 2 40⏎&")
        assert (": attack " in gm.screen, skirmish.history.latest().line) == (True, "hurt 2 40")


async def test_a_heavy_preview_arrives_after_the_keys_that_asked_for_it(table, sit, monkeypatch):
    table("new Vivi side=party magic=6 sorcery=6 spells=Fireball", "add Guard x20", "init 1 50 keep", "start")
    release = threading.Event()

    def slow(*arguments, **options):
        while not release.is_set():
            pass
        return preview(*arguments, **options)

    monkeypatch.setattr("app.console.preview.preview", slow)
    async with sit(table) as gm:
        for character in "cFireball foes":
            gm.app.post_message(events.Key(character, character))
        try:
            async with asyncio.timeout(30):
                while "cast Fireball foes" not in gm.screen:
                    await asyncio.sleep(0.01)
        finally:
            release.set()
        await gm.sees("% to hit")
