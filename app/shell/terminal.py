"""What a full screen needs of the shell."""

import os

from rules.refusal import Refusal


def need_terminal() -> None:
    if not os.isatty(0):
        raise Refusal("the app needs a terminal; run and show work without one")
