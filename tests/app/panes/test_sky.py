"""The sky, from plain data."""

from hypothesis import given, settings
from hypothesis import strategies as st

from app.drawing.scrolling import Scroll
from app.drawing.text import Ink, width_of
from app.panes import sky
from app.panes.sky import Flyer, Ship, Sky
from rules.sheets.values import Side

PARTY, FOES = Side.PARTY, Side.FOES


def drawn(picture, width=44, height=16):
    return [line.plain for line in sky.draw(picture, Scroll(), width, height).lines]


def by_rung(lines):
    return {line.partition("┤")[0].strip(): line.partition("┤")[2] for line in lines if "┤" in line}


def wyverns(position, numbers):
    return [Flyer(f"Wyvern {number}", FOES, position, number, subject=number) for number in numbers]


def test_each_flyer_stands_on_its_rung_and_its_number_cannot_be_taken_for_one():
    rungs = by_rung(
        drawn(Sky(10, [Flyer("Wren", PARTY, 5, 5), Flyer("Roc", FOES, 7, 10), Flyer("Imp", FOES, None)]))
    )
    assert list(rungs) == [*map(str, range(10, -1, -1)), "gnd"]
    assert (rungs["5"].strip(), rungs["7"].strip(), rungs["gnd"].strip("▁ ")) == (
        "◆ Wren #5",
        "▲ Roc #10",
        "▲ Imp",
    )


def test_only_the_rungs_above_the_reach_are_shaded():
    rungs = by_rung(drawn(Sky(10, [Flyer("Wren", PARTY, 4, acting=True)], reach=6)))
    assert [name for name, row in rungs.items() if "░" in row] == ["10", "9", "8", "7"]


def test_a_trail_runs_straight_from_where_each_flyer_was():
    rungs = by_rung(
        drawn(Sky(10, [Flyer("Wren", PARTY, 8, came_from=5), Flyer("Roc", FOES, 1, came_from=3)]))
    )
    wren, roc = rungs["8"].index("◆"), rungs["1"].index("▲")
    assert [rungs[rung][wren] for rung in "7654"] == ["┊", "┊", "○", " "]
    assert [rungs[rung][roc] for rung in "2340"] == ["┊", "○", " ", " "]


def test_a_crowd_is_named_then_gathered_by_kind_and_then_numbered():
    crowd = Sky(10, [*wyverns(5, [1, 2, 3, 5]), Flyer("Roc", FOES, 5, 6)])
    assert all(f"Wyvern {number} #{number}" in "".join(drawn(crowd)) for number in (1, 2, 3, 5))
    assert " ".join(drawn(crowd, height=1)[0].split()) == "5┤ ▲ Wyvern ×4 #1-3,5 ▲ Roc #6"
    assert by_rung(drawn(crowd, width=20, height=1))["5"].strip() == "▲ #1-3,5-6"


def test_short_of_room_those_out_of_reach_give_way_to_the_targets():
    above = [each for rung in range(6, 11) for each in wyverns(rung, [rung])]
    flyers = [*above, Flyer("Wren", PARTY, 5, 1, acting=True), *wyverns(3, [2]), *wyverns(0, [3])]
    notes = {3: ("attack 5→2", Ink.GOOD), 0: ("attack 5→4", Ink.GOOD)}
    rungs = by_rung(drawn(Sky(10, flyers, reach=5, notes=notes), height=4))
    assert list(rungs) == ["6–10", "5", "3", "0"]
    assert "#6-10" in rungs["6–10"]
    assert "Wyvern 2" in rungs["3"]
    assert rungs["3"].endswith("attack 5→2")


def test_short_of_room_the_actors_own_side_gives_way_to_the_targets_too():
    allies = [each for rung in range(4, 9) for each in wyverns(rung, [rung])]
    flyers = [Flyer("Roc", FOES, 9, 1, acting=True), *allies, Flyer("Wren", PARTY, None, 2)]
    rungs = by_rung(drawn(Sky(10, flyers, reach=9, notes={None: ("attack 9→8", Ink.GOOD)}), height=3))
    assert list(rungs) == ["9", "4–8", "gnd"]


def test_a_click_picks_the_flyer_under_it():
    line = next(each for each in sky.draw(Sky(10, wyverns(5, [7, 8])), Scroll(), 60, 12).lines if each.picks)
    assert [line.at(line.plain.index(f"Wyvern {number}")).subject for number in (7, 8)] == [7, 8]


def test_a_click_on_a_crowd_picks_nobody():
    (line,) = sky.draw(Sky(10, wyverns(5, range(1, 9))), Scroll(), 40, 1).lines
    assert line.at(line.plain.index("#1-8")).subject is None


def test_a_ship_keeps_its_hull_and_its_boarders_when_its_crew_will_not_fit():
    crew = (
        *((name, PARTY) for name in ("Maelis", "Oriel", "Brannoch", "Kael")),
        ("Guard 1", FOES),
        ("Guard 2", FOES),
    )
    ship = Ship("Blackjack", PARTY, (8, 30), "Setzer", crew)
    picture = Sky(10, [Flyer("Blackjack", PARTY, 6), *wyverns(3, [2]), *wyverns(1, [3])], [ship])
    assert all(
        name in "".join(drawn(picture, height=20)) for name in ("Setzer at the helm", "Kael", "Guard 1–2")
    )
    *rungs, hull, aboard = drawn(picture, width=36, height=5)
    assert list(by_rung(rungs)) == ["6", "3", "1"]
    assert "8/30" in hull
    assert "▲ Guard 1–2 on deck" in aboard


flyers = st.builds(
    Flyer,
    name=st.sampled_from(["Wren", "Sky Armor 12", "竜の王さま", "A name that goes on for far too long"]),
    side=st.sampled_from(Side),
    position=st.none() | st.integers(0, 12),
    number=st.none() | st.integers(1, 200),
    came_from=st.none() | st.integers(0, 10),
    acting=st.booleans(),
    remark=st.none() | st.just(("exposed", Ink.GOOD)),
)


@settings(max_examples=150)
@given(st.lists(flyers, max_size=30), st.integers(18, 90), st.integers(1, 30), st.integers(0, 10))
def test_any_sky_fills_its_width_exactly_and_keeps_to_its_height(everyone, width, height, reach):
    notes = {each.position: ("attack 10→-2", Ink.HOT) for each in everyone[::2]}
    lines = drawn(Sky(10, everyone, reach=reach, notes=notes), width, height)
    assert len(lines) <= height
    assert {width_of(line) for line in lines} == {width}
