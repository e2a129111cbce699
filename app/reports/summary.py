"""An entry in few words. Its details are a key away."""

from app.campaign.entry import Entry
from app.reports.sentences import sentence
from app.reports.telling import phrases
from rules.state.events import Kind


def summary(entry: Entry) -> str:
    return " ".join(phrase.text for phrase in phrases(entry)) or entry.line


def told(entry: Entry | None, remark: str) -> str:
    """What a command came to. A single blow shows its arithmetic, for the table to check."""
    if entry is None:
        return remark
    if remark:
        return f"{remark} {entry.number}: {summary(entry)}"
    blows = sum(event.kind in (Kind.HIT, Kind.MISSED) for event in entry.events)
    resists = sum(event.kind is Kind.RESISTED for event in entry.events)
    healings = sum(event.kind is Kind.HEALED for event in entry.events)
    return sentence(entry) if max(blows, resists, healings) < 2 else summary(entry)
