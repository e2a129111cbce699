"""What the short telling of an entry leaves out, because another event says all that matters."""

from collections.abc import Sequence

from app.reports.beats import GLITCHES
from rules.dice.pool import RollName
from rules.state.events import Event, Kind

FULL_DEFENCE = "full defence"
_SUFFERING = (RollName.DEFEND, RollName.RESIST, RollName.LANDING)


def is_passive_glitch(event: Event) -> bool:
    return event.kind in GLITCHES and event.what in _SUFFERING


def _is_moot_in_death(event: Event) -> bool:
    if event.kind is Kind.STATUS:
        return event.what in ("down", "dying")
    return event.kind in (Kind.GAINED, Kind.LOST, Kind.STOPPED) or is_passive_glitch(event)


def trimmed(events: Sequence[Event]) -> list[Event]:
    fates = {event.who: event.what for event in events if event.kind is Kind.STATUS}
    risen = {event.who for event in events if event.kind is Kind.STATUS and event.what == "up"}
    dead = {who for who, fate in fates.items() if fate == "dead"} - risen
    dodged = {event.who for event in events if event.kind is Kind.GAINED and event.what == FULL_DEFENCE}
    cured = {event.who for event in events if event.kind is Kind.LOST}

    def is_needless(event: Event) -> bool:
        if event.who in dead and _is_moot_in_death(event):
            return True
        if event.kind is Kind.HEALED and event.damage:
            return event.who in cured and not event.damage.amount
        return event.who in dodged and event.kind is Kind.LOST and event.what == FULL_DEFENCE

    return [event for event in events if not is_needless(event)]
