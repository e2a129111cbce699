"""Campaigns to measure: fights in which everyone takes a turn."""

from random import Random

from app.session.session import Session
from rules.refusal import Refusal

HEROES = ["add Setzer", "add Brannoch", "add Wren", "add Maelis", "add Oriel", "add Kael"]
LINE_UPS = {
    "usual": [*HEROES, "add Guard x3", "add Wyvern x2", 'add "Sky Armor"'],
    "huge": [
        *HEROES,
        "add Guard x80",
        "add Archer x40",
        "add Wyvern x40",
        'add "Sky Armor" x24',
        "add Goblin x10",
    ],
}


def _action(state, random):
    who = state.actor
    targets = [each for each in state.present.values() if each.side is not who.side and each.is_up]
    hurt = [each for each in state.present.values() if each.spent_share > 0.4]
    if hurt and (not targets or random.random() < 0.4):
        return f"set {max(hurt, key=lambda each: each.spent_share).seat.number} physical=0 stun=0"
    target = random.choice(targets).seat.number
    if who.seat.position is not None and who.seat.position < 6:
        return "climb"
    if who.sheet.spells:
        return f"cast {who.sheet.spells[0].name} {target if who.name == 'Maelis' else who.name}"
    if random.random() < 0.1:
        return f"condition {target} slow rounds=2"
    return f"attack {target}"


def build(path, kind, entries):
    """Play a campaign of this many entries, and return the script that replays it with seed 1."""
    session, random, script = Session(path, seed=1), Random(7), []
    session.history.batching = True

    def play(line):
        try:
            session.play(line)
            script.append(line)
        except Refusal:
            pass  # Such as a target out of reach: the turn simply passes.

    for line in [*LINE_UPS[kind], "start air"]:
        play(line)
    while len(script) < entries:
        if session.state.actor:
            play(_action(session.state, random))
        play("next")
    session.history.commit()
    session.history.close()
    return script
