"""The ways in which a command is turned down."""

import re

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Messages quote what was typed or read, so its control codes are spelt out for the terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


class Refusal(ValueError):
    """A command or an entry cannot be taken. The message names the cause, and nothing has changed."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))

    def in_full(self) -> str:
        """The message for the shell, where there is room for more than a line."""
        return str(self)


class Ruling(Refusal):
    """A rule forbids it, and the game master may overrule."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} (end with ! to overrule)")
        self.reason = reason


class AlreadySo(Refusal):
    """What was asked for is already the case."""
