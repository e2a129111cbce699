"""The rungs of the players' ladder."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from app.drawing.text import Ink, Line, line

Rung = Callable[[str], Line]  # Draws a line, given the label for its margin.


def rungs(top: int, occupied: Mapping[int, Sequence[Rung]], height: int) -> list[Callable[[], Line]]:
    """Every Position, top first. Where room is short, empty ones run together or are left out."""
    filled = sum(map(len, occupied.values()))
    runs: list[list[int]] = []
    for position in range(max([top, *occupied]), -1, -1):
        squeezed = filled + top + 1 - len(occupied) > height
        if squeezed and runs and position not in occupied and runs[-1][0] not in occupied:
            runs[-1].append(position)
        else:
            runs.append([position])
    gaps = sum(run[0] not in occupied for run in runs)
    drawn: list[Callable[[], Line]] = []
    for run in runs:
        label = f"{run[-1]}–{run[0]}" if len(run) > 1 else str(run[0])
        drawn += [
            partial(rung, f"{'' if place else label:>4} ")
            for place, rung in enumerate(occupied.get(run[0], ()))
        ]
        if run[0] not in occupied and filled + gaps <= height:
            drawn.append(partial(line, f"{label:>4} ·", Ink.FAINT))
    return drawn
