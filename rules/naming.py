"""How typed names are matched."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from rules import limits
from rules.refusal import Refusal

_SPELLINGS = {"armour": "armor", "defense": "defence", "manoeuvre": "maneuver", "stabilize": "stabilise"}
_COPY = re.compile(r"(.+) ([1-9][0-9]{0,5})")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_RESERVED = {"party", "foes", "neutral"}


def _lower(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    for variant, spelling in _SPELLINGS.items():
        text = text.replace(variant, spelling)
    return text


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Reduce a name to what matters in comparing it: not case, spaces or apostrophes."""
    return re.sub(r"[\s_'’]", "", _lower(name))


def as_key(text: str) -> str:
    """Spell a field's name as the models do: `Heavy Armour` is `heavy_armor`."""
    return re.sub(r"[\s-]+", "_", _lower(text).strip())


def split_copy(name: str) -> tuple[str, int | None]:
    """Part `Guard 2` into its stem and its copy number."""
    copy = _COPY.fullmatch(name)
    return (copy[1], int(copy[2])) if copy else (name, None)


def plain_text(text: str) -> str:
    """Refuse characters that a terminal would obey instead of showing."""
    if control := _CONTROL.search(text):
        raise Refusal(f"the text holds a control character (U+{ord(control[0]):04X})")
    return text


def proper_name(text: str) -> str:
    """Tidy a new name, and refuse one that a command could not refer to."""
    name = plain_text(" ".join(text.split()))
    if not fold(name):
        raise Refusal("a name cannot be empty")
    if len(name) > limits.NAME:
        raise Refusal(f"a name has at most {limits.NAME} characters")
    if set(name) & set('"“”'):
        raise Refusal("a name cannot hold a double quote")
    return name


def combatant_name(text: str) -> str:
    name = proper_name(text)
    if fold(name).isdigit() or fold(name) in _RESERVED:
        raise Refusal(f"'{name}' would be read as a number or a side; choose another name")
    return name


def nearest(typed: str, names: Iterable[str]) -> str | None:
    wanted, known = fold(typed), {fold(name): name for name in names}
    close = get_close_matches(wanted, known, n=1, cutoff=0.55)
    close = close or [key for key in known if len(wanted) > 2 and wanted in key]
    return known[close[0]] if close else None


def unknown(kind: str, typed: str, names: Iterable[str]) -> Refusal:
    """The refusal for a name that is not among `names`, suggesting the nearest."""
    known = {fold(name): name for name in names}
    if meant := nearest(typed, known.values()):
        return Refusal(f"unknown {kind} '{typed}'; did you mean {meant}?")
    if 0 < len(known) <= 10:
        return Refusal(f"unknown {kind} '{typed}'; choose from {', '.join(known.values())}")
    return Refusal(f"unknown {kind} '{typed}'")


def ambiguous(typed: str, names: list[str]) -> Refusal:
    more = f" and {len(names) - 8} more" if len(names) > 8 else ""
    return Refusal(f"'{typed}' could be {', '.join(names[:8])}{more}")


def pick(kind: str, typed: str, names: Iterable[str]) -> str:
    """The one of `names` that was meant: the exact name, or else the only one that starts so."""
    wanted, known = fold(typed), {fold(name): name for name in names}
    if wanted in known:
        return known[wanted]
    starting = [name for key, name in known.items() if wanted and key.startswith(wanted)]
    if len(starting) > 1:
        raise ambiguous(typed, starting)
    if not starting:
        raise unknown(kind, typed, known.values())
    return starting[0]
