"""Splitting a line into its actor, its verb and its words."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules import limits
from rules.library.editing import Assignment
from rules.naming import plain_text
from rules.refusal import Refusal

_QUOTED = r'["“][^"“”]*["”]'
_BARE = r'[^\s"“”,=]'
# Spaces around a comma or an equals sign do not end a word.
_WORD = re.compile(rf"(?:{_QUOTED}|\s*,\s*|\s*[+-]?=(?:\s*(?!\S*=))?|{_BARE})+")
_ACTORS = re.compile(rf'((?:{_QUOTED}|,\s*|[^\s"“”:,=])+)\s*:\s*')
_OPTION = re.compile(rf"((?:{_QUOTED}|[^\"“”=])+?)\s*([+-]?=)\s*(.*)")
_ITEM = re.compile(rf'(?:{_QUOTED}|[^,"“”])+')
_QUOTES = str.maketrans("", "", '"“”')
_PLAIN = re.compile(r"[^\s,:=*?!#]+")


class TypedLine(NamedTuple):
    actors: str | None
    verb: str
    rest: str


def split_line(text: str) -> TypedLine | None:
    """None for a blank line or a comment."""
    if len(text) > limits.LINE:
        raise Refusal(f"a line has at most {limits.LINE} characters")
    text = text.replace("\t", " ").strip()
    if not text or text.startswith("#"):
        return None
    plain_text(text)
    actors = _ACTORS.match(text)
    verb, rest = re.split(r"\s+|(?=!)|$", text[actors.end() if actors else 0 :], maxsplit=1)
    return TypedLine(actors[1] if actors else None, verb, rest.strip())


def without_overrule(rest: str) -> tuple[str, bool]:
    return rest.rstrip("! "), rest.endswith("!")


def words(text: str) -> list[str]:
    """The words, still in their quotes."""
    if set('"“”') & set(_WORD.sub("", text)):
        raise Refusal("a quote is not closed")
    return [word.strip() for word in _WORD.findall(text)]


def option(word: str) -> tuple[str, str, str] | None:
    """Part `key=value` into the key, the operator and the value."""
    found = _OPTION.fullmatch(word) if "=" in word else None
    return (unquote(found[1]), found[2], found[3]) if found else None


def items(word: str) -> list[str]:
    return [item.strip() for item in _ITEM.findall(word) if item.strip()]


def unquote(word: str) -> str:
    return word.translate(_QUOTES).strip()


def quote(name: str) -> str:
    return name if _PLAIN.fullmatch(name) else f'"{name}"'


def assignments(changes: Iterable[Assignment]) -> str:
    return "".join(f" {each.field}{each.operator}{quote(each.text)}" for each in changes)


def typed(name: str) -> str:
    """The shortest sure way to type a name. Spaces do not count, so most need no quotes."""
    joined = name.replace(" ", "")
    return joined if _PLAIN.fullmatch(joined) else quote(name)
