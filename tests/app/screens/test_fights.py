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


async def test_a_fight_is_renamed_once_and_a_taken_name_keeps_the_question_open(two_fights, sit):
    async with sit(two_fights) as gm:
        await gm.press("F", "ctrl+r")
        await gm.type("Fight 1⏎")
        assert ("Rename the fight" in gm.screen, "already" in gm.screen) == (True, True)
        await gm.press("ctrl+u")
        await gm.type("The [/b] Vault⏎")
        assert "The [/b] Vault" in gm.screen
        assert [each.name for each in two_fights.state.fights.values()][1:] == ["Fight 1", "The [/b] Vault"]


async def test_only_a_fight_that_never_started_is_deleted(two_fights, sit):
    async with sit(two_fights) as gm:
        head = two_fights.history.head
        await gm.press("F", "down", "ctrl+d")
        assert two_fights.history.head == head
        await gm.press("up", "ctrl+d", "down")
        assert [each.name for each in gm.app.screen.query_one("Picker").items] == ["Fight 1"]
