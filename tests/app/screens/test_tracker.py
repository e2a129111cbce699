import subprocess
import sys

import pytest
from textual import events

from app.screens.tracker import Tracker


@pytest.mark.parametrize("key", ["left_shift", "ctrl+left_control", "right_alt", "caps_lock"])
async def test_a_modifier_alone_is_no_key(table, sit, key):
    async with sit(table("add Wren")) as gm:
        await gm.type("9")
        gm.app.post_message(events.Key(key, None))
        await gm.pilot.pause()
        assert "nobody has the number 9" in gm.screen


async def test_a_first_command_runs_as_the_app_opens(table, sit):
    async with sit(Tracker(table.session, first="add Wren")) as gm:
        await gm.sees("Sheet: Wren")


@pytest.mark.parametrize("keys", ["L", "?", "H", ":"])
async def test_a_file_that_breaks_is_announced_by_whatever_opens_first(table, sit, tmp_path, keys):
    async with sit(table("add Wren")) as gm:
        await gm.pilot.pause(0.05)
        (tmp_path / "campaign.toml").write_text("[[weapon]\n")
        await gm.type(keys)
        await gm.sees("not valid TOML")


async def test_a_key_of_another_screen_is_moved_and_remembered(table, sit):
    async with sit(table("add Wren")) as gm:
        await gm.type(":bind library.edit e⏎")
        assert "e is for typing in the library" in gm.screen
        await gm.type("⎋:bind library.edit ctrl+n⏎")
        assert "library.edit is now ctrl+n. library.new is now ctrl+e." in gm.screen
    async with sit(table) as gm:
        await gm.type("Lwyvern")
        await gm.press("ctrl+n")
        assert gm.app.screen.form.text("name") == "Wyvern"


async def test_a_fault_on_a_screen_is_reported_and_the_app_goes_on(table, sit, monkeypatch):
    async with sit(table) as gm:
        await gm.type("L")
        monkeypatch.setattr("app.screens.shelves.search", lambda *_: 1 / 0)
        for key in "x⇥":
            await gm.type(key)
            assert "Unexpected ZeroDivisionError" in gm.screen
        await gm.type("⎋")
        assert gm.on_the_board
        gm.app.faults.clear()


def test_the_first_picture_is_drawn_without_the_command_language(demo):
    script = (
        "import sys; from pathlib import Path; from app.shell import main, opening;"
        "opening.Tracker(opening.Session(Path(sys.argv[1]))).fight.picture(140, 40); print(*sys.modules)"
    )
    drawn = subprocess.run(
        [sys.executable, "-c", script, demo.history.file.path], capture_output=True, text=True, check=True
    )
    imported = set(drawn.stdout.split())
    assert "app.panes.sheet" in imported
    assert not imported & {"rules.play", "rules.time.flow", "app.language.parsing", "app.language.verb"}
