from contextlib import closing, suppress
from random import Random

import pytest

from app.campaign import figures
from app.campaign.history import History
from app.session.session import Session
from rules.refusal import Refusal
from tests.app.campaign.support import everything, fixture, typed


def test_play_that_was_undone_and_played_over_comes_back_after_a_restart(open_table):
    open_table()("add Guard", "hurt Guard 7p", "hurt Guard 2s", "undo", "undo", "hurt Guard 1p").close()
    table = open_table()
    (line,) = table.history.abandoned()
    assert line[:5] == (1, 1, 2, "hurt Guard 7p", "hurt Guard 2s")
    assert (table("restore")["Guard"].physical, table["Guard"].stun) == (7, 2)
    assert table("undo")["Guard"].stun == 0
    assert table("restore")["Guard"].physical == 1
    assert (table("restore")["Guard"].stun, table("redo")["Guard"].stun) == (0, 2)


def test_restore_names_what_it_cannot_find(table):
    table("add Guard", "undo").refuses("restore", "no play has been set aside")
    table("add Bomb").refuses("restore 2", "there is no line 2")


def test_a_line_that_left_an_abandoned_line_comes_back_with_it(table):
    table("note a", "note b", "note c", "undo", "note d", "undo", "undo", "note e")
    assert [line.last for line in table.history.abandoned()] == ["note d", "note c"]
    table("restore 2")
    assert typed(table.history) == ["note a", "note b", "note c"]
    assert [line.last for line in table.history.abandoned()] == ["note e", "note d"]


def assert_tallied(history):
    history.file.need_figures()
    entries = map(history.entry, range(1, history.last + 1))
    expected = sorted(tally for entry in entries for tally in figures.tallies(entry))
    assert history.file.query("SELECT * FROM tallies ORDER BY entry, who") == expected


def wander(table, random, steps, seen):
    """Play, undo and restore at random, noting the state that each line of commands leads to."""
    for _ in range(steps):
        new = random.choice(["add Guard", "hurt 1 1", "remove 2", "set 1 body+=1", f"note {len(seen)}"])
        with suppress(Refusal):
            table(random.choice([new, new, new, "undo", "undo", "redo", f"restore {random.randint(1, 4)}"]))
        played = tuple(typed(table.history)[: table.history.head])
        assert seen.setdefault(played, table.state) == table.state


@pytest.mark.parametrize("seed", range(4))
def test_every_line_ever_played_can_be_reached_as_it_was(table, seed):
    seen, history = {}, table.history
    history.batching = True
    wander(table, Random(seed), 200, seen)
    reached = set()
    for _ in range(len(history.abandoned()) + 1):
        history.commit()
        with closing(History(history.file.path)) as reopened:
            assert reopened.state == table.state
        assert_tallied(history)
        line = tuple(typed(history))
        for number in range(len(line) + 1):
            assert history.state_at(number) == seen[line[:number]]
            reached.add(line[:number])
        history.restore(len(history.abandoned()))
    assert reached == seen.keys()


@pytest.mark.parametrize("seed", range(6))
def test_keys_that_are_taken_back_leave_no_trace(table, seed):
    random, history = Random(seed), table.history
    wander(table, random, 40, {})
    before, bookmark = everything(history.file.path), history.bookmark()
    for _ in range(12):
        with suppress(Refusal):
            table(random.choice(["undo", "undo", "redo", "add Bomb", "hurt 1 2"]))
    history.take_back(bookmark)
    assert everything(history.file.path) == before
    assert (history.head, history.state, history.last) == (*before[:2], len(before[2]))


def test_a_format_1_campaign_is_upgraded_only_by_its_first_change(tmp_path):
    path = fixture("format-1.skyrune", tmp_path)
    released, before = path.read_bytes(), everything(path)
    with closing(History(path)) as viewer:
        assert_tallied(viewer)
    session = Session(path)
    with closing(session.history) as history:
        assert_tallied(history)
        assert (history.abandoned(), path.read_bytes()) == ([], released)
        session.play("note over the undone entry")
        assert history.file.format == 2
        session.play("restore")
        assert_tallied(history)
    assert everything(path)[2:4] == before[2:4]
