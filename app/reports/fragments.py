"""The pieces that many phrases share: names, amounts and scores."""

from collections.abc import Iterable
from itertools import groupby

from app.campaign.entry import Entry
from app.reports.beats import summed
from app.reports.english import counted, ranges, separators
from app.reports.phrase import Part, Tag
from rules.dice.pool import Die, RollName
from rules.naming import split_copy
from rules.state.events import Event, Kind


def result(text: str) -> Part:
    return Part(text, Tag.RESULT)


def in_a_row(things: list[Part]) -> list[Part]:
    gaps = separators(len(things))
    return [part for gap, thing in zip(gaps, things, strict=True) for part in (Part(gap), thing)]


def names(entry: Entry, ids: Iterable[int | None], tag: Tag) -> list[Part]:
    """Copies stand together, in the order of their numbers."""
    roles = [entry.roles[who] for who in dict.fromkeys(ids) if who is not None]
    if len(roles) == 1:
        return [Part(roles[0].name, tag, roles[0].side)]
    stems = list(dict.fromkeys(split_copy(role.name)[0] for role in roles))
    roles.sort(key=lambda role: (stems.index(split_copy(role.name)[0]), split_copy(role.name)[1] or 0))
    return in_a_row(
        [
            Part(name, tag, side)
            for side, run in groupby(roles, lambda role: role.side)
            for name in ranges((role.name for role in run), short=True)
        ]
    )


def damage(events: list[Event]) -> str:
    if events and all(event.repair and event.damage for event in events):
        return counted(sum(each.amount for each in summed(events)), "box", "boxes")
    return " and ".join(map(str, summed(events)))


def thing(what: str, amount: int | None) -> Part:
    if what in ("gil", "xp"):
        return result(what if amount is None else f"{amount:,} {what}")
    return Part(what if amount in (None, 1) else f"{what} ×{amount}", Tag.ACTION)


def _rolled_d10s(entry: Entry, name: RollName, who: int | None = None) -> bool:
    return any(roll.die is Die.D10 and roll.name is name and who in (None, roll.who) for roll in entry.rolls)


def _is_undodged(entry: Entry, event: Event) -> bool:
    if event.kind not in (Kind.HIT, Kind.MISSED) or event.against:
        return False
    return _rolled_d10s(entry, RollName.HITS) and not _rolled_d10s(entry, RollName.DEFEND, event.who)


def hits(entry: Entry, event: Event) -> str:
    if event.amount is None:
        return ""
    if _rolled_d10s(entry, RollName.HITS):
        return counted(event.amount, "success", "successes")
    return counted(event.amount, "hit")


def sums(entry: Entry, event: Event) -> str:
    """The arithmetic of one roll, or nothing if the event does not hold it."""
    if event.kind is Kind.RESISTED and _rolled_d10s(entry, RollName.RESIST, event.who):
        return f"damage {event.damage}, soaks {event.against}"
    if event.kind is Kind.RESISTED:
        return f"DV {event.damage}, resists {event.against}"
    if event.amount is None:
        return ""
    if event.against is None or _is_undodged(entry, event):
        return hits(entry, event)
    opposed = event.kind in (Kind.HIT, Kind.MISSED, Kind.SUMMONED, Kind.NO_ANSWER)
    return f"{hits(entry, event)} {'to' if opposed else 'against'} {event.against}"
