"""Writing the history to a file."""

from typing import Annotated

from app.language import words
from app.language.context import Context
from app.language.outcomes import Request, ScreenAction
from app.language.verb import Topic, verb

Format = Annotated[str, words.choice("FORMAT", lambda _: ["html", "markdown", "brief", "text", "json"])]


@verb("export", Topic.CAMPAIGN)
def export(
    _: Context, form: Format = "html", *, players: words.Flag = False, evening: words.Flag = False
) -> Request:
    """Write the history to a file beside the campaign, and say where. The formats are `html`, which is the
    default, `markdown`, `brief`, `text` and `json`. `players` leaves out secrets, and `evening` keeps only
    the last evening.
    """
    flags = [name for name, given in (("players", players), ("evening", evening)) if given]
    return Request(ScreenAction.EXPORT, (form, *flags))
