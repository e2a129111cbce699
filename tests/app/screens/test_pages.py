import asyncio
from contextlib import closing
from random import Random

import pytest
from textual.color import Color

from app.campaign.history import History
from app.console.keys import KEYS
from app.drawing.text import Ink
from app.language.verb import every_verb
from app.manual import pages
from app.screens import palette
from app.screens.tracker import Tracker
from app.screens.watch import WatchApp
from app.screens.welcome import Opening, WelcomeApp
from app.session.demo import new_demo
from rules.sheets.sheet import Sheet
from tests.random_play import PARTY, random_line


@pytest.fixture
def story(table):
    table("add Wren", "add Wyvern x2", "start air", "hurt wyvern1 4", "say The wind rises", "next round")
    return table("hurt wyvern2 3", "hurt Wren 2")


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_history_shows_each_step_and_rewinds_undoably(story, sit, size):
    async with sit(story, size) as gm:
        await gm.type("H↑")
        changed = [line for line in gm.pane("damage").splitlines() if "•" in line]
        assert (len(changed), "3/21" in changed[0], "2/19" in gm.screen) == (1, True, False)
        await gm.type("r")
        assert (story["Wren"].physical, "HISTORY" in gm.screen) == (0, False)
        await gm.type("u")
        assert story["Wren"].physical == 2


async def test_history_searches_filters_and_charts(story, sit):
    async with sit(story) as gm:
        await gm.type("H/WIND⏎")
        assert len(gm.pane("log").splitlines()) == 1
        await gm.type("⎋3f")
        assert "Wyvern 2 takes" in gm.pane("log")
        assert "Wren takes" not in gm.pane("log")
        await gm.type("c")
        assert all(words in gm.screen for words in ("Dealt", "Luck", "Position, round", "Damage, round"))


async def test_details_and_charts_can_be_typed(story, sit):
    async with sit(story) as gm:
        await gm.type(":details 3⏎")
        assert "Wren initiative: 8 dice" in gm.screen
        await gm.type("⏎:charts⏎")
        assert "Damage, round" in gm.screen


async def test_the_library_searches_previews_and_adds(table, sit):
    async with sit(table, (80, 24)) as gm:
        await gm.type("Lroc")
        assert "flying 5" in gm.pane("detail")
        await gm.type("⏎")
        await gm.pilot.press("ctrl+u")
        await gm.type("excal⏎⎋")
        assert table["Roc"].sheet.weapons[-1].name == "Excalibur"


async def test_the_editor_shows_faults_at_the_field_and_saves_a_new_hero(table, sit, home):
    async with sit(table, (80, 24)) as gm:
        await gm.type(":edit⏎Ysolde⏎⏎party⏎six⏎")
        await gm.pilot.press("ctrl+s")
        lines = gm.pane("form").splitlines()
        assert "body" in lines[3]
        assert "'six' is not a whole number" in lines[4]
        assert not home.exists()
        await gm.type("6" + "↓" * 10 + "blades 4⏎rap⇥")
        await gm.pilot.press("ctrl+n")
        assert (table["Ysolde"].physical_max, table["Ysolde"].skill("blades")) == (22, 4)
        assert "Rapier" in (home / "content" / "ysolde.toml").read_text()


async def test_the_editor_changes_one_craft_and_asks_before_replacing_a_sheet(table, sit, home):
    async with sit(table("add Skiff x2", "hurt skiff1 3", "set skiff2 body=5")) as gm:
        await gm.type("E↓↓↓10↓↓-1⎋")
        assert "Not saved" in gm.screen
        await gm.pilot.press("ctrl+s")
        assert ("would replace the Skiff" in gm.screen, home.exists()) == (True, False)
        await gm.pilot.press("ctrl+s")
        edited = table["Skiff 1"]
        assert (edited.physical_max, edited.sheet.maneuver, edited.physical) == (26, -1, 3)
        assert table["Skiff 2"].physical_max == 21
        assert table.session.library.get(Sheet, "Skiff").maneuver == -1


async def test_the_editor_can_change_a_combatant_without_saving(table, sit, home):
    async with sit(table("add Setzer", "set Setzer edge=1")) as gm:
        await gm.type("E" + "↓" * 11 + "6")
        await gm.pilot.press("ctrl+n")
        assert (table["Setzer"].sheet.ratings["edge"], table["Setzer"].edge, home.exists()) == (6, 3, False)


async def test_the_fights_screen_resumes_a_paused_fight(story, sit):
    async with sit(story("fight Cellar", "add Goblin"), (80, 24)) as gm:
        await gm.type("F")
        assert "round 2" in gm.pane("list")
        assert "Wren, Wyvern 1–2" in gm.pane("list")
        assert "frozen in Fight 1" in gm.pane("detail")
        await gm.type("↓⏎")
        assert story.state.fight.name == "Fight 1"


@pytest.mark.parametrize(("hours", "opens"), [(5, False), (7, True)])
async def test_the_recap_opens_by_itself_after_six_hours(story, sit, hours, opens):
    story.history.touched -= hours * 3600
    async with sit(story) as gm:
        assert ("The story so far" in gm.screen) is opens


async def test_the_recap_fits_a_small_screen(tmp_path, sit):
    session = new_demo(tmp_path)
    for line in ("hurt Dragon 30", "condition party dazed rounds=1", "say " + "The sky burns. " * 30):
        session.play(line)
    async with sit(Tracker(session), (80, 24)) as gm:
        await gm.type("R")
        assert "The last round" in gm.screen
        assert not gm.app.board.picture.placed[0].drawing.footer
    session.history.close()


async def test_every_page_of_the_manual_shows(table, sit):
    async with sit(table, (80, 24)) as gm:
        await gm.type("M")
        for name in pages.NAMES:
            assert pages.text(name, table.session.library).splitlines()[0][2:] in gm.pane("detail")
            await gm.type("⇥")


async def test_a_remapped_key_and_a_theme_are_remembered_and_help_follows(story, sit):
    async with sit(story) as gm:
        await gm.type(":bind damage x⏎:theme textual-light⏎:bind nonsense x⏎")
        assert "unknown action" in gm.screen
    async with sit(story) as gm:
        await gm.type("1x1⏎?")
        assert (story["Wren"].physical, gm.app.theme) == (3, "textual-light")
        assert "x Damage" in gm.screen
        assert "d Retract" in gm.screen


async def test_every_command_is_in_the_palette(story, sit):
    async with sit(story) as gm:
        commands = {each.title.split(":")[0]: each for each in gm.app.get_system_commands(gm.app.screen)}
        assert set(commands) == {verb.name for verb in every_verb()}
        await gm.pilot.press("ctrl+p")
        assert len(gm.app.screen_stack) == 2
        await gm.pilot.press("escape")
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


async def test_the_welcome_offers_the_demo(sit):
    async with sit(WelcomeApp()) as gm:
        await gm.type("⏎")
    assert gm.app.return_value == Opening(None)


@pytest.mark.parametrize("seed", range(2))
async def test_random_keys_clicks_and_sizes_never_crash(table, sit, seed):
    random = Random(seed)
    keys = [
        *(key.key for key in KEYS if len(key.key) == 1 and key.key not in "qM"),
        *"⏎⏎⏎⏎⎋⎋⎋⎋⇥⇥↑↓  123456漢é/",
    ]
    table(*PARTY, "add Guard x3 group", "start air").history.batching = True
    async with sit(table) as gm:
        for _ in range(30):
            await gm.type("".join(random.choices(keys, k=25)) + f"⎋⎋⎋⎋:{random_line(table, random)}⏎r⎋")
            size = random.choice([(80, 24), (140, 40), (random.randrange(2, 200), random.randrange(2, 60))])
            await gm.pilot.resize_terminal(*size)
            await gm.pilot.click(offset=(random.randrange(size[0]), random.randrange(size[1])))
        assert gm.app.is_running


async def test_history_marks_a_move_on_a_crowded_ladder(table, sit):
    async with sit(table("add Wyvern x14", "start air", "position 1-14 5", "position 3 9"), (80, 24)) as gm:
        await gm.type("H⇥⇥")
        assert [line.split()[1] for line in gm.pane("position").splitlines() if "•" in line] == ["•3"]
        assert "…" in gm.pane("position").splitlines()[1]


async def test_a_mixed_group_is_named_as_one_and_takes_no_esper(table, sit):
    table("add Oriel", "Oriel: summon Mogri hits=3 defend=0", "add Wolf", "add Guard x2")
    table.refuses("group Mogri,Wolf", "stays under its summoner")
    async with sit(table("group Wolf,guard*")) as gm:
        assert "Wolf +2" in gm.pane("initiative")
