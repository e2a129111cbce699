import re

from app.console.keys import KEYS
from app.language.verb import every_verb


async def test_the_first_ten_fit_a_small_screen(table, sit):
    async with sit(table, (80, 24)) as gm:
        await gm.type("?")
        first = gm.screen.partition("╰")[0]
        assert all(re.search(pair, first) for pair in ("n +Next turn", "d +Damage", "u +Undo", "q +Quit"))
        assert all(re.search(pair, first) for pair in (r"\. +Play the suggested", "/ +Use an item"))
        await gm.type("?")
        assert gm.on_the_board


async def test_every_key_and_command_is_there(table, sit):
    async with sit(table, (140, 70)) as gm:
        await gm.type("?")
        assert [key.action for key in KEYS if key.help not in gm.screen] == []
        await gm.type("⇥")
        commands = gm.app.focused
        commands.draw_until()
        assert {verb.name for verb in every_verb()} <= set(
            " ".join(each.text for each in commands.strips).split()
        )
