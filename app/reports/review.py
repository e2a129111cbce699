"""Which entries are worth a second look."""

from app.campaign.entry import Entry
from app.reports.beats import GLITCHES
from rules.sheets.values import Status
from rules.state.events import Kind

_HIGHLIGHTS = GLITCHES | {Kind.SAID, Kind.CRASHED, Kind.IGNITED, Kind.EDGE}


def is_highlight(entry: Entry) -> bool:
    return any(
        event.kind in _HIGHLIGHTS or (event.kind is Kind.STATUS and event.what != Status.UP)
        for event in entry.events
    )
