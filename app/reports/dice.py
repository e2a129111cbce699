"""Pools, rolls and odds put into words."""

from collections.abc import Iterator

from app.campaign.entry import Entry
from app.reports.english import counted, listed
from rules.dice.pool import HIGHEST_DIFFICULTY, Die, Part, Pool, beyond_cap
from rules.dice.roll import EdgeUse, Roll, d10_value
from rules.scene.forecast import Figure, Measure
from rules.state.state import State

_FIGURES = {
    Measure.HIT: "{chance} to hit",
    Measure.SUCCESS: "{chance} to succeed",
    Measure.GLITCH: "glitch {chance}",
    Measure.BOTCH: "botch {chance}",
    Measure.DAMAGE: "about {value:.1f} boxes",
    Measure.LEVELS: "about {value:.1f} levels",
    Measure.DROP: "{chance} to drop",
    Measure.FELLS: "{chance} to crash it",
    Measure.CONDITION: "{detail} {chance}",
    Measure.CURE: "cures {detail}",
    Measure.REVIVAL: "revives",
    Measure.STABILISING: "stabilises",
    Measure.REGAIN: "restores up to {value:.0f} {detail}",
    Measure.REFLECTED: "{detail} REFLECTS it",
    Measure.RETURN_FIRE: "return fire, at no cost",
    Measure.ASSISTANCE: "about {value:.1f} more dice for the helm ({detail} so far)",
    Measure.TOTAL: "{detail}: about {value:.1f}",
    Measure.HEALING: "heals about {value:.1f}",
    Measure.BURDEN: "the stone first deals {detail}",
    Measure.DRAIN_VALUE: "drain {detail}",
    Measure.DRAIN: "takes about {value:.1f}{detail}",
    Measure.SELF_DROP: "{chance} to drop {detail}",
    Measure.SERVICES: "about {value:.1f} services",
    Measure.COST: "Position {detail} (cost {value:.0f})",
    Measure.CLIMB: "Position {detail} → about {value:.1f}",
    Measure.CRASH: "CRASH RISK {chance}",
    Measure.ENERGY: "energy {detail}",
    Measure.AT_ONCE: "runs at once {chance}",
    Measure.MEAN: "about {value:.1f} hits",
}
_DANGERS = (Measure.CRASH, Measure.SELF_DROP, Measure.REFLECTED)
_EDGE: dict[EdgeUse | None, str] = {
    EdgeUse.DICE: "Edge, sixes explode",
    EdgeUse.REROLL: "Edge, rolled again",
    EdgeUse.NEGATE: "Edge, glitch cancelled",
}


def percent(chance: float) -> str:
    """Never 0% for the possible, nor 100% for the uncertain."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{abs(chance):.0%}"


def reasons(parts: tuple[Part, ...]) -> str:
    """Ratings lead and stand bare; what follows them is signed."""
    return ", ".join(
        f"{part.reason} {part.amount:{'+' if place else ''}}" for place, part in enumerate(parts)
    )


def difficulty(number: int) -> str:
    extra = beyond_cap(number)
    return f"difficulty {min(number, HIGHEST_DIFFICULTY)}" + (f", needing {extra} more" if extra else "")


def dice(size: int, die: Die) -> str:
    return counted(size, "die", "dice") if die is Die.D6 else f"{size}d10"


def describe(pool: Pool | Roll) -> str:
    size = pool.size if isinstance(pool, Pool) else pool.pool
    words = dice(size, pool.die)
    if pool.parts and pool.die is not Die.FACE:
        words += f" ({reasons(pool.parts)})"
    if pool.difficulty is not None:
        why = f" ({reasons(pool.difficulty_parts)})" if len(pool.difficulty_parts) > 1 else ""
        words += f" at {difficulty(pool.difficulty)}{why}"
    return words + (f" for {pool.threshold}" if pool.threshold else "")


def result(roll: Roll) -> str:
    if roll.die is Die.FACE:
        return str(roll.result)
    if roll.die is Die.D10:
        return "a botch" if roll.glitch else counted(roll.result, "success", "successes")
    hits = counted(roll.result, "hit")
    if roll.glitch:
        return f"{hits}, {'critical glitch' if roll.critical else 'glitch'}"
    return hits


def roll_lines(entry: Entry) -> Iterator[str]:
    """Every die and modifier of an entry."""
    for roll in entry.rolls:
        yield f"{entry.name(roll.who)} {roll.name}: {describe(roll)}".strip()
        thrown = filter(None, (roll.faces, roll.extra_faces))
        faces = " + ".join(" ".join(str(d10_value(face)) for face in each) for each in thrown)
        marks = {"typed in": roll.typed, "Willpower": roll.willpower, _EDGE.get(roll.edge, ""): roll.edge}
        noted = "; ".join(mark for mark, applies in marks.items() if applies)
        yield f"  {' → '.join(filter(None, (faces, result(roll))))}" + (f" ({noted})" if noted else "")


def _figure(figure: Figure) -> str:
    if figure.measure in (Measure.DAMAGE, Measure.LEVELS) and figure.detail:
        return f"no damage: {figure.detail}"
    return _FIGURES[figure.measure].format(chance=percent(figure.value), **figure._asdict())


def figures(state: State, found: list[Figure]) -> list[tuple[str, bool]]:
    """Each figure, and whether it is a danger to the actor.

    With several targets, the actor's own figures lead, and targets with the same odds are named together.
    """
    by_target: dict[str, list[tuple[str, bool]]] = {}
    for figure in found:
        about, danger = state.here(figure.about), figure.measure in _DANGERS and figure.value > 1e-9
        by_target.setdefault(about.name if about else "", []).append((_figure(figure), danger))
    own = by_target.pop("", [])
    if len(by_target) < 2:
        return [*next(iter(by_target.values()), []), *own]
    alike: dict[str, list[str]] = {}
    for name, odds in by_target.items():
        alike.setdefault(", ".join(text for text, _ in odds), []).append(name)
    return [*own, *((f"{listed(names)}: {odds}", False) for odds, names in alike.items())]
