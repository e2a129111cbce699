import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from app.campaign import backups
from app.campaign.faults import Damaged
from app.campaign.history import History
from app.session.session import Session
from app.shell.main import main
from tests.app.campaign.support import everything, fixture, zero
from tests.terminal import SKYRUNE, Terminal

MISHAPS = {
    "is missing": lambda path: path.unlink(),
    "is empty": lambda path: path.write_bytes(b""),
    "is damaged": lambda path: zero(path, 1),
}


def test_ending_a_fight_makes_a_backup_that_opens(table, capsys):
    path = table("add Guard", "start", "hurt Guard 3", "end").history.file.path
    table.close()
    assert main(["backups", str(path)]) == 0
    (backup,) = capsys.readouterr().out.splitlines()
    assert everything(backups.newest(path)) == everything(path)
    assert backup == str(backups.newest(path))


def test_backups_are_bounded_and_never_repeated(table, monkeypatch):
    path = table.history.file.path
    for number in range(backups.KEPT + 3):
        assert table(f"note {number}").history.back_up() == table.history.back_up() == backups.newest(path)
    assert [everything(each)[0] for each in backups.listed(path)] == list(range(backups.KEPT + 3, 3, -1))
    monkeypatch.setattr(backups, "KEPT_BYTES", 1000)
    table("note more").history.back_up()
    assert len(backups.listed(path)) == 2


def test_all_backups_together_are_bounded(open_table, monkeypatch):
    old, newer = (open_table(name=name)("add Guard").history.back_up() for name in ("old", "newer"))
    os.utime(old, (1, 1))
    monkeypatch.setattr(backups, "ALL_BYTES", 2 * old.stat().st_size)
    newest = open_table()("add Guard").history.back_up()
    assert [each.exists() for each in (old, newer, newest)] == [False, True, True]


def test_campaigns_of_one_name_keep_their_backups_apart(tmp_path):
    assert backups.folder(tmp_path / "a" / "night") != backups.folder(tmp_path / "b" / "night")


@pytest.mark.parametrize("trouble", MISHAPS)
def test_a_file_lost_while_open_is_recovered_with_all_its_play(table, trouble):
    path = table("add Guard", "hurt Guard 3", "undo", "hurt Guard 4").history.file.path
    before = everything(path)
    table.refuses("restore backup", "nothing is wrong")
    MISHAPS[trouble](path)
    table.refuses("hurt Guard 1", f"{trouble}; :restore backup puts back the backup")
    assert table.history.entry(1).line == "add Guard"
    table("restore backup")
    assert everything(path) == before
    assert table("hurt Guard 1")["Guard"].physical == 5


@pytest.mark.parametrize("trouble", MISHAPS)
def test_the_shell_offers_the_newest_backup(table, capsys, trouble):
    path = table("add Guard").history.file.path
    backup = table.history.back_up()
    table.close()
    MISHAPS[trouble](path)
    assert main(["show", str(path)]) == 1
    said = capsys.readouterr().err
    assert all(words in said for words in (trouble, "skyrune restore", str(backup)))
    assert main(["restore", str(path)]) == 0
    assert everything(path) == everything(backup)
    assert len(list(path.parent.glob("*.replaced-1"))) == (trouble == "is damaged")


def test_a_file_overwritten_with_something_else_while_open_is_recovered(table):
    table("add Guard").history.file.path.write_text("Dear diary")
    table.refuses("hurt Guard 1", "was overwritten; :restore backup")
    assert table("restore backup", "hurt Guard 1")["Guard"].physical == 1


def test_an_emptied_campaign_is_not_started_afresh(table):
    path = table("add Guard").history.file.path
    table.history.back_up()
    path.write_bytes(b"")
    with pytest.raises(Damaged, match="is empty"):
        Session(path)
    assert path.read_bytes() == b""


def test_leaving_the_app_makes_a_backup_and_opening_offers_it(tmp_path):
    path = tmp_path / "night.skyrune"
    with Terminal([*SKYRUNE, path]) as terminal:
        terminal.wait_for("Initiative")
        terminal.send(":add Behemoth\r:quit\r")
        assert terminal.wait_for_exit() == 0
    path.unlink()
    with Terminal([*SKYRUNE, path]) as terminal:
        terminal.wait_for("is missing. Put back its backup")
        terminal.send("y\r")
        terminal.wait_for("Behemoth")


def test_closing_the_terminal_makes_a_backup(tmp_path):
    path = tmp_path / "night.skyrune"
    with Terminal([*SKYRUNE, path]) as terminal:
        terminal.wait_for("Initiative")
        terminal.send(":say Good night\r")
        terminal.wait_for("“Good night”")
        terminal.process.send_signal(signal.SIGHUP)
        assert terminal.wait_for_exit() == -signal.SIGHUP
    assert everything(backups.newest(path)) == everything(path)


_CRASH = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript('''PRAGMA cache_size = 1; BEGIN; UPDATE campaign SET head = 0;
    UPDATE entries SET body = zeroblob(9000); UPDATE versions SET body = zeroblob(9000);''')
os._exit(0)
"""


def crash_in_a_commit(path):
    subprocess.run([sys.executable, "-c", _CRASH, path], check=True)
    assert backups.journal_of(path).stat().st_size


@pytest.mark.parametrize("later", [0, 1, 30])
@pytest.mark.parametrize("by_hand", [False, True])
def test_an_earlier_copy_is_safe_beside_a_leftover_journal(table, tmp_path, later, by_hand):
    path = table("add Guard x9").history.file.path
    copy = shutil.copy(path, tmp_path / "copy") if by_hand else table.history.back_up()
    before = everything(path)
    table(*["add Bomb"] * later).close()
    crash_in_a_commit(path)
    shutil.copyfile(copy, path)
    assert everything(path) == before
    with closing(History(path)) as history:
        history.file.check_whole()


@pytest.mark.parametrize("name", ["format-1.skyrune", None])
def test_a_files_own_journal_is_rolled_back(table, tmp_path, name):
    path = fixture(name, tmp_path) if name else table("add Guard x9").history.file.path
    table.close()
    before = everything(path)
    crash_in_a_commit(path)
    assert everything(path) == before


def test_commits_wait_for_the_disk(table):
    query = table.history.file.query
    assert (query("PRAGMA synchronous"), query("PRAGMA fullfsync")) == ([(3,)], [(1,)])
