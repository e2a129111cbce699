import os
import shutil
from contextlib import closing, suppress
from random import Random

import pytest

from app.campaign import database
from app.campaign.faults import Damaged, Stale
from app.campaign.history import History
from rules.refusal import Refusal
from tests.app.campaign.support import FIXTURES, typed


def path_of(table):
    return table.history.file.path


def in_place(source, target):
    shutil.copyfile(source, target)


def in_place_keeping_the_time(source, target):
    was = target.stat()
    shutil.copyfile(source, target)
    os.utime(target, ns=(was.st_atime_ns, was.st_mtime_ns))


def by_renaming(source, target):
    shutil.copyfile(source, target.with_suffix(".new")).replace(target)


@pytest.fixture
def two_copies(open_table, tmp_path):
    open_table()("add Guard").close()
    shutil.copy(tmp_path / "campaign.skyrune", tmp_path / "laptop.skyrune")
    return lambda: (open_table(), open_table(name="laptop"))


@pytest.mark.parametrize("copy", [in_place, in_place_keeping_the_time, by_renaming])
def test_a_copy_with_as_many_commits_is_noticed_and_both_sides_are_kept(two_copies, copy):
    here, there = two_copies()
    here("hurt Guard 3")
    there("hurt Guard 5")
    copy(path_of(there), path_of(here))
    with pytest.raises(Stale, match="lacked 1 entry, now set aside"):
        here("hurt Guard 1")
    assert here("hurt Guard 1")["Guard"].physical == 6
    assert here("restore")["Guard"].physical == 3
    assert here.history.file.query("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("whole", [database.CHECKED_WHOLE_BYTES, 0])
def test_play_from_before_this_sitting_is_kept_too(two_copies, open_table, monkeypatch, whole):
    monkeypatch.setattr(database, "CHECKED_WHOLE_BYTES", whole)
    open_table()("hurt Guard 3", "hurt Guard 1", "undo", "hurt Guard 4").close()
    here, there = two_copies()
    here("note tonight").history.back_up()
    in_place(path_of(there("add Bomb")), path_of(here))
    assert here.history.follow()
    assert [line.last for line in here.history.abandoned()] == ["note tonight", "hurt Guard 1"]
    assert here("restore")["Guard"].physical == 7


def test_a_copy_that_arrives_during_a_batch_is_not_written_into(two_copies):
    here, there = two_copies()
    here("hurt Guard 3").history.batching = True
    here("hurt Guard 3")
    in_place(path_of(there("add Bomb x40")), path_of(here))
    with pytest.raises(Stale):
        here.history.commit()
    assert (len(here.state.present), here("restore")["Guard"].physical) == (41, 3)


def test_a_copy_that_is_seen_half_written_is_taken_up_when_whole(two_copies):
    here, there = two_copies()
    here("hurt Guard 3")
    path_of(here).write_bytes(path_of(there).read_bytes()[:9000])
    with pytest.raises(Damaged):
        here.history.follow()
    in_place(path_of(there("add Bomb")), path_of(here))
    assert here.history.follow()
    assert here("restore")["Guard"].physical == 3


def test_another_campaign_in_its_place_keeps_the_play_under_its_own_rules(open_table):
    here = open_table("[rules.damage]\nphysical_track = 5")("add Guard", "hurt Guard 3")
    state = here.state
    in_place(FIXTURES / "format-1.skyrune", path_of(here))
    assert here.history.follow()
    assert here("restore").state == state


def test_a_touched_file_or_the_same_copy_changes_nothing(table, tmp_path):
    shutil.copy(path_of(table("add Guard")), tmp_path / "same")
    by_renaming(tmp_path / "same", path_of(table))
    os.utime(path_of(table), (1, 1))
    assert (table("hurt Guard 2")["Guard"].physical, table.history.abandoned()) == (2, [])


def test_a_viewer_notices_a_copy_with_as_many_commits(two_copies):
    here, there = two_copies()
    with closing(History(path_of(here("hurt Guard 3")))) as viewer:
        in_place_keeping_the_time(path_of(there("hurt Guard 5")), path_of(here))
        assert (viewer.follow(), viewer.state, viewer.follow()) == (True, there.state, False)


@pytest.mark.parametrize("seed", range(3))
def test_copies_passed_to_and_fro_lose_no_note(two_copies, seed):
    random, sides, written = Random(seed), two_copies(), set()
    for number in range(120):
        one, other = random.sample(sides, 2)
        line = random.choice([f"note {number}"] * 4 + ["undo", "undo", "restore", "restore 2", "copy"])
        if line == "copy":
            in_place(path_of(other), path_of(one))
            one.history.follow()
        else:
            with suppress(Refusal):
                one(line)
                written.add(line)
    in_place(path_of(sides[1]), path_of(sides[0]))
    history = sides[0].history
    history.follow()
    kept = typed(history)
    kept += [entry.line for line in history.abandoned() for entry in history.abandoned_entries(line.number)]
    assert sorted(kept) == sorted(["add Guard", *(line for line in written if line.startswith("note"))])
