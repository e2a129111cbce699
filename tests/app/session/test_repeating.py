import pytest

from app.language.outcomes import Repeat
from rules.dice.roll import Result


@pytest.fixture
def session(table):
    return table("add Brannoch", "add Guard x2", "init 2 20 keep", "init 3 9 keep", "start").session


def test_a_repeated_line_is_one_entry_each_time(session):
    head = session.history.head
    session.repeating = Repeat("next", lambda state: state.turn.round < 3)
    session.carry_on()
    assert (session.history.head - head, session.repeating) == (6, None)


def test_it_waits_for_real_dice_and_cancelling_keeps_what_was_played(session):
    session.play("dice party real")
    session.repeating = Repeat("next", lambda state: state.turn.round < 9)
    session.carry_on()
    session.answer(session.questions[0], Result(hits=1))
    session.carry_on()
    session.cancel()
    assert (session.state.turn.round, session.waiting, session.repeating) == (2, None, None)
