import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from app.campaign.faults import FileFault, Stale
from app.campaign.history import History
from app.session.session import Session
from tests.app.campaign.support import FIXTURES
from tests.random_play import PARTY, play_randomly


def test_undo_and_redo_outlast_a_restart(open_table):
    open_table()("add Guard", "hurt Guard 3", "hurt Guard 4", "undo").close()
    table = open_table()
    assert table["Guard"].physical == 3
    assert table("redo")["Guard"].physical == 7
    table("undo", "undo", "hurt Guard 1").refuses("redo", "nothing to redo")
    table("undo", "undo").refuses("undo", "nothing to undo")


@pytest.mark.parametrize("seed", range(6))
def test_every_past_state_reads_back_as_it_was(table, seed):
    states = {0: table.state}
    for line in PARTY:
        table(line)
        states[table.history.head] = table.state
    for _ in play_randomly(table, Random(seed), 450):
        states[table.history.head] = table.state
    table(*["undo"] * 20, *["redo"] * seed).history.commit()
    with closing(History(table.history.file.path)) as reopened:
        assert reopened.state == table.state
        numbers = list(range(reopened.head + 1))
        Random(seed).shuffle(numbers)
        assert all(reopened.state_at(number) == states[number] for number in numbers)


def test_two_writers_never_overwrite_each_other(open_table):
    first = open_table()("add Guard")
    second = open_table()
    first("hurt Guard 3")
    with pytest.raises(Stale):
        second("hurt Guard 4")
    assert second("hurt Guard 4")["Guard"].physical == 7
    with pytest.raises(Stale):
        first("undo")


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
def test_what_cannot_be_saved_is_not_kept(table, open_table, pragma, cause):
    table("add Guard").history.file.query(f"PRAGMA {pragma}")
    table.refuses("add Guard x200", cause)
    assert open_table().state == table.state


def test_a_viewer_follows_a_file_that_a_sync_replaces(table, tmp_path):
    path = table("add Guard").history.file.path
    with closing(History(path)) as viewer:
        shutil.copy(FIXTURES / "format-1.skyrune", tmp_path / "synced")
        (tmp_path / "synced").replace(path)
        assert (viewer.follow(), viewer.state.between_fights, viewer.follow()) == (True, True, False)


def foreign(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("CREATE TABLE theirs (a)")


def altered(start, replacement):
    def alter(path):
        shutil.copy(FIXTURES / "format-1.skyrune", path)
        with path.open("r+b") as stream:
            stream.seek(start)
            stream.write(replacement) if replacement else stream.truncate()

    return alter


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("Dear diary"), "not a Skyrune campaign"),
        (foreign, "not a Skyrune campaign"),
        (altered(60, (3).to_bytes(4)), "newer Skyrune"),
        (altered(20_000, b""), "damaged"),
        (altered(12_288, b"\xff" * 20_000), "damaged"),
    ],
)
def test_a_foreign_newer_or_damaged_file_is_refused_and_untouched(tmp_path, make, cause):
    path = tmp_path / "folder" / "other.skyrune"
    path.parent.mkdir()
    make(path)
    before = path.read_bytes()
    with pytest.raises(FileFault, match=cause):
        Session(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
