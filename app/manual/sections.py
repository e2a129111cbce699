"""A page cut at its headings, and the search through such sections."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

# A code block is matched whole, so that a comment in it is not taken for a heading.
_HEADING = re.compile(r"^```.*?^```|^#{1,3} (?P<title>[^\n]+)", re.MULTILINE | re.DOTALL)


class Section(NamedTuple):
    page: str
    place: int
    title: str
    text: str

    @property
    def anchor(self) -> str:
        """As in `rules.md#in-the-air`."""
        return re.sub(r"[^\w -]", "", self.title.lower()).replace(" ", "-")

    def quote(self, word: str) -> str:
        """The first mention of the word, from a little before it, without Markdown's signs."""
        prose = " ".join(re.sub(r"\]\([^)]*\)|-{3,}|[`*|\[\\]", "", self.text.partition("\n")[2]).split())
        at = max(0, prose.casefold().find(word.casefold()))
        return prose[prose.rfind(" ", 0, max(0, at - 6)) + 1 :][:200]


def split(page: str, text: str) -> Iterator[Section]:
    titles = {0: page} | {
        found.start(): found["title"] for found in _HEADING.finditer(text) if found["title"]
    }
    for place, (start, end) in enumerate(pairwise([*titles, len(text)])):
        yield Section(page, place, titles[start].replace("`", ""), text[start:end])


def search(sections: Iterable[Section], words: list[str]) -> list[Section]:
    """Those that hold every word. A word in the title ranks first, and then the whole phrase."""
    wanted = [word.casefold() for word in words]
    found = (each for each in sections if all(word in each.text.casefold() for word in wanted))
    return sorted(
        found,
        key=lambda each: (
            not any(word in each.title.casefold() for word in wanted),
            " ".join(wanted) not in each.text.casefold(),
        ),
    )
