"""The manual's pages. Two are made from the verbs and the content, so that they cannot drift.

`python -m app.manual.pages` writes those two again.
"""

import re
from collections.abc import Iterable, Iterator
from importlib import resources
from pathlib import Path
from typing import Any

from app.console.keys import FIXED, KEYS
from app.language.verb import Topic, every_verb
from app.reports.items import condition_effects, weapon_traits
from content import loader
from rules.library.library import Library, Shelf
from rules.refusal import Refusal
from rules.sheets.items import Armor, Condition, Item, Rune, Spell, Weapon
from rules.sheets.sheet import Sheet

MADE = ("commands", "charts")
_READING_ORDER = (
    *("first-evening", "playing", "screen", "preparing", "review", "sharing", "language", "commands"),
    *("rules", "charts", "content", "shell", "limits", "speed", "changelog", "contributing"),
)
_WRITTEN = {
    file.name.removesuffix(".md")
    for file in resources.files("app.manual").iterdir()
    if file.name.endswith(".md")
}
# Every Markdown file in this folder is a page. One that has no place in the order comes last.
NAMES = (*(name for name in _READING_ORDER if name in _WRITTEN), *sorted(_WRITTEN - set(_READING_ORDER)))
_ORIGINS = {"source": "S", "base": "B", "house": "H"}


def _table(title: str, header: str, rows: Iterable[Iterable[object]]) -> Iterator[str]:
    yield f"\n## {title}\n\n| {header} |\n|{'---|' * (header.count('|') + 1)}"
    for row in rows:
        cells = (re.sub(r"([|*<\[`\\])", r"\\\1", "" if cell is None else str(cell)) for cell in row)
        yield f"| {' | '.join(cells)} |"


def _commands() -> Iterator[str]:
    yield "# Commands and keys\n\n[The language](language.md) explains names, lists and typed dice."
    for topic in Topic:
        yield f"\n## {topic}\n"
        yield from (f"- `{verb.usage}`  \n  {verb.help}" for verb in every_verb(topic))
    rows = [
        *((key.key, key.help, key.action) for key in KEYS),
        *((key, does, "") for key, does in FIXED.items()),
    ]
    yield from _table("Default keys", "Key | Does | Action, for bind", rows)


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(
            f"{key} {_plain(each)}".strip()
            for key, each in value.items()
            if each not in (None, False) or type(each) is int
        )
    return ", ".join(map(_plain, value)) if isinstance(value, list) else "" if value is True else str(value)


def _numbers(library: Library) -> Iterator[str]:
    """Values are those in use. Their meanings and origins are the shipped file's comments."""
    comments, section = {}, ""
    for line in loader.shipped_text("rules.toml").splitlines():
        if heading := re.fullmatch(r"\[rules\.(\w+)\]", line):
            section = heading[1]
        elif found := re.fullmatch(r"(\w+) = .* # ?(.*?) ?\[([SBH])\]", line):
            comments[section, found[1]] = (found[2], found[3])
    for section, values in library.rules.model_dump(mode="json").items():
        if isinstance(values, dict) and section != "aliases":
            meanings = {key: comments.get((section, key), ("", "H")) for key in values}
            rows = (
                (key, _plain(value) + f". {meanings[key][0]}" * bool(meanings[key][0]), meanings[key][1])
                for key, value in values.items()
            )
            yield from _table(f"rules.{section}", "Key | Value | From", rows)
    yield f"\n## Skills\n\n{', '.join(library.rules.every_skill)}."


def _each(library: Library, shelf: Shelf) -> Iterator[Any]:
    for name in library.names(shelf.model, shelf):
        try:
            yield library.get(shelf.model, name)
        except Refusal:
            continue  # A broken entry is reported when the campaign opens.


def _cells(item: Item) -> tuple[object, ...]:
    match item:
        case Weapon():
            return (item.skill, item.damage, item.cost or "?", ", ".join(weapon_traits(item)))
        case Armor():
            extras = item.model_dump(
                mode="json",
                exclude_defaults=True,
                exclude={"name", "origin", "kind", "ballistic", "impact", "cost"},
            )
            return (item.kind, f"{item.ballistic}/{item.impact}", item.cost or "?", _plain(extras))
        case Spell():
            harms = item.kind in ("direct", "indirect")
            effects = (
                harms and item.damage,
                item.element,
                item.area and "area",
                item.mana and "mana",
                item.bonus and f"+{item.bonus}",
                item.condition,
                item.sustained and "sustained",
                item.revives and "revives",
                item.cures and "cures ailments",
            )
            return (
                item.level,
                item.force or "any",
                item.drain,
                ", ".join([item.kind, *map(str, filter(None, effects))]),
            )
        case Sheet():
            return (item.level, ", ".join(item.themes))
        case Rune():
            return (item.series, item.power, item.damage or item.condition)
        case Condition():
            lasts = [f"{item.rounds} rounds"] * bool(item.rounds) + [f"ends: {item.ends}"] * (
                item.ends != "never"
            )
            return (", ".join([*condition_effects(item), *lasts]),)
    return ()


def _charts(library: Library) -> Iterator[str]:
    yield "# Charts\n\nS is from the game's text, B from its base game, and H is a house default."
    yield "Inside the app, this page shows your own content and house rules."
    yield from _numbers(library)
    for title, shelf, header in (
        ("Weapons", Shelf.WEAPON, "Skill | Damage | Cost | Properties"),
        ("Armour", Shelf.ARMOR, "Kind | B/I | Cost | Properties"),
        ("Spells", Shelf.SPELL, "Level | Force | Drain | Effect"),
        ("Espers", Shelf.ESPER, "Level | Themes"),
        ("Runes", Shelf.RUNE, "Series | Power | Effect"),
        ("Conditions", Shelf.CONDITION, "Effect"),
    ):
        rows = ((item.name, *_cells(item), _ORIGINS[item.origin]) for item in _each(library, shelf))
        yield from _table(title, f"Name | {header} | From", rows)


def text(name: str, library: Library) -> str:
    if name in MADE:
        return "\n".join(_commands() if name == "commands" else _charts(library)) + "\n"
    return resources.files("app.manual").joinpath(f"{name}.md").read_text(encoding="utf-8")


if __name__ == "__main__":
    for page in MADE:
        Path(__file__).with_name(f"{page}.md").write_text(text(page, loader.load()[0]), encoding="utf-8")
