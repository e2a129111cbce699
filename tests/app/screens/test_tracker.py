import threading

import pytest
from textual import events

from app.screens.tracker import Tracker
from rules.refusal import Refusal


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


async def test_background_work_reports_its_result_or_its_refusal(table, sit):
    def refuse():
        raise Refusal("the disk is full")

    async with sit(table) as gm:
        threads = []

        def done(worker):
            threads.extend([worker, threading.current_thread()])
            gm.app.fight.write("add Wren")

        gm.app.in_background(threading.current_thread, done)
        await gm.sees("Sheet: Wren")
        assert threads[0] is not threads[1] is threading.current_thread()
        gm.app.in_background(refuse, done)
        await gm.sees("the disk is full")
