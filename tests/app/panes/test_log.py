import pytest

from app.drawing.text import Ink


@pytest.fixture
def duel(table):
    return table("add Wren", "add Guard", "init Wren 20 keep", "start")


def test_actor_means_target_and_result_each_have_their_colour(duel, look):
    blow = look(duel("attack Guard hits=3 defend=0 resist=0")).lines("log")[-1]
    inks = dict(blow.spans)
    harm = f"{duel['Guard'].physical}P"
    assert [inks[each] for each in ("Wren", "Longbow", "Guard", harm)] == [
        Ink.PARTY,
        Ink.COOL,
        Ink.FOES,
        Ink.HOT,
    ]
    assert "DV" not in blow.plain


def test_a_divider_parts_what_ended_one_round_from_the_next(duel, look):
    *_, burn, divider = look(duel("condition Guard scorched each_round=2p", "next round")).lines("log")
    assert "Guard takes 2P" in burn.plain
    assert divider.plain.split()[:3] == ["──", "Round", "2"]
    assert burn.subject == divider.subject == duel.history.head


def test_a_death_a_fall_and_a_glitch_differ_in_sign_as_well_as_colour(duel, look):
    seen = look(duel("attack Guard hits=1g defend=3", "hurt Guard 20", "hurt Guard 20"))
    assert [line.plain.split()[1] for line in seen.lines("log")[-3:]] == ["~", "↓", "†"]
    assert (seen.ink("log", "glitches"), seen.ink("log", "dies")) == (Ink.GLITCH, Ink.ALARM)


def test_a_retracted_death_is_struck_out_and_loses_its_sign(duel, look):
    duel("hurt Guard 40")
    row = look(duel(f"retract {duel.history.head}")).row("log", "(retracted)")
    assert (row.spans[-1][1], "†" in row.plain) == (Ink.STRUCK, False)
