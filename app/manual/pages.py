"""The manual's pages. Two are made from the verbs and the content, so that they cannot drift.

`python -m app.manual.pages` writes those two again.
"""

from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from app.console.keys import FIXED, KEYS
from app.language.verb import Topic, every_verb
from app.manual import charts
from app.manual.charts import table
from content import loader
from rules.library.library import Library

MADE = ("commands", "charts")
_READING_ORDER = (
    *("first-evening", "playing", "screen", "automatic", "preparing", "adventure", "review", "sharing"),
    *("language", "commands", "rules", "charts", "content", "shell", "limits", "speed"),
    *("changelog", "contributing"),
)
_WRITTEN = {
    file.name.removesuffix(".md")
    for file in resources.files("app.manual").iterdir()
    if file.name.endswith(".md")
}
# Every Markdown file in this folder is a page. One that has no place in the order comes last.
NAMES = (*(name for name in _READING_ORDER if name in _WRITTEN), *sorted(_WRITTEN - set(_READING_ORDER)))


def _commands() -> Iterator[str]:
    yield "# Commands and keys\n\n[The language](language.md) explains names, lists and typed dice."
    for topic in Topic:
        yield f"\n## {topic}\n"
        yield from (f"- `{verb.usage}`  \n  {verb.help}" for verb in every_verb(topic))
    rows = [
        *((key.key, key.help, key.action) for key in KEYS),
        *((key, does, "") for key, does in FIXED.items()),
    ]
    yield from table("Default keys", "Key | Does | Action, for bind", rows)


def text(name: str, library: Library) -> str:
    if name in MADE:
        return "\n".join(_commands() if name == "commands" else charts.lines(library)) + "\n"
    return resources.files("app.manual").joinpath(f"{name}.md").read_text(encoding="utf-8")


if __name__ == "__main__":
    for page in MADE:
        Path(__file__).with_name(f"{page}.md").write_text(text(page, loader.load()[0]), encoding="utf-8")
