import pytest

SIZES = [(80, 24), (100, 30), (140, 40), (200, 55)]


def bearers(table, count):
    table(f"new Adept x{count} body=4 willpower=8 energy=90 runes=Spark", "start")
    for number in range(1, count + 1):
        table(f"{number}: key Spark will=1 warm=4")
    return table


def test_the_most_dangerous_rune_comes_first(table, look):
    bearers(table, 4)
    table("set 2 Spark.rounds_used=10", "set 3 Spark.rounds_used=11 Spark.heat=1")
    table("set 4 Spark.rounds_used=13 Spark.heat=3")
    lines = [line.plain for line in look(table).lines("heat")[:4]]
    assert [line.split()[1] for line in lines] == ["4", "3", "2", "1"]
    for line, words in zip(
        lines, ["IGNITES this round", "IGNITES in 3", "OVERHEATS", "grace 10"], strict=True
    ):
        assert words in line


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("company", ["add Guard", "add Wyvern x20 ; takeoff 9"])
def test_no_overheating_rune_is_hidden(table, look, size, company):
    bearers(table, 8)("set 4-8 Spark.rounds_used=11 Spark.heat=1", company)
    assert look(table, size).text("heat").count("IGNITES in 3") == 5


def test_an_idle_rune_takes_no_room_from_the_log_on_a_small_screen(table, look):
    assert "heat" not in look(table("add Kael", "add Wyvern", "start air"), (80, 24)).placed
