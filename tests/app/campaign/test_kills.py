"""SKYRUNE_KILLS=200 runs these at full length."""

import os
import re
import subprocess
import time
from contextlib import closing
from random import Random

import pytest

from app.campaign import backups
from app.session.session import Session
from tests.app.campaign.support import everything, typed
from tests.terminal import SKYRUNE, Terminal, without_codes

KILLS = range(int(os.environ.get("SKYRUNE_KILLS", "3")))


@pytest.mark.parametrize("seed", KILLS)
def test_a_kill_loses_nothing_that_was_shown(tmp_path, seed):
    path, script = tmp_path / "killed.skyrune", tmp_path / "script.txt"
    script.write_text("add Guard x9\nstart\n" + "next\nhurt 1 1\nheal 1 1\n" * 20_000)
    with (
        (tmp_path / "shown").open("w") as shown,
        subprocess.Popen([*SKYRUNE, "run", path, script], stdout=shown) as process,
    ):
        while not path.exists() and process.poll() is None:
            time.sleep(0.001)
        time.sleep(Random(seed).random() ** 2 * 0.4)
        process.kill()
    session = Session(path)
    with closing(session.history) as history:
        assert history.head >= (tmp_path / "shown").read_text(encoding="utf-8").count("\n")
        assert history.file.query("PRAGMA integrity_check") == [("ok",)]
        assert session.play("note it still takes commands").entry.number == history.head


@pytest.mark.parametrize("seed", KILLS)
def test_killing_the_app_loses_nothing_that_was_painted(table, seed):
    path = table("add Setzer").history.file.path
    table.close()
    # Each turn of this sets a line aside and ends a fight, so a kill can fall in either, or in a backup.
    keys = ":add Guard\r:start\r:end\r:note oops\r:undo\r:say mark{}x\r"
    random = Random(seed)
    with Terminal([*SKYRUNE, path]) as terminal:
        terminal.wait_for("Initiative")
        painted, turns = b"", random.randint(1, 3)
        for number in range(turns):
            began = time.perf_counter()
            terminal.send(keys.format(number))
            took = terminal.wait_for(f"“mark{number}x”") - began
        terminal.send(keys.format(turns) + keys.format(turns + 1))
        until = time.perf_counter() + took * 1.5 * random.random()
        while time.perf_counter() < until:
            painted += terminal.read(0.001)
        terminal.process.kill()
        while more := terminal.read(1):
            painted += more
    marks = re.findall(r"“mark(\d+)x”", without_codes(painted).decode(errors="ignore"))
    shown = {f"say mark{number}x" for number in (*range(turns), *marks)}
    session = Session(path)
    with closing(session.history) as history:
        assert shown <= set(typed(history))
        assert len(history.abandoned()) == sum(line.startswith("say") for line in typed(history))
        assert history.file.query("PRAGMA integrity_check") == [("ok",)]
        assert session.play("note it still takes commands").entry.number == history.head
    assert all(everything(backup)[2][0].line == "add Setzer" for backup in backups.listed(path))
