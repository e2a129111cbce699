import asyncio
import re
from contextlib import closing
from random import Random

import pytest
from textual.color import Color

from app.campaign.history import History
from app.console.keys import KEYS
from app.drawing.text import Ink
from app.language.verb import every_verb
from app.screens import palette
from app.screens.tracker import Tracker
from app.screens.watch import WatchApp
from tests.random_play import PARTY, random_line


@pytest.fixture
def story(table):
    table("add Wren", "add Wyvern x2", "start air", "hurt wyvern1 4", "say The wind rises", "next round")
    return table("hurt wyvern2 3", "hurt Wren 2")


async def test_details_can_be_typed(story, sit):
    async with sit(story) as gm:
        await gm.type(":details 3⏎")
        assert "Wren initiative: 8 dice" in gm.screen
        await gm.type("⏎")
        assert gm.on_the_board


@pytest.mark.parametrize(("hours", "opens"), [(5, False), (7, True)])
async def test_the_recap_opens_by_itself_after_six_hours(story, sit, hours, opens):
    story.history.touched -= hours * 3600
    async with sit(story) as gm:
        assert ("The story so far" in gm.screen) is opens


async def test_the_recap_begins_with_where_things_stand_and_scrolls_to_its_end(demo, sit):
    for line in ("hurt Dragon 30", "condition party dazed rounds=1", "say " + "The sky burns. " * 30):
        demo.play(line)
    async with sit(Tracker(demo), (80, 24)) as gm:
        await gm.type("R")
        assert "Where things stand" in gm.screen
        await gm.press("end")
        assert "The last round" in gm.screen


async def test_a_remapped_key_and_a_theme_are_remembered_and_help_follows(story, sit):
    async with sit(story) as gm:
        await gm.type(":bind damage x⏎:theme textual-light⏎:bind nonsense x⏎")
        assert "unknown action" in gm.screen
    async with sit(story) as gm:
        await gm.type("1x1⏎?")
        assert (story["Wren"].physical, gm.app.theme) == (3, "textual-light")
        assert re.search(r"x +Damage", gm.screen)
        assert re.search(r"d +Retract", gm.screen)


async def test_every_command_is_in_the_palette(story, sit):
    async with sit(story) as gm:
        commands = {each.title.split(":")[0]: each for each in gm.app.get_system_commands(gm.app.screen)}
        assert set(commands) == {verb.name for verb in every_verb()}
        await gm.press("ctrl+p")
        assert len(gm.app.screen_stack) == 2
        await gm.press("escape")
        commands["stabilise"].callback()
        assert ": stabilise" in gm.screen


def luminance(colour):
    linear = [
        part / 12.92 if part <= 0.04 else ((part + 0.055) / 1.055) ** 2.4
        for part in Color.from_rich_color(colour).normalized
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


async def test_every_theme_stays_readable(story, sit):
    async with sit(story) as gm:
        for name, theme in gm.app.available_themes.items():
            gm.app.theme = name
            await gm.pilot.pause()
            for ink, style in palette.styles(theme, gm.app.theme_variables)[0].items():
                if style.bgcolor and ink is not Ink.FRAME:
                    darker, lighter = sorted((luminance(style.color), luminance(style.bgcolor)))
                    assert lighter / darker >= 3, (name, ink)


async def test_no_color_draws_no_colour(story, sit, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with sit(story) as gm:
        styles = [segment.style for y in range(40) for segment in gm.app.board.render_line(y)]
        assert all(
            not style.color or style.color.is_default or len(set(style.color.get_truecolor())) == 1
            for style in styles
        )
        assert any(style.reverse for style in styles)


async def test_watch_follows_the_fight_and_takes_no_commands(story, sit):
    with closing(History(story.history.file.path)) as history:
        async with sit(WatchApp(history), (80, 24)) as players:
            await players.type("nu")
            story("say A shadow falls")
            async with asyncio.timeout(20):
                while "A shadow falls" not in players.screen:
                    await players.pilot.pause(0.02)
            assert history.head == story.history.head


async def test_random_keys_clicks_and_sizes_never_crash(table, sit):
    random = Random(0)
    keys = [
        *(key.key for key in KEYS if len(key.key) == 1 and key.key not in "qM"),
        *"⏎⏎⏎⏎⎋⎋⎋⎋⇥⇥↑↓  123456漢é/",
    ]
    table(*PARTY, "add Guard x3 group", "start air").history.batching = True
    async with sit(table) as gm:
        for _ in range(20):
            await gm.type("".join(random.choices(keys, k=25)) + f"⎋⎋⎋⎋:{random_line(table, random)}⏎r⎋")
            size = random.choice([(80, 24), (140, 40), (random.randrange(2, 200), random.randrange(2, 60))])
            await gm.pilot.resize_terminal(*size)
            await gm.pilot.click(offset=(random.randrange(size[0]), random.randrange(size[1])))
        assert gm.app.is_running


async def test_a_mixed_group_is_named_as_one_and_takes_no_esper(table, sit):
    table("add Oriel", "Oriel: summon Mogri hits=3 defend=0", "add Wolf", "add Guard x2")
    table.refuses("group Mogri,Wolf", "stays under its summoner")
    async with sit(table("group Wolf,guard*")) as gm:
        assert "Wolf +2" in gm.pane("initiative")
