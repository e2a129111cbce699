"""Pools, rolls and odds put into words."""

from collections.abc import Iterator

from app.campaign.entry import Entry
from app.reports.sentences import counted, listed
from rules.dice.pool import HIGHEST_DIFFICULTY, Die, Part, Pool, beyond_cap
from rules.dice.roll import EdgeUse, Roll, d10_value
from rules.scene.forecast import Figure, Measure

_FIGURES = {
    Measure.HIT: "{chance} to hit",
    Measure.SUCCESS: "{chance} to succeed",
    Measure.GLITCH: "glitch {chance}",
    Measure.BOTCH: "botch {chance}",
    Measure.DAMAGE: "about {value:.1f} boxes",
    Measure.LEVELS: "about {value:.1f} levels",
    Measure.DROP: "{chance} to drop",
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
_EDGE = {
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
    return counted(roll.result, "hit") + (", critical glitch" if roll.critical else ", glitch" * roll.glitch)


def roll_lines(entry: Entry) -> Iterator[str]:
    """Every die and modifier of an entry."""
    for roll in entry.rolls:
        yield f"{entry.name(roll.who)} {roll.name}: {describe(roll)}".strip()
        faces = " + ".join(
            " ".join(str(d10_value(face)) for face in each) for each in (roll.faces, roll.extra_faces) if each
        )
        marks = (
            ["typed in"] * roll.typed
            + ["Willpower"] * roll.willpower
            + ([_EDGE[roll.edge]] if roll.edge else [])
        )
        yield f"  {faces}{' → ' * bool(faces)}{result(roll)}" + (f" ({'; '.join(marks)})" if marks else "")


def figures(found: list[Figure]) -> list[tuple[str, bool]]:
    """Each figure, and whether it is a danger to the actor.

    With several targets, the actor's own figures lead, and targets with the same odds are named together.
    """
    by_target: dict[str, list[tuple[str, bool]]] = {}
    for figure in found:
        text = _FIGURES[figure.measure].format(chance=percent(figure.value), **figure._asdict())
        danger = figure.measure in (Measure.CRASH, Measure.SELF_DROP) and figure.value > 1e-9
        by_target.setdefault(figure.about, []).append((text, danger))
    own = by_target.pop("", [])
    if len(by_target) < 2:
        return [*next(iter(by_target.values()), []), *own]
    alike: dict[str, list[str]] = {}
    for name, odds in by_target.items():
        alike.setdefault(", ".join(text for text, _ in odds), []).append(name)
    return [*own, *((f"{listed(names)}: {odds}", False) for odds, names in alike.items())]
