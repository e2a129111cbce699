import pytest

from app.session.waiting import TooLate
from rules.dice.roll import Result
from rules.refusal import Refusal


def ambush(table):
    table("add Brannoch", "add Guard x2", "init 2 20 keep", "init 1 9 keep", "init 3 6 keep", "start")
    table("dice party real").session.play("attack 1 dice=+12", ask=True)
    return table.session


def answer_all(session, hits=0):
    while session.questions:
        session.answer(session.questions[0], Result(hits=hits))


def test_nothing_is_stored_until_every_answer_is_in(table):
    session = ambush(table)
    head, (question,) = table.history.head, session.questions
    assert (question.owner, question.key.name) == ("Brannoch", "defend")
    session.answer(question, Result(hits=0))
    assert (session.questions[0].key.name, table.history.head) == ("resist", head)
    session.answer(session.questions[0], None)
    assert (session.waiting, table.history.head) == (None, head + 1)
    assert [roll.typed for roll in table.history.latest().rolls] == [False, True, False]


def test_commands_between_answers_leave_the_foes_dice_alone(open_table):
    plain, interrupted = open_table(name="plain"), open_table(name="interrupted")
    answer_all(ambush(plain))
    session = ambush(interrupted)
    interrupted("note he looks nervous", "hurt 3 2")
    answer_all(session)
    assert interrupted.history.latest().rolls == plain.history.latest().rolls


def test_the_first_answer_stands_and_a_late_one_never_fits_a_later_roll(table):
    session = ambush(table)
    first = session.questions[0]
    session.answer(first, Result(hits=1))
    with pytest.raises(TooLate):
        session.answer(first, Result(hits=2))
    answer_all(session)
    assert table.roll("defend").result == 1
    table("undo").session.play("attack 1 dice=+12", ask=True)
    with pytest.raises(TooLate):
        session.answer(first, Result(hits=2))


def test_a_refused_answer_leaves_the_roll_open(table):
    session = ambush(table)
    question = session.questions[0]
    with pytest.raises(Refusal, match="more than"):
        session.answer(question, Result(hits=50))
    assert session.questions == (question,)


def test_edge_grows_the_open_roll_once_and_is_not_spent_if_cancelled(table):
    session = ambush(table)
    question, edge = session.questions[0], table["Brannoch"].edge
    session.spend_edge(question)
    assert session.questions[0].pool.size == question.pool.size + edge
    with pytest.raises(Refusal, match="cannot spend Edge"):
        session.spend_edge(question)
    session.cancel()
    assert (session.questions, table["Brannoch"].edge) == ((), edge)


@pytest.mark.parametrize("line", ["next", "undo", "rewind 2", "end", "brannoch: roll 5"])
def test_what_would_change_the_waiting_commands_meaning_is_refused(table, line):
    session = ambush(table)
    before = (session.questions, table.state)
    with pytest.raises(Refusal, match="still waits for Brannoch"):
        session.play(line, ask=True)
    assert (session.questions, table.state) == before


def test_listeners_hear_of_every_change_and_of_a_command_that_fell_through(table):
    session, heard = ambush(table), []
    stop = session.listen(heard.append)
    session.answer(session.questions[0], Result(hits=0))
    table("flee 1")
    assert (heard[0], heard[1].entry.line, session.waiting) == (None, "flee 1", None)
    assert "is cancelled" in heard[2].remark
    stop()
    table("undo")
    assert len(heard) == 3
