"""Grace, heat, ignition, cooling and running dry."""

import pytest

from rules.runes.warnings import risks
from tests.rules.staging import line_up, rounds, tracks
from tests.rules.test_runes import AT_ONCE, rune


@pytest.fixture
def lit(table):
    table("new Ada system=dreadnought willpower=6 energy=60 runes=Spark:2,Ward:2")
    return line_up(table, Ada=20, Bo=9)(f"key Spark {AT_ONCE}")


@pytest.mark.parametrize(("level", "grace"), [(4, 10), (12, 12)])
def test_heat_begins_after_the_grace_period(lit, level, grace):
    assert tracks(rounds(lit(f"set Ada level={level}"), grace), "Ada") == (0, 0)
    assert [(risk.danger, risk.rounds) for risk in risks(lit.state)] == [("overheats", 1)]
    assert (tracks(rounds(lit, 1), "Ada"), rune(lit).phase) == ((0, 1), "overheating")


def test_it_ignites_at_unaltered_stamina_and_only_heat_turns_lethal(lit):
    rounds(lit("condition Ada hardy stamina=+3 ; hurt Ada 1b"), 12)
    assert (tracks(lit, "Ada"), lit["Ada"].pain) == ((0, 3), 2)
    assert (tracks(rounds(lit, 1), "Ada"), lit["Ada"].pain, rune(lit).phase) == ((3, 1), 4, "cooling")
    assert [lit(f"wait {time}")["Ada"].physical for time in ("3599s", "1s", "2h")] == [3, 2, 0]


def test_on_a_sheet_with_boxes_a_level_of_heat_is_three(lit):
    assert tracks(rounds(lit("set Ada system=ffrps"), 12), "Ada") == (0, 6)
    assert tracks(rounds(lit, 1), "Ada") == (9, 0)
    assert tracks(lit("wait 3h"), "Ada") == (0, 0)


def test_it_cools_a_minute_for_each_round_past_grace(lit):
    assert rounds(lit, 12)("drop Spark ; wait 119s")["Ada"].stun == 1
    lit.refuses("key Spark", "cooling")
    assert (lit("wait 1s")["Ada"].stun, rune(lit).phase, lit["Ada"].pain) == (0, "idle", 0)


def test_only_cooling_heals_heat(lit):
    rounds(lit("hurt Ada 1b"), 11).refuses("heal Ada 2b", "heat")
    assert lit("heal Ada 1b")["Ada"].stun == 1
    assert rounds(lit, 2)("new Cy magic=3 spells=Cure ; Cy: cast Cure Ada hits=2")["Ada"].physical == 3


def test_only_the_worst_pain_applies_and_on_d6_it_costs_dice(lit):
    rounds(lit(f"set Ada logic=8 ; key Ward {AT_ONCE}"), 11)
    assert lit("strike Spark Bo hits=0").roll("hits").difficulty == 8
    made = lit("roll Ada logic").roll("hits")
    assert (made.pool, made.difficulty) == (8 - 1, 6 + 2)
    assert lit("set Ada system=ffrps ; roll Ada logic").pool("hits") == 8 - 2
    assert lit("hurt Ada 1s resisted").pool("resist") == 3 + 3


@pytest.mark.parametrize(
    ("face", "bashing", "lock"), [(10, 0, 0), (4, 0, 0), (3, 1, 600), (2, 1, 600), (1, 0, 3600)]
)
def test_running_dry(lit, face, bashing, lock):
    assert rune(rounds(lit("set Ada energy=2"), 1)).on
    lit(f"next round dry={face}")
    assert (rune(lit).on, lit["Ada"].stun, rune(lit).locked) == (False, bashing, lock)


@pytest.mark.parametrize("line", ["wait 1s", "rest 1s", "set Ada side=party ; end", "hurt Ada 7b"])
def test_what_stops_a_rune(lit, line):
    assert rune(lit(line)).phase == "idle"
