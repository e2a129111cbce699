"""Start-up, keys, screens and the shell, on one campaign."""

import shutil
import subprocess
import sys
import time
from contextlib import closing
from statistics import median

from app.session.session import Session
from tests.benchmarks import sharing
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
    "playing the suggested move": ("", "", "."),
    "searching the history": ("H", "qH/climb", "\r"),
}
# Each is keys to get ready, the timed key, and words that show that the screen is there.
SCREENS = {
    "help": ("", "?", "Next turn"),
    "the manual": ("", "M", "first evening"),
    "the library": ("", "L", "Foes"),
    "the editor": ("", "E", "Name"),
    "fights": ("", "F", "Fights"),
    "the recap": ("", "R", "story so far"),
    "charts": ("H", "c", "┤"),
    "a rehearsal's first figures": ("", "P", "party wins"),
}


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


def first_paint(command, ready, key, words):
    """The first opening, which is the slowest."""
    with Terminal(command) as terminal:
        terminal.wait_for("Initiative")
        terminal.settle(0.6)
        quietly(terminal, ready)
        pressed = time.perf_counter()
        terminal.send(key)
        return terminal.wait_for(words) - pressed


def against_empty(command):
    empty = [sys.executable, "-c", EMPTY]
    ours, theirs = map(median, zip(*((start_up(command), start_up(empty)) for _ in range(9)), strict=True))
    return f"{ours * 1000:.0f} ms, {ours / theirs:.2f}×"


def demo(_folder):
    yield "start-up to first paint", against_empty([*SKYRUNE, "demo"])


def measure(folder, kind):
    built, copy, script = (folder / f"{kind}{ending}" for ending in (".skyrune", "-copy.skyrune", ".txt"))
    lines = build(built, kind, ENTRIES[kind])
    app, empty = [*SKYRUNE, copy], [sys.executable, "-c", EMPTY]
    shutil.copy(built, copy)
    yield "start-up to first paint", against_empty(app)
    empty_key, peak = median(key_time(empty, "", "", "n")[0] for _ in range(3)), 0
    for name, keys in KEYS.items():
        shutil.copy(built, copy)
        if "begins a round" in name:
            at_round_end(copy)
        took, megabytes = key_time(app, *keys)
        peak = max(peak, megabytes)
        yield name, f"{took * 1000:.1f} ms, {took / empty_key:.1f}×"
    for name, keys in SCREENS.items():
        yield f"opening {name}", f"{median(first_paint(app, *keys) for _ in range(3)) * 1000:.0f} ms"
    yield from sharing.measure(built)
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
