"""`skyrune log`: the history, for reading or posting."""

from argparse import Namespace
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path

from app.campaign.history import History
from app.reports.chronicle import Selection, chronicle
from app.reports.exporting import FORMATS, SUFFIXES
from app.shell import output
from app.shell.progress import progress
from rules.refusal import Refusal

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


def _format_of(path: Path | None) -> str:
    return next((form for form, suffix in SUFFIXES.items() if path and path.suffix.lower() == suffix), "text")


def main(options: Namespace) -> int:
    selection = Selection(options.players, options.fight, _moment(options.since), options.brief)
    with closing(History(options.file)) as history, progress("entries read", history.head) as report:
        text = "\n".join(
            FORMATS[options.format or _format_of(options.output)](chronicle(history, selection, report))
        )
    if options.output:
        output.write(options.output, f"{text}\n")
    else:
        print(text)
    return 0
