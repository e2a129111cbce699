"""Whatever is typed, the only failure is a refusal."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.console.completion import offers
from app.console.preview import preview
from app.language.verb import vocabulary
from app.reports.recap import recap
from app.reports.summary import summary
from rules.refusal import Refusal
from rules.sheets import formula
from tests.random_play import EVERY_LINE, PARTY, play_randomly, random_line
from tests.rules.arena import KIT

ODDITIES = """
    1 2 5 0 -1 99 300 1e9 ² ٣ 9999999999999999999999 7p 3s 2g 1d10 5d x2 x0 10m * ? party foes 1-3
    , ,, : = += -= . " ! # [/b] <b> { } \\ % é ß 漢 Setzer Kael Spark Fire Mogri Cards guard* round air keep
    as pilot edge thrown hits= dice= resist. willpower body= runes= weapons+= spells-= armor= damage= name=
    side= kind= level= until= rounds= each_round= services= services. Spark. heat= locked= magicite= attack=
    passes= like= force= vs= ap=
    dv= for= melee sum 2d6 1d20 d 7+3 2a +2 -2p gil gil= xp= items= items. items.Balm= abilities+=
    physical_max= stun_max= aggravated= added= rest fight Balm Spit Aim Thorn
"""
PIECES = [*vocabulary(), *ODDITIES.split()]


def mangled(line, random):
    words = line.split()
    for _ in range(random.randrange(4)):
        place, piece = (
            random.randrange(len(words) + 1),
            "".join(random.choices(PIECES, k=random.choice((1, 1, 2, 3)))),
        )
        words[place : place + random.randrange(2)] = [piece]
    return " ".join(words)


@pytest.mark.parametrize("seed", range(8))
def test_mangled_commands(open_table, seed):
    random, table = Random(seed), open_table(KIT.read_text(encoding="utf-8"))
    table(*PARTY, "add Guard x3 group", "start air")
    for _ in play_randomly(table, random, 350, EVERY_LINE):
        plausible = [random_line(table, random, EVERY_LINE) for _ in range(3)]
        line = mangled(random.choice([*plausible, "set 4", "new X", "condition 1 y", "roll"]), random)
        before = table.state
        typed = line[: random.randrange(len(line) + 1)]
        assert offers(table.session, typed).start <= len(typed)
        preview(table.session, typed, 60, unfinished=False)
        assert table.state is before
        try:
            table.session.play(line)
        except Refusal as refusal:
            assert str(refusal)
            assert "validation error" not in str(refusal)
            assert table.state is before
        assert not table.history.head or summary(table.history.latest())
    assert recap(table.history)


def test_any_text_as_a_command(table):
    table("add Guard").history.batching = True

    @given(
        st.sampled_from(["", "hurt ", "new ", "set Guard ", "say ", "hurt Guard ", "roll ", "Guard: use "]),
        st.text(max_size=30),
    )
    def check(start, text):
        with suppress(Refusal):
            table.session.play(start + text)
        assert table.json["round"] == 0

    check()


@settings(max_examples=600)
@given(
    st.one_of(
        st.text(max_size=70),
        st.lists(
            st.sampled_from([*"sabwfp0129+-*/() .e_j", "CurHP", "**", "//", "if", "not"]), max_size=14
        ).map("".join),
    )
)
def test_any_text_as_a_formula(text):
    with suppress(Refusal):
        parsed = formula.parse(text)
        assert 0 <= parsed.value(dict.fromkeys(parsed.variables, 5)) <= 9999
