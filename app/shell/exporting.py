"""`skyrune log`: the history, for reading or posting."""

from argparse import Namespace
from contextlib import closing
from datetime import date, datetime, timedelta

from app.campaign.history import History
from app.reports import exports, page
from app.reports.chronicle import Selection, chronicle
from app.shell.progress import progress
from rules.refusal import Refusal

_FORMATS = {
    "text": exports.as_text,
    "markdown": exports.as_markdown,
    "json": exports.as_json,
    "html": page.as_html,
}
_DAYS_AGO = {"today": 0, "yesterday": 1}


def _moment(text: str | None) -> float:
    if text is None:
        return 0
    if text.lower() in _DAYS_AGO:
        text = str(date.today() - timedelta(days=_DAYS_AGO[text.lower()]))
    try:
        return datetime.fromisoformat(text.strip()).timestamp()
    except (ValueError, OverflowError):
        raise Refusal(
            f"--since '{text}' is not a date; write 2027-01-31, 2027-01-31T19:00, today or yesterday"
        ) from None


def main(options: Namespace) -> int:
    selection = Selection(options.players, options.fight, _moment(options.since), options.brief)
    with closing(History(options.file)) as history, progress("entries read", history.head) as report:
        text = "\n".join(_FORMATS[options.format](chronicle(history, selection, report)))
    print(text)
    return 0
