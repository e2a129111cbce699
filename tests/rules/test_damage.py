"""Tracks, wounds, dying, health levels and traps."""

import pytest

from tests.rules.staging import line_up, rounds, tracks


def test_tracks_are_sixteen_and_the_attribute(table):
    ada = table("new Ada body=5 willpower=2")["Ada"]
    assert (ada.physical_max, ada.stun_max) == (21, 18)


@pytest.mark.parametrize(
    ("tolerance", "physical", "stun", "penalty"),
    [("normal", 7, 4, 1), ("normal", 4, 4, 0), ("normal", 10, 5, 3), ("low", 8, 4, 3), ("high", 11, 5, 1)],
)
def test_wounds_are_counted_by_track(table, tolerance, physical, stun, penalty):
    table(f"new Ada pain_tolerance={tolerance} ; hurt Ada {physical}p ; hurt Ada {stun}s")
    assert table["Ada"].wound_penalty == penalty


def test_wounds_spare_resistance_and_drain(table):
    table(
        "new Ada magic=4 sorcery=4 spells=Fire ; new Bo ; hurt Ada,Bo 10p ; Ada: cast Fire Bo hits=1 defend=0"
    )
    assert [table.pool(name) for name in ("hits", "defend", "resist", "drain")] == [6, 1, 3, 6]


@pytest.mark.parametrize(
    ("damage", "marked", "status"),
    [
        ("18p", (18, 0), "up"),
        ("19p", (19, 0), "down"),
        ("19s", (0, 19), "down"),
        ("23s", (4, 19), "down"),
        ("20p", (20, 0), "dying"),
        ("22p", (22, 0), "dying"),
        ("23p", (23, 0), "dead"),
    ],
)
def test_down_dying_and_dead(table, damage, marked, status):
    line_up(table("new Ada ; hurt Ada " + damage), Ada=12, Bo=3)
    assert (tracks(table, "Ada"), table["Ada"].status) == (marked, status)
    assert table.actor == ("Ada" if status == "up" else "Bo")


def test_the_dying_lose_a_box_every_body_rounds_until_stabilised(table):
    line_up(table, Ada=12, Bo=3)("hurt Bo 20p")
    assert [rounds(table, 1)["Bo"].physical for _ in range(4)] == [20, 20, 21, 21]
    assert rounds(table("stabilise foes"), 7)["Bo"].physical == 21
    assert rounds(table("hurt Bo 1p"), 3)["Bo"].status == "dead"


def test_the_dead_are_revived_and_not_healed(table):
    table("new Ada ; new Bo ; hurt Ada 50s").refuses("heal Ada 5p", "dead")
    assert tracks(table("revive foes"), "Ada") == (18, 18)
    table.refuses("revive foes", "already up")


def test_seven_health_levels(table):
    table("new Ada system=dreadnought")
    assert [table("hurt Ada 1b")["Ada"].wound_penalty for _ in range(6)] == [0, 1, 1, 2, 2, 5]
    assert table["Ada"].is_up
    assert table("hurt Ada 1l")["Ada"].status == "down"


def test_a_full_health_track_turns_lethal_and_then_kills(table):
    table("new Ada system=dreadnought ; hurt Ada 9b")
    assert (tracks(table, "Ada"), table["Ada"].status) == ((2, 5), "down")
    assert table("hurt Ada 1l")["Ada"].status == "dead"
    assert table("undo ; hurt Ada 5b")["Ada"].status == "down"
    assert table("hurt Ada 1b")["Ada"].status == "dead"


def test_a_level_is_three_boxes(table):
    table("new Ada system=dreadnought ; new Bo ; hurt Ada 4p ; hurt Ada 3s ; hurt Bo 2l ; hurt Bo 1b")
    assert (tracks(table, "Ada"), tracks(table, "Bo")) == ((2, 1), (6, 3))


def test_each_target_resists_a_trap(table):
    table("new Ada armor=1/5 ; new Bo vulnerable=water ; hurt Ada,Bo 9p resisted ap=-1 resist=2,0")
    assert [roll.pool for roll in table.rolls("resist")] == [7, 3]
    assert (table["Ada"].physical, table["Bo"].physical) == (7, 9)
    table("hurt Ada,Bo 4p resisted element=water resist=0,0")
    assert (table.pool("resist"), table["Ada"].physical, table["Bo"].physical) == (4, 11, 15)
