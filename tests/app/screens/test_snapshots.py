"""One picture of each screen, as text. `SNAPSHOTS=write pytest` stores them afresh.

They are drawn from this file's own content, keys and pages, and leave out the footer of keys.
"""

import os
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.drawing.text import line
from app.manual import pages
from app.screens import help, welcome
from app.screens.reader import Reader
from content import loader

CONTENT = """
[[weapon]]
name = "Boathook"
skill = "polearms"
damage = "5p"
reach = 2
cost = 40

[[item]]
name = "Grog"
cost = 900
heal = "2s"

[[character]]
name = "Bosun"
side = "party"
notes = "Loud."
gil = 120
attributes = { body = 5, agility = 4 }
skills = { polearms = 3, dodge = 2 }
weapons = ["Boathook"]

[[character]]
name = "Cook"
side = "party"

[[character]]
name = "Gull"
attack = 6
damage = "2p"
"""
BOOK = {
    "sailing": "# Sailing\n\nUse `tack`, and see [rigging](rigging.md).\n\n"
    "## Winds\n\n| Wind | Does |\n|---|---|\n| North | Chills |\n\n- Reef early.",
    "rigging": "# Rigging",
}


def check(name, gm):
    picture = "".join(f"{row.rstrip()}\n" for row in gm.screen.splitlines()[:-1])
    file = Path(__file__).with_name("snapshots") / f"{name}.txt"
    if os.environ.get("SNAPSHOTS") == "write":
        file.write_text(picture, encoding="utf-8")
    assert picture == file.read_text(encoding="utf-8")


@pytest.fixture
def ship(open_table, monkeypatch, tmp_path):
    content = loader.Content([], loader._shipped().rules)
    loader._take(content, "ship.toml", tomllib.loads(CONTENT), trusted=True)
    monkeypatch.setattr(loader, "_shipped", lambda: content)
    monkeypatch.setattr(pages, "NAMES", tuple(BOOK))
    monkeypatch.setattr(pages, "text", lambda name, _: BOOK[name])
    return open_table(name="voyage")("add Bosun", "add Gull x2", "hurt Bosun 4", "fight Harbour", "add Cook")


@pytest.mark.parametrize("command", ["library", "edit Bosun", "fights", "manual", "party"])
async def test_a_screen(ship, sit, command):
    async with sit(ship, (80, 24)) as gm:
        await gm.type(f":{command}⏎")
        check(command.split()[0], gm)


async def test_help(table, sit, monkeypatch):
    monkeypatch.setattr(help, "FIXED", {"Esc": "Back"})
    keys = {
        action: SimpleNamespace(
            action=action, key=key, help=f"Deed {key}", group="Early" if key < "e" else "Late"
        )
        for action, key in zip(help._FIRST_TEN, "abcdefghij", strict=True)
    }
    async with sit(table, (80, 24)) as gm:
        gm.app.push_screen(help.HelpScreen(SimpleNamespace(keys=keys), {}))
        await gm.settle()
        check("help", gm)


async def test_reader(table, sit):
    async with sit(table, (40, 8)) as gm:
        gm.app.push_screen(Reader("[/b]", lambda *_: [line(f"Line [/b] {n}") for n in range(3)]))
        await gm.settle()
        check("reader", gm)


async def test_welcome(sit, monkeypatch):
    monkeypatch.setattr(welcome, "__version__", "0.0")
    monkeypatch.setattr(
        welcome, "recent_campaigns", lambda _: [welcome.Recent(1e9 + 36000, Path("Voyage.skyrune"))]
    )
    async with sit(welcome.WelcomeApp(), (80, 24)) as gm:
        check("welcome", gm)
