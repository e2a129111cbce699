import pytest

KIT = """
[[item]]
name = "Draught"
heal = "6p"
"""


@pytest.fixture
def skirmish(open_table):
    table = open_table(KIT)
    table(
        "new Ash side=party items=Draught:2", "new Birch side=party", "new Orc gil=101 xp=4 items=Draught:1"
    )
    return table("init 1 20 keep", "start")


async def test_a_potion_is_three_keys(skirmish, sit):
    async with sit(skirmish("hurt ash 8")) as gm:
        assert "/ use" in gm.screen
        await gm.type("/⇥⏎")
    assert (skirmish["Ash"].physical, skirmish["Ash"].items) == (2, {"Draught": 1})


async def test_a_passenger_assists_with_one_key(table, sit):
    table("add Setzer", "add Maelis", "add Blackjack", "add Wyvern", "board Setzer,Maelis Blackjack pilot")
    async with sit(table("init Maelis 40 keep", "start air")) as gm:
        assert ("S assist" in gm.screen, "m climb" in gm.screen) == (True, False)
        await gm.type("S⏎")
    assert table.history.latest().line == "assist"


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_a_decided_fight_offers_to_end_and_one_key_shares_out_the_spoils(skirmish, sit, size):
    async with sit(skirmish("hurt orc 40"), size) as gm:
        assert "The party has won.  b ends the fight" in gm.screen
        await gm.type("b⏎")
        assert all(words in gm.screen for words in ("Victory", "won in 1 round", "101 gil, 4 xp and Draught"))
        await gm.type("$")
        assert (skirmish["Ash"].gil, skirmish["Birch"].gil) == (51, 50)
        assert "nothing to share out" in gm.screen
        await gm.type("⎋u")
        assert "The spoils are not shared out yet" in gm.screen
        await gm.type("uU")
        assert gm.on_the_board


async def test_there_is_no_outcome_before_the_fight(table, sit):
    async with sit(table("add Guard")) as gm:
        await gm.type("V")
        assert "has not been fought yet" in gm.screen


@pytest.mark.parametrize(("typed", "line"), [("", "rest 8h"), ("2d", "rest 2d")])
async def test_a_night_is_proposed_and_typing_replaces_it(skirmish, sit, typed, line):
    async with sit(skirmish("hurt orc 40")) as gm:
        await gm.type(f"b⏎r{typed}⏎")
    assert skirmish.history.latest().line == line
