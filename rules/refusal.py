"""The ways in which a command is turned down."""


class Refusal(ValueError):
    """A command or an entry cannot be taken. The message names the cause, and nothing has changed."""


class Ruling(Refusal):
    """A rule forbids it, and the game master may overrule."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} (end with ! to overrule)")
        self.reason = reason


class AlreadySo(Refusal):
    """What was asked for is already the case."""
