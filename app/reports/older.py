"""Entries stored before a crash said why. Their rolls and other events still tell most of it."""

from app.campaign.entry import Entry
from rules.dice.pool import RollName
from rules.state.events import Event, Kind, Why

_CAUSES = {Kind.STATUS: Why.KNOCKED_OUT, Kind.UNBOARDED: Why.LEFT_THE_DECK}


def explained(entry: Entry) -> list[Event]:
    failed = (
        roll for roll in entry.rolls if roll.name is RollName.CRASH and roll.result < (roll.threshold or 0)
    )
    events: list[Event] = []
    causes: dict[int | None, Why] = {}
    for event in entry.events:
        if event.kind in _CAUSES:
            causes[event.who] = _CAUSES[event.kind]
        if event.kind is not Kind.CRASHED or event.why or event.against is not None:
            events.append(event)
        elif event.who in causes:
            events.append(event.but(why=causes[event.who]))
        elif test := next(failed, None):
            events.append(event.but(amount=test.result, against=test.threshold))
        else:
            events.append(event)
    return events
