"""Units of game time."""

import re

from rules import limits
from rules.refusal import Refusal

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86400, 604800
_UNITS = {
    "weeks": WEEK,
    "days": DAY,
    "hours": HOUR,
    "hrs": HOUR,
    "minutes": MINUTE,
    "mins": MINUTE,
    "seconds": 1,
    "secs": 1,
}


def seconds_to_midnight(clock: int) -> int:
    return DAY - clock % DAY


def parse_duration(text: str) -> int:
    compact = "".join(text.lower().split())
    terms = [
        (int(number), next((size for name, size in _UNITS.items() if name.startswith(unit)), 0))
        for number, unit in re.findall(r"([0-9]{1,12})([a-z]+)", compact)
    ]
    if not re.fullmatch(r"([0-9]{1,12}[a-z]+)+", compact) or not all(size for _, size in terms):
        raise Refusal(f"'{text}' is not a time; write 30s, 10m, 8h, 2d, 1w or 1h30m")
    seconds = sum(number * size for number, size in terms)
    if seconds > limits.WEEKS * WEEK:
        raise Refusal(f"one command passes at most {limits.WEEKS} weeks")
    return seconds


def duration(seconds: int) -> str:
    terms = []
    for letter, size in (("w", WEEK), ("d", DAY), ("h", HOUR), ("m", MINUTE), ("s", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            terms.append(f"{count}{letter}")
    return " ".join(terms) or "0s"


def date(clock: int) -> str:
    return f"Day {clock // DAY + 1} {clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}:{clock % MINUTE:02}"
