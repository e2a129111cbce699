"""What a full screen needs of the shell."""

import os

from rules.refusal import Refusal, printable


def is_terminal() -> bool:
    return os.isatty(0)


def need_terminal() -> None:
    if not is_terminal():
        raise Refusal("the app needs a terminal; run and show work without one")


def agrees(question: str) -> bool:
    try:
        return input(f"{printable(question)} [Y/n] ").strip().lower() in ("", "y", "yes")
    except EOFError:
        raise KeyboardInterrupt from None
