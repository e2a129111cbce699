"""What the server will take. The manual's page on sharing states each of these."""

from dataclasses import dataclass, field
from time import monotonic

CONNECTIONS = 64
CONNECTIONS_FROM_ONE_DEVICE = 32
MESSAGE_BYTES = 1024
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 5, 20
CONNECTIONS_A_SECOND, CONNECTIONS_AT_ONCE = 10, 100
GREETING_SECONDS = 5.0  # For a new connection to show the secret and say who it is.
HEARTBEAT_SECONDS = 20.0
STORY_ENTRIES = 40


@dataclass
class Allowance:
    """A steady rate, with room for a burst."""

    a_second: float
    at_once: float
    _used: float = 0
    _checked: float = field(default_factory=monotonic)

    def take(self) -> bool:
        now = monotonic()
        self._used = max(0, self._used - (now - self._checked) * self.a_second)
        self._checked = now
        if self._used + 1 > self.at_once:
            return False
        self._used += 1
        return True
