"""An entry in plain text, with its arithmetic."""

from app.campaign.entry import Entry
from app.reports import telling


def phrases(entry: Entry) -> list[str]:
    return [phrase.text for phrase in telling.phrases(entry, arithmetic=True)]


def sentence(entry: Entry) -> str:
    return " ".join(phrases(entry)) or entry.line
