import asyncio

import pytest
from textual import events

from app.screens import rehearse
from rules.dice.roll import Result
from rules.state.order import is_decided


@pytest.fixture
def skirmish(table):
    table("add Brannoch", "new Guard x3 weapons=Spear", "init 2 20 keep", "init 3 15 keep", "init 4 12 keep")
    return table("init 1 9 keep", "start")


def lines_since(table, head):
    return [table.history.entry(number + 1).line for number in range(head, table.history.head)]


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_the_suggested_move_shows_with_its_odds_and_is_changed_or_played(skirmish, sit, size):
    async with sit(skirmish, size) as gm:
        await gm.sees("→ attack Brannoch")
        assert "% to hit" in gm.screen
        await gm.type(",")
        assert ": attack Brannoch" in gm.screen
        await gm.type("⎋.")
        assert (skirmish.actor, bool(skirmish.rolls("hits"))) == ("Guard 2", True)


async def test_one_key_plays_the_foes_up_to_the_next_hero_one_entry_a_turn(skirmish, sit):
    head = skirmish.history.head
    async with sit(skirmish) as gm:
        await gm.type("*")
        await gm.sees("3 turns played.")
        assert (lines_since(skirmish, head), skirmish.actor) == (["auto"] * 3, "Brannoch")
        await gm.type("u")
        assert skirmish.actor == "Guard 3"


async def test_automatic_turns_ask_for_real_dice_whoever_answers(skirmish, sit):
    session = skirmish("dice party real", "set 2-4 blades=30 agility=30").session
    async with sit(skirmish) as gm:
        await gm.type("*")
        assert ("Defend: Brannoch" in gm.screen, "Guard 1's Spear" in gm.screen) == (True, True)
        await gm.type("0⏎9⏎")
        assert (skirmish.actor, "Brannoch" in gm.screen, len(session.questions)) == ("Guard 2", True, 1)
        await gm.type("⎋")
        assert (skirmish.actor, session.repeating, "turns already played" in gm.screen) == (
            "Guard 2",
            None,
            True,
        )
        await gm.type("u*")
        while skirmish.actor == "Guard 1":
            session.answer(session.questions[0], Result(hits=0))
        await gm.settle()
        assert session.questions or is_decided(skirmish.state)


async def test_a_hidden_foes_first_blow_waits_for_enter(skirmish, sit):
    async with sit(skirmish("hide 3")) as gm:
        await gm.type("*")
        await gm.sees("would show the players what Guard 2 does")
        assert skirmish.actor == "Guard 2"
        assert "1 turn played." in gm.screen
        await gm.type("⏎")
        await gm.sees("Brannoch's turn")
        assert "3 turns played." in gm.screen


async def test_hiding_a_hero_waits_for_enter(skirmish, sit):
    async with sit(skirmish) as gm:
        await gm.type("1v")
        assert not skirmish["Brannoch"].hidden
        await gm.type("⏎")
        assert skirmish["Brannoch"].hidden


async def test_a_long_automatic_fight_is_shown_as_it_goes_and_stops_on_escape(table, sit):
    table("new Wall side=party armor=60 body=30", "new Rock armor=60 body=30", "start")
    async with sit(table) as gm:
        table.session.stint = 1e-3
        for key in [*":auto all", "enter", "escape"]:
            gm.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await gm.settle()
        assert (table.session.repeating, 1 <= table.state.turn.round < 50) == (None, True)


async def test_the_partys_initiative_is_asked_on_one_line_and_the_first_answer_stands(table, sit):
    session = table("add Brannoch", "add Maelis", "add Setzer", "add Guard", "dice party real").session
    async with sit(table) as gm:
        await gm.type("b⏎")
        assert all(f"{name} (" in gm.screen for name in ("Brannoch", "Maelis", "Setzer"))
        await gm.type("1 2")
        session.answer(session.questions[0], Result(hits=4))
        await gm.type(" 3⏎")
        assert "Brannoch answered first" in gm.screen
    assert [roll.result for roll in table.rolls("initiative") if roll.typed] == [4, 2, 3]


@pytest.mark.parametrize(("keys", "dodges"), [("⏎", []), ("2⏎", [True]), ("-⏎", [False])])
async def test_real_dice_offer_a_dreadnought_its_dodge(table, sit, keys, dodges):
    table("add Kael", "add Kael as Rival", "set Rival side=foes", "init 2 40 keep", "start", "dice 1 real")
    async with sit(table) as gm:
        await gm.type("a1 hits=3⏎")
        assert "Kael may dodge" in gm.screen
        await gm.type(keys)
        if table.session.waiting:
            await gm.type("r")
    assert [roll.typed for roll in table.rolls("defend")] == dodges


async def test_willpower_is_spent_at_the_question(table, sit):
    table("add Kael", "add Guard", "init 1 40 keep", "start", "dice 1 real")
    before = table["Kael"].willpower
    async with sit(table) as gm:
        await gm.type("a2⏎w")
        await gm.type("1⏎r")
    assert (table.roll("hits").result, table["Kael"].willpower) == (2, before - 1)


async def test_a_rehearsal_fills_in_changes_nothing_and_stops_on_escape(skirmish, sit, monkeypatch):
    monkeypatch.setattr(rehearse, "RUNS", 100_000)
    before = (skirmish.state, skirmish.history.revision)
    async with sit(skirmish) as gm:
        await gm.type("P")
        await gm.sees("the party wins")
        live = gm.app.screen.live
        assert ("assumes automatic play" in gm.screen, live.is_over) == (True, False)
        await gm.type("⎋")
        async with asyncio.timeout(30):
            while not live.is_over:
                await asyncio.sleep(0.02)
    assert (skirmish.state, skirmish.history.revision) == before


async def test_the_verdict_follows_each_foe_added(table, sit):
    async with sit(table("add Brannoch", "new Rat body=1 attack=1 defence=1 damage=1s")) as gm:
        await gm.sees("the party wins 100%")
        await gm.type("+Behemoth x3⏎")
        assert "100%" not in gm.screen
        await gm.sees("Deadly: the party wins")
