"""Times every feature through the app and the shell. It reports, and never fails."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from app.console.preview import preview
from app.session.session import Session
from rules.dice import odds
from tests.benchmarks.campaigns import build
from tests.terminal import SKYRUNE, Terminal

ENTRIES = {"usual": 500, "huge": 20_000}
EMPTY = """
from textual.app import App
from textual.widgets import Static
class Counter(App):
    count = 0
    def compose(self):
        yield Static("Initiative")
    def key_n(self):
        self.count += 1
        self.query_one(Static).update(str(self.count), layout=False)
Counter().run()
"""
UP, ESCAPE = "\x1b[A", "\x1b"
# Each is keys to get ready, keys before each press, and the timed key.
KEYS = {
    "next": ("", "", "n"),
    "damage": ("", "d1", "\r"),
    "undo": ("", "", "u"),
    "typing, with a preview": (":Setzer: attack wyvern1 dice=1", "\x7f", "2"),
    "a step through history": ("H", "", UP),
    "an earlier round": ("", "]", "["),
    "a key that begins a round": ("", "u", "n"),
    "opening help": ("?", "q", "?"),
    "opening the library": ("L", ESCAPE, "L"),
    "opening the recap": ("R", "q", "R"),
    "searching the history": ("H", "qH/climb", "\r"),
    "charts and totals": ("Hc", "q", "c"),
}
SLOW = ("searching the history", "charts and totals")


def start_up(command):
    with Terminal(command) as terminal:
        return terminal.wait_for("Initiative") - terminal.launched


def quietly(terminal, keys):
    if keys:
        terminal.send(keys)
        terminal.read(3)
        terminal.settle(0.25 if ESCAPE in keys else 0.1)


def key_time(command, ready, before, key, presses=11):
    with Terminal(command) as terminal:
        terminal.wait_for("Initiative")
        terminal.settle(0.6)
        quietly(terminal, ready)
        times = []
        for _ in range(presses):
            quietly(terminal, before)
            times.append(terminal.time_key(key))
        return median(times), terminal.megabytes


def at_round_end(path):
    """Leave the campaign just after a `next` that began a round."""
    session = Session(path)
    with closing(session.history):
        number = session.state.turn.round
        while session.state.turn.round == number:
            session.play("next")


def seconds(*words):
    began = time.perf_counter()
    subprocess.run([*SKYRUNE, *map(str, words)], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def watch_delay(path):
    session = Session(path)
    with closing(session.history), Terminal([*SKYRUNE, "watch", path]) as terminal:
        terminal.wait_for("Order")
        delays = []
        for number in range(9):
            terminal.settle(0.1 + number / 90)
            began = time.perf_counter()
            session.play(f"say signal{number}")
            delays.append(terminal.wait_for(f"signal{number}") - began)
    return max(delays)


def preview_time(folder):
    """With 40 dice in each pool, and no odds remembered from before."""
    session = Session(folder / "preview.skyrune")
    with closing(session.history):
        session.play("new Giant x2 attack=40 defence=40 damage=20p body=30 armor=10")
        times = []
        for _ in range(50):
            odds.d6.cache_clear()
            began = time.perf_counter()
            preview(session, "giant1: attack giant2", 130, unfinished=False)
            times.append(time.perf_counter() - began)
    return median(times)


def measure(folder, kind):
    built, copy, script = (folder / f"{kind}{ending}" for ending in (".skyrune", "-copy.skyrune", ".txt"))
    lines = build(built, kind, ENTRIES[kind])
    app, empty = [*SKYRUNE, copy], [sys.executable, "-c", EMPTY]
    shutil.copy(built, copy)
    ours, theirs = map(median, zip(*((start_up(app), start_up(empty)) for _ in range(9)), strict=True))
    yield "start-up to first paint", f"{ours * 1000:.0f} ms, {ours / theirs:.2f}×"
    empty_key, peak = median(key_time(empty, "", "", "n")[0] for _ in range(3)), 0
    for name, keys in KEYS.items():
        shutil.copy(built, copy)
        if "begins a round" in name:
            at_round_end(copy)
        took, megabytes = key_time(app, *keys, presses=3 if name in SLOW else 11)
        peak = max(peak, megabytes)
        yield name, f"{took * 1000:.1f} ms, {took / empty_key:.1f}×"
    yield "peak memory", f"{peak:.0f} MB"
    yield "watch, slowest of 9", f"{watch_delay(copy) * 1000:.0f} ms"
    yield "file, per entry", f"{built.stat().st_size / len(lines) / 1000:.1f} KB"
    if len(lines) < 5000:
        lines = build(folder / f"{kind}-long.skyrune", kind, 5000)
    script.write_text("\n".join(lines))
    took = seconds("run", folder / f"{kind}-run.skyrune", script, "--seed", 1)
    yield "skyrune run, with start-up", f"{len(lines) / took:,.0f} a second"
    for words in (
        ["show"],
        ["show", "--round", "2"],
        ["log"],
        ["log", "--players"],
        ["log", "--format", "html"],
    ):
        yield f"skyrune {' '.join(words)}", f"{seconds(words[0], built, *words[1:]):.2f} s"


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["SKYRUNE_HOME"] = str(folder / "home")
        print(f"preview with 40 dice a pool: {preview_time(folder) * 1000:.2f} ms")
        for kind in sys.argv[1:] or ENTRIES:
            print(f"\n{kind}: {ENTRIES[kind]:,} entries; × is to an empty Textual app")
            for feature, figure in measure(folder, kind):
                print(f"  {feature:<30}{figure}", flush=True)


main()
