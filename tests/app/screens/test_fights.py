import pytest


@pytest.fixture
def two_fights(table):
    return table("add Wren", "add Wyvern x2", "start air", "next round", "fight Cellar", "add Goblin")


async def test_a_paused_fight_is_described_and_resumed(two_fights, sit):
    async with sit(two_fights, (80, 24)) as gm:
        await gm.type("F↓")
        assert all(text in gm.screen for text in ("round 2", "Wyvern 1–2", "frozen in Fight 1"))
        await gm.type("⏎⏎")
        assert two_fights.state.fight.name == "Fight 1"


async def test_a_new_fight_is_named_on_the_command_line(two_fights, sit):
    async with sit(two_fights) as gm:
        await gm.type("FnAttic⏎")
        assert (two_fights.state.fight.name, gm.on_the_board) == ("Attic", True)
