"""Reading content files into a library: the shipped set, then the user's folder, then any others."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from rules import limits
from rules.library.library import Library, Listing, Shelf
from rules.naming import as_key, fold, proper_name, unknown
from rules.refusal import Refusal, printable
from rules.sheets.checking import Table, checked, with_plain_keys
from rules.sheets.house import Rules

# The parser's time grows with the square of a dotted key's length, so a long one is refused unparsed.
_DOTTED_RUN = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){20,}+""")

_LONGEST_KEY = 100


def shipped_text(name: str) -> str:
    return resources.files("content").joinpath(name).read_text(encoding="utf-8")


@dataclass
class Content:
    listings: list[Listing] = field(default_factory=list)
    rules: Table = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    rules_in_doubt: bool = False

    def library(self) -> Library:
        return Library(self.listings, self.rules, rules_in_doubt=self.rules_in_doubt)


@cache
def _shipped() -> Content:
    content = Content()
    for name in sorted(file.name for file in resources.files("content").iterdir()):
        if name.endswith(".toml"):
            _take(content, name, tomllib.loads(shipped_text(name)), trusted=True)
    return content


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() == ".toml" and file.is_file())
    return sorted(
        file for file in found if not any(part.startswith(".") for part in file.relative_to(path).parts)
    )


def stamps(paths: Iterable[Path]) -> list[tuple[Path, int, int]]:
    """What differs once a content file is added, removed or saved again."""
    found = []
    for file in (file for path in paths for file in files_in(path)):
        with suppress(OSError):
            status = file.stat()
            found.append((file, status.st_mtime_ns, status.st_ino))
    return found


def load(paths: Iterable[Path] = ()) -> tuple[Library, list[str]]:
    """Return the library, and what is wrong with the user's files. A fault costs only its entry or file."""
    shipped = _shipped()
    content = Content(list(shipped.listings), shipped.rules)
    for file in dict.fromkeys(file for path in paths for file in files_in(path)):
        try:
            _take(content, str(file), read_toml(file))
        except Refusal as fault:
            content.problems.append(f"{file}: {fault}")
            content.rules_in_doubt = True
    library = content.library()
    for listing in content.listings[len(shipped.listings) :]:
        try:
            library.read(listing)
        except Refusal as fault:
            content.problems.append(str(fault))
    return library, [printable(problem) for problem in content.problems]


def read_text(file: Path, most_bytes: int) -> str:
    try:
        if file.stat().st_size > most_bytes:
            raise Refusal(f"the file is larger than the limit of {most_bytes // 1_000_000} MB")
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("the file is not UTF-8 text; save it again as UTF-8") from None
    except OSError as fault:
        raise Refusal(f"cannot be read: {fault.strerror}") from None


def read_toml(file: Path) -> Table:
    text = read_text(file, limits.CONTENT_BYTES)
    too_deep = Refusal(f"its tables are nested more than {limits.NESTING} deep")
    if any(run.count(".") > _LONGEST_KEY for run in _DOTTED_RUN.findall(text)):
        raise too_deep
    try:
        document = tomllib.loads(text)
    except ValueError as fault:
        raise Refusal(f"not valid TOML: {fault}{_odd_character(text, str(fault))}") from None
    except RecursionError:
        raise too_deep from None
    if _depth(document) > limits.NESTING:
        raise too_deep
    return document


def _depth(document: Table) -> int:
    depth = 0
    level: list[Any] = [document]
    while level:
        depth += 1
        inside = (each for outer in level for each in (outer.values() if isinstance(outer, dict) else outer))
        level = [each for each in inside if isinstance(each, dict | list)]
    return depth


def _odd_character(text: str, fault: str) -> str:
    """A curly quote or a no-break space looks right in an editor, so the error names it."""
    at = re.search(r"line (\d+), column (\d+)", fault)
    odd = text.split("\n")[int(at[1]) - 1][int(at[2]) - 1 :][:1] if at else ""
    return "" if odd.isascii() else f"; it is a {unicodedata.name(odd, 'strange character').lower()}"


def _take(content: Content, source: str, document: Table, *, trusted: bool = False) -> None:
    seen: set[tuple[type, str]] = set()
    for heading, value in document.items():
        try:
            if as_key(heading) == "rules":
                content.rules = _with_rules(content.rules, value, trusted=trusted)
                continue
            for listing in _listings(content, source, heading, value):
                if (listing.shelf.model, fold(listing.name)) in seen and not trusted:
                    content.problems.append(
                        f"{source}: '{listing.name}' is defined twice; the later one counts"
                    )
                seen.add((listing.shelf.model, fold(listing.name)))
                content.listings.append(listing)
        except Refusal as fault:
            content.problems.append(f"{source}: [{heading}] {fault}")
            content.rules_in_doubt |= as_key(heading) not in list(Shelf)


def _listings(content: Content, source: str, heading: str, value: Any) -> Iterator[Listing]:
    if as_key(heading) not in list(Shelf):
        raise unknown("table", heading, [*Shelf, "rules"])
    shelf = Shelf(as_key(heading))
    for number, table in enumerate(value if isinstance(value, list) else [value], 1):
        try:
            if not isinstance(table, dict):
                raise Refusal(f"should be a table under [[{shelf}]]")
            name = next((each for key, each in table.items() if as_key(key) == "name"), None)
            if not isinstance(name, str):
                raise Refusal("name: is required, in quotes")
            yield Listing(shelf, proper_name(name), table, source)
        except Refusal as fault:
            content.problems.append(f"{source}: {shelf} number {number}: {fault}")


def _with_rules(rules: Table, overrides: Any, *, trusted: bool) -> Table:
    if not isinstance(overrides, dict):
        raise Refusal("should be one table, written [rules]")
    if trusted:
        return overrides
    overrides = with_plain_keys(overrides)
    merged = _merged(rules, overrides)
    for key in overrides.keys() - rules.keys():
        homes = [name for name, section in rules.items() if isinstance(section, dict) and key in section]
        if homes:
            raise Refusal(f"{key}: belongs under [rules.{homes[0]}]")
    checked(Rules, merged)
    return merged


def _merged(base: Table, over: Table) -> Table:
    return base | {
        key: _merged(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in over.items()
    }
