"""What a release has stored opens whole in every later one. The fixtures are never written again."""

import json
import shutil

import pytest

from app import settings
from app.console.keys import Keymap
from app.reports.sentences import sentence
from app.reports.state_json import as_json
from app.session.session import Session
from rules.sheets.sheet import Sheet
from tests.app.campaign.support import FIXTURES, fixture

FIRST_RELEASE = FIXTURES / "first-release"


def recorded(path):
    return json.loads(path.read_text(encoding="utf-8"))


def holds(found, expected):
    """Later releases may add fields, but may not change these."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.fixture
def opened(tmp_path):
    """Opens a fixture, having checked each of its entries and its recorded states."""
    sessions = []

    def open_(name):
        sessions.append(Session(fixture(f"{name}.skyrune", tmp_path)))
        history, expected = sessions[-1].history, recorded(FIXTURES / f"{name}.json")
        assert history.head == expected["head"]
        for entry, _ in history.with_standing():
            assert sentence(entry)
            assert history.state_at(entry.number).fights
        for number, state in expected["states"].items():
            found = json.loads(as_json(history.state_at(int(number)), history.entry(int(number))))
            assert holds(found, state)
        return sessions[-1]

    yield open_
    for session in sessions:
        session.history.close()


def test_a_format_1_campaign_opens_whole(opened):
    session = opened("format-1")
    for line in ("redo", 'fight "Ambush over Vector"', "next round"):
        session.play(line)
    assert session.state.turn.round == 4


def test_a_format_2_campaign_opens_whole(opened):
    session = opened("format-2")
    assert [line.first for line in session.history.abandoned()] == ["hurt guard2 3", "hurt guard1 7"]
    for line in ("redo", "restore 2", "next round"):
        session.play(line)
    assert [who.physical for who in session.state.present.values() if who.name == "Guard 1"] == [7]


def test_the_first_releases_sheets_and_encounters_open_whole(open_table, home):
    shutil.copytree(FIRST_RELEASE / "content", home / "content")
    table, expected = open_table(), recorded(FIRST_RELEASE / "expected.json")
    assert table.session.problems == []
    for name, sheet in expected["sheets"].items():
        assert holds(table.session.library.get(Sheet, name).model_dump(mode="json"), sheet)
    assert holds(table('load "Old Road"').json["combatants"], expected["loaded"])
    assert (
        table("set Barge body=12", "save Barge !").session.library.get(Sheet, "Barge").ratings["body"] == 12
    )


def test_the_first_releases_settings_open_whole(home):
    home.mkdir()
    shutil.copy(FIRST_RELEASE / "settings.toml", home / ".settings.toml")
    loaded = settings.load()
    assert (loaded.theme, loaded.last_campaign) == ("nord", "night.skyrune")
    assert Keymap(loaded.keys).keys["damage"].key == "x"
