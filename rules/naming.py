"""How typed names are matched."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from rules import limits
from rules.refusal import Refusal

_SPELLINGS = {"armour": "armor", "defense": "defence", "manoeuvre": "maneuver", "stabilize": "stabilise"}
_COPY = re.compile(r"(.+) ([1-9][0-9]{0,5})")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_RESERVED = {"party", "foes", "neutral"}
_ALL_COMPARED, _SHORTLIST = 120, 8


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


def _pairs(key: str) -> set[str]:
    return {key[start : start + 2] for start in range(len(key) - 1)}


class _Names:
    """Names to suggest from. Comparing is slow, so a long list is first narrowed by pairs of letters."""

    def __init__(self, names: Iterable[str]) -> None:
        self.by_key = {fold(name): name for name in names}
        self._with_pair = defaultdict[str, list[str]](list)
        for key in self.by_key:
            for pair in _pairs(key):
                self._with_pair[pair].append(key)

    def _candidates(self, wanted: str) -> list[str]:
        if len(self.by_key) <= _ALL_COMPARED:
            return list(self.by_key)
        shared = Counter[str]()
        for pair in sorted(_pairs(wanted)):
            shared.update(self._with_pair.get(pair, [])[:_ALL_COMPARED])
        return [key for key, _ in shared.most_common(_SHORTLIST)]

    def nearest(self, typed: str) -> str | None:
        wanted = fold(typed[: 2 * limits.NAME])
        candidates = self._candidates(wanted)
        close = get_close_matches(wanted, candidates, n=1, cutoff=0.55)
        close = close or [key for key in candidates if len(wanted) > 2 and wanted in key]
        return self.by_key[close[0]] if close else None


_indexed = lru_cache(maxsize=16)(_Names)


def nearest(typed: str, names: Iterable[str]) -> str | None:
    return _indexed(tuple(names)).nearest(typed)


def unknown(kind: str, typed: str, names: Iterable[str]) -> Refusal:
    """The refusal for a name that is not among `names`, suggesting the nearest."""
    known = _indexed(tuple(names))
    fault = f"unknown {kind} '{typed if len(typed) <= 2 * limits.NAME else typed[: limits.NAME] + '…'}'"
    if meant := known.nearest(typed):
        return Refusal(f"{fault}; did you mean {meant}?")
    if 0 < len(known.by_key) <= 10:
        return Refusal(f"{fault}; choose from {', '.join(known.by_key.values())}")
    return Refusal(fault)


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
