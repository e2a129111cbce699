"""Single commands on inputs near the limits."""

import time
from contextlib import closing
from statistics import median

from app.console.preview import preview
from app.session.session import Session
from rules.dice import odds


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def session_with(path, *lines):
    session = Session(path, seed=1)
    for line in lines:
        session.play(line)
    return session


def previewed(session, line):
    odds.d6.cache_clear()
    return timed(lambda: preview(session, line, 130, unfinished=False))


def many_conditions(folder):
    session = session_with(folder / "crowd.skyrune", "add Guard x200", "add Goblin x200", "add Wolf x99")
    with closing(session.history):
        steps = [timed(lambda n=n: session.play(f"condition foes c{n} rounds=90")) for n in range(50)]
        yield (
            "a condition on 499 foes: first, fiftieth",
            f"{steps[0] * 1000:.0f} ms, {steps[-1] * 1000:.0f} ms",
        )
        session.play("start")
        took = median(timed(lambda: session.play("next round")) for _ in range(3))
        yield "next round, 499 foes with 50 conditions each", f"{took:.2f} s"


def measure(folder):
    giants = session_with(folder / "giants.skyrune", "new Giant x2 attack=40 defence=40 damage=20p body=30")
    with closing(giants.history):
        took = median(previewed(giants, "giant1: attack giant2") for _ in range(50))
        yield "preview with 40 dice a pool", f"{took * 1000:.2f} ms"
    blast = session_with(folder / "blast.skyrune", "add Maelis", "add Guard x200")
    with closing(blast.history):
        took = median(previewed(blast, "Maelis: cast Fireball foes") for _ in range(5))
        yield "preview of a Fireball on 200", f"{took * 1000:.0f} ms"
    yield from many_conditions(folder)
    for number, effects in enumerate(("each_round=1s", "each_round=-2p", "each_round=0p")):
        lines = ("add Brannoch", "add Blackjack", "hurt Brannoch 9", f"condition party ache {effects}")
        long_rest = session_with(folder / f"rest-{number}.skyrune", *lines)
        with closing(long_rest.history):
            yield (
                f"rest 520w with {effects}",
                f"{timed(lambda s=long_rest: s.play('rest 520w')) * 1000:.0f} ms",
            )
