"""Counts and lists in words."""

from collections.abc import Iterable, Sequence

from rules.naming import split_copy


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def ranges(names: Iterable[str], *, short: bool = False) -> list[str]:
    """The names, with a run of copies as one range. `short` says a name once: Guard 1, 3, 5."""
    runs: list[tuple[str, int | None, int | None]] = []
    for stem, number in map(split_copy, names):
        if number and runs and (runs[-1][0], runs[-1][2]) == (stem, number - 1):
            runs[-1] = (stem, runs[-1][1], number)
        else:
            runs.append((stem, number, number))
    found, said = [], None
    for stem, first, last in runs:
        numbers = str(first) if first == last else f"{first}–{last}"
        found.append(stem if not first else numbers if short and stem == said else f"{stem} {numbers}")
        said = stem if first else None
    return found


def together(names: Iterable[str]) -> list[str]:
    """Copies stand together where the first of them stood, in the order of their numbers."""
    copies: dict[str, list[tuple[int, str]]] = {}
    for name in names:
        stem, number = split_copy(name)
        copies.setdefault(stem, []).append((number or 0, name))
    return [name for alike in copies.values() for _, name in sorted(alike)]


def listed(names: Iterable[str]) -> str:
    return ", ".join(ranges(together(names)))


def separators(count: int) -> list[str]:
    """What goes before each of so many things in a sentence: A, B and C."""
    return ["", *[", "] * (count - 2), " and "][:count]


def and_joined(things: Sequence[str]) -> str:
    return "".join(before + thing for before, thing in zip(separators(len(things)), things, strict=True))


def roll_call(names: Iterable[str]) -> str:
    """As a sentence names them: Guard 1, 4 and Wolf."""
    return and_joined(ranges(together(names), short=True))
