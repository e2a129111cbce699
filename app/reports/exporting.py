"""The formats of an export, and writing one beside its campaign."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import count

from app.campaign.history import History
from app.reports import exports, page, scope
from app.reports.chronicle import Chronicle, Selection, chronicle
from content.writer import write_atomically
from rules.refusal import Refusal

FORMATS: dict[str, Callable[[Chronicle], Iterator[str]]] = {
    "text": exports.as_text,
    "markdown": exports.as_markdown,
    "json": exports.as_json,
    "html": page.as_html,
}
SUFFIXES = {"text": ".txt", "markdown": ".md", "json": ".json", "html": ".html"}


def export(history: History, words: Sequence[str]) -> str:
    """Carry out the `export` command, whose words are its format and flags, and say where the file is."""
    form, *flags = words
    brief = form == "brief"
    form = "markdown" if brief else form
    if not history.head:
        raise Refusal("nothing has happened yet, so there is nothing to export")
    since = history.entry(scope.of_evening(history).first).at if "evening" in flags else 0
    story = chronicle(history, Selection("players" in flags, since=since, brief=brief))
    campaign = history.file.path.absolute()
    # Whose copy it is shows in its name, so that the wrong one is not sent.
    stem = f"{campaign.stem}-{date.today()}-{'players' if story.players else 'gm'}{'-brief' if brief else ''}"
    names = (stem if copy == 1 else f"{stem}-{copy}" for copy in count(1))
    try:
        path = next(
            path for name in names if not (path := campaign.with_name(name + SUFFIXES[form])).exists()
        )
        write_atomically(path, "\n".join(FORMATS[form](story)) + "\n")
    except OSError as fault:
        raise Refusal(f"cannot write in {campaign.parent}: {fault.strerror}") from None
    whose = "the players' copy" if story.players else "your own copy, with its secrets,"
    return f"Wrote {whose} to {path}"
