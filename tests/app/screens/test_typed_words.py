import pytest

from app.console import typed_words
from app.language.verb import vocabulary
from rules.dice.roll import Result

SENTENCES = """
very well, cure, use, what now, no, now what, not, nod, okay, oh no, open the door, of course, done,
undone, under the bridge, we, we're off, well, wow, up, um, fun, funny, nun, at, as, nag, again, quick,
be quiet, sneak, sword, I'm next, Nice one, No, Don't, DEAD, Just a moment, Kill it, Until then, the end,
2nd wave, 3 guards arrive, zzz ok, xylophone, new, went home, who's next, nobody moves, unless, wake up,
dead, one more, only, él, never mind,
no way out, red, us, vs
""".replace("\n", " ").split(",")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A busy machine must not make a pause of a burst."""
    monkeypatch.setattr(typed_words, "PAUSE", 60)


@pytest.fixture
def skirmish(table):
    table("add Brannoch", "add Guard x2", "add Wyvern hidden", "new Terra side=party magic=4 spells=Cure")
    table("init 1 12 keep", "init 2 9 keep", "init 3 6 keep", "init 4 3 keep", "init 5 1 keep", "start")
    return table("hurt 2 3", "hurt 3 1", "undo")


def standing(table):
    history = table.history
    return (history.state, history.head, history.last, history.abandoned(), table.session.waiting)


@pytest.mark.parametrize("real_dice", [False, True])
async def test_words_that_are_no_command_change_nothing_and_show_no_secret(skirmish, sit, real_dice):
    if real_dice:
        skirmish("dice party real", "next", "next", "next", "next")
    before, seen = standing(skirmish), []
    skirmish.session.listen(lambda _: seen.append(skirmish["Wyvern"].hidden))
    async with sit(skirmish) as gm:
        for sentence in map(str.strip, SENTENCES):
            await gm.type(f":select 4⏎{sentence}⏎⎋")
            assert standing(skirmish) == before, sentence
    assert all(seen)


@pytest.mark.parametrize(
    "line",
    [
        "note the door is open",
        "wait 1m!",
        "next round",
        "Undo",
        "hurt 2 5",
        "terra: cast cure 2",
        "2: attack 1",
    ],
)
async def test_a_command_without_its_colon_runs_as_that_command(skirmish, sit, line):
    head = skirmish.history.head
    async with sit(skirmish) as gm:
        await gm.type(f"{line}⏎")
    if line == "Undo":
        assert skirmish.history.head == head - 1
    else:
        assert (skirmish.history.head, skirmish.history.latest().line) == (head + 1, line)


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("3d7⏎", ["hurt Guard2 7"]),
        ("3 d 7⏎", ["hurt Guard2  7"]),
        ("na1⏎", ["next", "attack 1"]),
        ("nabran⏎", ["next", "attack bran"]),
        ("noprone⏎", ["next", "condition Guard1 prone"]),
        ("nnunw", ["next", "next", "delay"]),
        ("3ocursed⏎", ["condition Guard2 cursed"]),
        ("nab⏎⏎", ["next", "attack b"]),
        ("Nogre body=8⏎", ["new ogre body=8"]),
        ("n:note hi⏎", ["next", "note hi"]),
    ],
)
async def test_keys_work_at_full_speed(skirmish, sit, keys, lines):
    head = skirmish.history.head
    async with sit(skirmish) as gm:
        await gm.type(keys)
    assert [skirmish.history.entry(each + 1).line for each in range(head, skirmish.history.head)] == lines


async def test_a_pause_parts_a_key_from_the_next(skirmish, sit, monkeypatch):
    monkeypatch.setattr(typed_words, "PAUSE", 0)
    async with sit(skirmish) as gm:
        await gm.type("nocursed⏎")
    assert skirmish.conditions("Guard 1") == ["cursed"]


async def test_a_refusal_is_not_hidden_by_the_letters_after_it(skirmish, sit):
    async with sit(skirmish) as gm:
        await gm.type("ccure")
        assert ("Brannoch has no spells" in gm.screen, ": cure" in gm.screen) == (True, True)


async def test_words_at_a_roll_spend_no_edge_and_roll_nothing(skirmish, sit):
    async with sit(skirmish("dice party real")) as gm:
        await gm.type("a2⏎")
        before = standing(skirmish)
        for sentence in ("really", "error", "every one", "what", "go on"):
            await gm.type(f"{sentence}⏎⎋")
            assert standing(skirmish) == before, sentence
        await gm.type("note he hesitates⏎")
        assert ("Brannoch, 8 dice" in gm.screen, skirmish.history.latest().line) == (
            True,
            "note he hesitates",
        )


async def test_an_answer_from_elsewhere_is_never_taken_back(skirmish, sit):
    session = skirmish("dice party real").session
    async with sit(skirmish) as gm:
        await gm.type("a2⏎e")
        session.answer(session.questions[0], Result(hits=0))
        await gm.type("very⎋")
    assert skirmish.roll("hits").result == 0


@pytest.mark.parametrize(
    ("played", "key"), [(["reveal 4", "hide 4"], "u"), (["reveal 4", "undo"], "U"), ([], "v")]
)
async def test_no_bare_key_reveals_anyone(skirmish, sit, played, key):
    async with sit(skirmish(*played)) as gm:
        await gm.type(f"4{key}")
        assert skirmish["Wyvern"].hidden
        await gm.type("⏎")
        assert not skirmish["Wyvern"].hidden


async def test_no_bare_key_shows_a_prepared_fight(table, sit):
    async with sit(table("fight Ambush", "add Guard x2", "start", "undo")) as gm:
        await gm.type("U")
        assert ("show the players the fight Ambush" in gm.screen, table.state.turn.round) == (True, 0)


async def test_setting_undone_play_aside_is_said_and_outlasts_the_next_key(skirmish, sit):
    async with sit(skirmish) as gm:
        await gm.type("unn")
        assert "2 undone entries are set aside; :restore" in gm.screen


def test_every_verb_typed_without_its_colon_in_a_real_terminal(skirmish):
    terminal = pytest.importorskip("tests.terminal")
    skirmish.history.commit()
    before = standing(skirmish)
    with terminal.Terminal([*terminal.SKYRUNE, skirmish.history.file.path]) as app:
        app.wait_for("Round 1")
        # ctrl+c cancels as Esc does, and cannot be read as the start of a chord.
        app.send("".join(f"{verb}\x03{verb} it\x03" for verb in vocabulary() if len(verb) > 1))
        app.send("note all typed\r")
        app.wait_for("Note: all typed")
    skirmish.history.follow()
    assert skirmish.history.head == before[1] + 1
    assert skirmish.history.state_at(before[1]) == before[0]
    assert skirmish.history.latest().line == "note all typed"
    assert len(skirmish.history.abandoned()) == 1


@pytest.mark.parametrize(
    "sentence", ["Hurry up now", "Look out", "Fire at will", "Rest easy", "Everyone ducks", "Very well"]
)
async def test_a_sentence_whose_capital_opens_another_screen_changes_nothing(skirmish, sit, sentence):
    before = standing(skirmish)
    async with sit(skirmish) as gm:
        await gm.type(f"{sentence}⏎")
    assert standing(skirmish) == before


@pytest.mark.parametrize(("keys", "quits"), [("q", True), ("qq", True), ("quiet", False)])
async def test_q_quits_unless_it_begins_a_word(skirmish, sit, monkeypatch, keys, quits):
    async with sit(skirmish) as gm:
        timers, left = [], []
        monkeypatch.setattr(gm.app, "set_timer", lambda _, callback: timers.append(callback))
        monkeypatch.setattr(gm.app.fight, "_grant", left.append)
        for each in keys:
            gm.app.fight.press(each, each)
        monkeypatch.delattr(gm.app, "set_timer")
        timers[0]()
    assert bool(left) == quits
