"""The clock, waiting and resting."""

from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.calendar import date
from tests.rules.staging import rounds, tracks


def test_rounds_waits_and_rests_advance_the_clock(table):
    assert date(table.state.world.clock) == "Day 1 08:00:00"
    assert date(table("new Ada ; start ; next ; wait 10m ; rest 16h").state.world.clock) == "Day 2 00:10:03"


def test_keyings_and_the_days_lock_end_at_midnight(table):
    table("new Ada energy=9 runes=Spark ; set Ada Spark.keyings=10 ; Ada: key Spark will=0")
    runes = [table(f"wait {time}")["Ada"].rune("Spark") for time in ("15h59m59s", "1s")]
    assert [(rune.phase, rune.keyings) for rune in runes] == [("locked", 11), ("idle", 0)]


def test_rest_heals_stun_by_the_hour_then_physical_by_the_day(table):
    table("new Ada body=4 willpower=2 ; hurt Ada 10p ; hurt Ada 5s")
    assert tracks(table("wait 2d ; rest 59m"), "Ada") == (10, 5)
    assert (tracks(table("rest 1m mend=3"), "Ada"), table.pool("mend")) == ((10, 2), 6)
    assert tracks(table("rest 22h mend=2"), "Ada") == (10, 0)
    assert (tracks(table("rest 1h mend=4"), "Ada"), table.pool("mend")) == ((6, 0), 8)


def test_rest_on_an_old_wound_does_not_count_toward_a_new_one(table):
    assert (
        table("new Ada ; hurt Ada 1p ; rest 23h ; heal Ada 1p ; hurt Ada 5p ; rest 1h mend=3")["Ada"].physical
        == 5
    )


def test_a_dreadnought_heals_a_level_at_a_time(table):
    table("new Ada system=dreadnought ; hurt Ada 3b ; hurt Ada 2l")
    assert [tracks(table(f"rest {time}"), "Ada") for time in ("2h", "22h", "1d")] == [(2, 1), (1, 0), (0, 0)]


def test_eight_unbroken_hours_restore_what_was_spent(table):
    table("new Ada system=dreadnought edge=2 energy=20 ; set Ada edge=0 energy=1 willpower=1")
    ada = table("rest 7h ; wait 1h ; rest 7h")["Ada"]
    assert (ada.edge, ada.energy, ada.willpower) == (0, 1, 1)
    ada = table("rest 1h")["Ada"]
    assert (ada.edge, ada.energy, ada.willpower) == (2, 20, 3)


def test_one_long_wait_equals_many_short_ones(table):
    table("new Ada system=dreadnought energy=60 runes=Spark,Ward,Gust ; new Bo body=9 ; new Cy ; start")
    rounds(table("Ada: key Spark will=1 warm=4 ; next round ; Ada: key Ward will=1 warm=4"), 12)
    table("set Ada Gust.locked=10m ; hurt Bo 26p ; hurt Cy 17p ; condition Cy burning")
    table("condition Ada lifted by=Cy ; condition Bo hardy body=+2 rounds=7")
    table.history.commit()
    start = table.history.head
    moments = st.one_of(st.integers(1, 40), st.integers(1, 700), st.integers(1, 100_000))

    @settings(max_examples=40)
    @given(st.sets(moments, min_size=2, max_size=8))
    def holds(stops):
        at_once = table(f"wait {max(stops)}s").state
        table("undo", *(f"wait {later - earlier}s" for earlier, later in pairwise([0, *sorted(stops)])))
        assert table.state == at_once
        table(f"rewind {start}")

    holds()
