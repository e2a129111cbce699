"""A rehearsal's tally, as lines of text or as JSON."""

import json
from collections.abc import Iterator
from math import ceil

from app.drawing.text import SIDE_INKS, Ink, Line, fit_name, line, wrap
from app.reports.dice import percent
from app.reports.english import counted
from rules.sheets.house import Rules
from rules.sheets.values import Side
from rules.tactics.rehearsal import Fortunes, Tally

ASSUMES = "This assumes automatic play on both sides, with no Edge spent. Real players will differ."
_BARS = " ▁▂▃▄▅▆▇█"
_CHART_ROWS = 4
_NAME = 14
_WORTH_TELLING = 0.05


def verdict_ink(verdict: str) -> Ink:
    return {"easy": Ink.GOOD, "fair": Ink.GOOD, "deadly": Ink.HOT}.get(verdict.lower(), Ink.WARM)


def in_brief(tally: Tally) -> str:
    """What follows the verdict."""
    won = percent(tally.share(tally.wins[Side.PARTY]))
    margin = max(1, round(100 * tally.margin))  # No number of runs makes it certain.
    return f"the party wins {won} ± {margin}%, in about {counted(tally.rounds_at(0.5), 'round')}"


def _outcomes(tally: Tally, width: int) -> Iterator[Line]:
    room = max(10, min(50, width - 24))
    shares = [
        (f"{side.capitalize()} win", tally.wins[side], SIDE_INKS[side]) for side in (Side.PARTY, Side.FOES)
    ]
    if tally.unfinished:
        shares.append(("Unfinished", tally.unfinished, Ink.FAINT))
    for label, count, ink in shares:
        filled = round(tally.share(count) * room)
        bar = (("█" * filled, ink), ("·" * (room - filled), Ink.FRAME))
        yield Line(((f"{label:<11}{percent(tally.share(count)):>5} ", Ink.PLAIN), *bar))


def _rounds_chart(tally: Tally, width: int) -> Iterator[Line]:
    """The slowest hundredth is counted in the last bar."""
    first, last = min(tally.rounds), tally.rounds_at(0.99)
    step = ceil((last - first + 1) / max(1, (width - 2) // 3))
    bins = dict.fromkeys(range(first, last + 1, step), 0)
    for number, count in tally.rounds.items():
        bins[first + (min(number, last) - first) // step * step] += count
    heights = [ceil(count * _CHART_ROWS * 8 / max(bins.values())) for count in bins.values()]
    yield line(
        f"Rounds: half are over by {tally.rounds_at(0.5)}, and nine in ten by {tally.rounds_at(0.9)}",
        Ink.STRONG,
    )
    for row in reversed(range(_CHART_ROWS)):
        yield line("".join(f" {_BARS[max(0, min(8, height - row * 8))] * 2}" for height in heights), Ink.COOL)
    yield line("".join(f"{number:>3}" for number in bins), Ink.FAINT)


def _hero(tally: Tally, name: str, hero: Fortunes) -> Line:
    means = {what: tally.share(count) for what, count in sorted(hero.spent.items())}
    taken = next((f"{means.pop(unit):.1f} {unit}" for unit in ("boxes", "levels") if unit in means), "-")
    spent = ", ".join(f"{mean:.1f} {what}" for what, mean in means.items() if mean >= _WORTH_TELLING)
    down, dead = tally.share(hero.down), tally.share(hero.dead)
    return Line(
        (
            (fit_name(name, _NAME), Ink.PARTY),
            (f"{percent(down):>6}", Ink.HOT if down >= 0.5 else Ink.WARM if down >= 0.2 else Ink.PLAIN),
            (f"{percent(dead):>6}", Ink.HOT if dead >= 0.1 else Ink.PLAIN),
            (f"{taken:>13}  {spent}", Ink.PLAIN),
        )
    )


def lines(tally: Tally, rules: Rules, width: int) -> Iterator[Line]:
    word = tally.verdict(rules)
    verdict = (word.upper(), verdict_ink(word))
    yield Line(
        (verdict, (f": {in_brief(tally)}", Ink.STRONG), (f"  ({counted(tally.runs, 'run')})", Ink.FAINT))
    )
    yield Line()
    yield from _outcomes(tally, width)
    yield Line()
    yield from _rounds_chart(tally, width)
    yield Line()
    yield line(f"{'':<{_NAME}}{'Down':>6}{'Dead':>6}{'Ends hurt':>13}  Spends", Ink.STRONG)
    yield from (_hero(tally, name, each) for name, each in tally.combatants.items() if each.is_hero)
    yield Line()
    yield from wrap(ASSUMES, width, Ink.FAINT)


def as_json(tally: Tally, rules: Rules) -> str:
    def share(count: int, whole: int = tally.runs) -> float:
        return round(count / whole, 4)

    combatants = {
        name: {
            "down": share(each.down),
            "dead": share(each.dead),
            "moves": {verb: share(count, each.moves.total()) for verb, count in sorted(each.moves.items())},
            "attacks": share(each.attacks, each.moves.total() or 1),
            "spent": {what: share(count) for what, count in sorted(each.spent.items())},
        }
        for name, each in sorted(tally.combatants.items())
    }
    document = {
        "runs": tally.runs,
        "turns": tally.turns,
        "verdict": tally.verdict(rules),
        "wins": {side: share(tally.wins[side]) for side in (Side.PARTY, Side.FOES)},
        "margin": round(tally.margin, 4),
        "unfinished": share(tally.unfinished),
        "rounds": {"median": tally.rounds_at(0.5), "p90": tally.rounds_at(0.9)},
        "combatants": combatants,
    }
    return json.dumps(document, indent=2, ensure_ascii=False)
