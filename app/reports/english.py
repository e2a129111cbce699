"""Counts and lists in words."""

from collections.abc import Iterable, Sequence

from rules.naming import split_copy


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def ranges(names: Iterable[str]) -> list[str]:
    """The names, with a run of copies as one range."""
    runs: list[tuple[str, int | None, int | None]] = []
    for stem, number in map(split_copy, names):
        if number and runs and (runs[-1][0], runs[-1][2]) == (stem, number - 1):
            runs[-1] = (stem, runs[-1][1], number)
        else:
            runs.append((stem, number, number))
    return [
        stem if not first else f"{stem} {first}" if first == last else f"{stem} {first}–{last}"
        for stem, first, last in runs
    ]


def listed(names: Iterable[str]) -> str:
    return ", ".join(ranges(names))


def separators(count: int) -> list[str]:
    """What goes before each of so many things in a sentence: A, B and C."""
    return ["", *[", "] * (count - 2), " and "][:count]


def and_joined(things: Sequence[str]) -> str:
    return "".join(before + thing for before, thing in zip(separators(len(things)), things, strict=True))
