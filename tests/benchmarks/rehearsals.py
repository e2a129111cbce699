"""How fast `skyrune rehearse` plays, on fights from a duel to a melee of sixty."""

import json
import subprocess
import time
from contextlib import closing

from app.session.rehearsing import rehearse
from app.session.session import Session
from rules.tactics.rehearsal import prepare
from tests.terminal import SKYRUNE

HEROES = "add Brannoch ; add Wren ; add Maelis ; add Oriel"
CREW = f"{HEROES} ; add Setzer ; add Skiff ; board Setzer,1-4 Skiff pilot"
FIGHTS = {
    "a duel with runes": ("add Kael ; add Renegade", 500),
    "six against six, with weapons": (
        "new Pike x6 like=Guard side=party ; add Guard x3 ; add Archer x3",
        500,
    ),
    "Gatehouse": (f"{HEROES} ; load Gatehouse", 500),
    "a crew against five flyers": (f'{CREW} ; add Wyvern x3 ; add "Sky Armor" x2 ; start air', 500),
    "thirty against thirty": (
        "new Pike x30 like=Guard side=party ; add Goblin x20 group ; add Archer x10",
        50,
    ),
}


def first_figures(session, runs):
    began = time.perf_counter()
    with closing(rehearse(prepare(session.state, session.library, 1), runs)) as tallies:
        next(tallies)
        return time.perf_counter() - began


def measure(folder):
    for number, (name, (lines, runs)) in enumerate(FIGHTS.items()):
        path = folder / f"rehearsal-{number}.skyrune"
        session = Session(path, seed=1)
        with closing(session.history):
            for line in lines.split(" ; "):
                session.play(line)
            first = first_figures(session, runs)
        began = time.perf_counter()
        command = [*SKYRUNE, "rehearse", str(path), "--json", "--seed", "1", "--runs", str(runs)]
        turns = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["turns"]
        took = time.perf_counter() - began
        speed = f"{turns / took:,.0f} turns and {runs / took:,.0f} fights a second"
        yield name, f"{runs} runs in {took:.1f} s, {speed}; first figures in {first:.2f} s"
