"""Stretches of the history: a fight, an evening or the campaign."""

from bisect import bisect_left
from typing import NamedTuple

from app.campaign.history import History

IDLE_SECONDS = 6 * 3600  # So long a pause parts two evenings.


class Scope(NamedTuple):
    title: str
    first: int
    last: int
    fight: int | None = None


def of_fight(history: History, fight: int) -> Scope:
    return Scope(history.state.fights[fight].name, *history.file.span(fight, history.head), fight)


def of_evening(history: History, number: int | None = None) -> Scope:
    """The unbroken stretch of play that holds this entry, or else the newest."""
    numbers = range(1, history.head + 1)
    first = last = history.head if number is None else number

    def first_from(moment: int) -> int:
        return bisect_left(numbers, moment, key=lambda each: history.entry(each).at) + 1

    while first and (earlier := first_from(history.entry(first).at - IDLE_SECONDS)) < first:
        first = earlier
    while last < history.head and (later := first_from(history.entry(last).at + IDLE_SECONDS + 1) - 1) > last:
        last = later
    return Scope("The last evening" if last == history.head else "That evening", first, last)


def of_campaign(history: History) -> Scope:
    return Scope("The campaign", 1, history.head)


def scopes(history: History, fight: int) -> list[Scope]:
    """A fight, the evening on which it was last played, and the campaign."""
    own = of_fight(history, fight)
    return [own, of_evening(history, own.last or None), of_campaign(history)]


def superseded(history: History, first: int) -> dict[int, int]:
    """From `first` on, each entry that was amended or rewound past, and the entry that took its place."""
    found: dict[int, int] = {}
    wanted = history.head
    for jump, base in history.file.jumps(first + 1, history.head):
        if jump <= wanted:
            # An entry that is itself rewound past is replaced by the later jump.
            found |= dict.fromkeys(range(max(first, base + 1), jump), jump)
            wanted = base
    return found
