import pytest

from app.drawing.text import Ink

both_sizes = pytest.mark.parametrize("size", [(80, 24), (140, 40)])


@pytest.fixture
def story(table):
    table("add Wren", "add Wyvern x2", "init Wren 20 keep", "start air", "position 2,3 5")
    table("attack wyvern1 hits=2 defend=0 resist=5", "say The wind rises", "next round")
    table("wyvern2: attack Wren hits=0", "wyvern1: climb hits=4", "next round")
    return table("hurt wyvern2 3", "hurt Wren 2")


def selected_entry(gm):
    log = next(each for each in gm.app.board.picture.placed if each.name == "log")
    return next(line.subject for line in log.drawing.lines if line.selected)


@both_sizes
async def test_each_step_shows_what_it_changed_and_a_rewind_waits_for_enter(story, sit, size):
    async with sit(story, size) as gm:
        await gm.type("H↑")
        changed = [line for line in gm.pane("damage").splitlines() if "•" in line]
        assert (len(changed), "3/21" in changed[0], "2/19" in gm.screen) == (1, True, False)
        await gm.type("r")
        assert (story["Wren"].physical, "HISTORY" in gm.screen) == (2, False)
        await gm.type("⏎")
        assert story["Wren"].physical == 0
        await gm.type("u")
        assert story["Wren"].physical == 2


async def test_a_move_is_marked_on_a_crowded_ladder(table, sit):
    async with sit(table("add Wyvern x12", "start air", "position 1-12 5", "position 3 6"), (80, 24)) as gm:
        await gm.type("H⇥⇥")
        assert gm.pane("position").count("•") == 1
        assert "Wyvern 3 #3 •" in gm.pane("position")


async def test_a_search_finds_words_in_any_case(story, sit):
    async with sit(story) as gm:
        await gm.type("H/WIND⏎")
        assert len(gm.pane("log").splitlines()) == 1
        await gm.type("/no such thing⏎")
        assert gm.pane("log") == "Nothing matches."


async def test_filters_tell_what_someone_did_from_what_was_done_to_them(story, sit):
    async def listed(keys):
        await gm.type(keys)
        return [
            "Wren hits Wyvern 1" in gm.pane("log"),
            "Wyvern 2 misses Wren" in gm.pane("log"),
            "wind" in gm.pane("log"),
        ]

    async with sit(story) as gm:
        assert await listed("H1b") == [True, False, False]
        assert "History, done by Wren" in gm.screen
        assert await listed("t") == [False, True, False]
        assert await listed("f") == [True, True, False]
        assert await listed("f") == [True, True, True]


async def test_a_round_is_jumped_to_by_its_number_even_through_a_filter(story, sit):
    async with sit(story) as gm:
        await gm.type("Hg2⏎")
        assert selected_entry(gm) == story.history.round_start(1, 2)
        await gm.type("2b]")
        await gm.type("g1⏎]")
        assert story.history.entry(selected_entry(gm)).line == "wyvern1: climb hits=4"


@pytest.mark.parametrize("typed", ["9", "0", "two", "9" * 40, "²"])
async def test_a_round_that_never_was_is_refused(story, sit, typed):
    async with sit(story) as gm:
        await gm.type(f"Hg{typed}⏎")
        assert "it has had 3 rounds" in gm.screen
        assert selected_entry(gm) == story.history.head


@both_sizes
async def test_an_abandoned_line_is_listed_read_and_restored(story, sit, size):
    async with sit(story, size) as gm:
        await gm.type("Ha")
        assert "no play has been set aside" in gm.screen
        story("undo", "undo", "hurt Wren 9", "undo", "hurt Wren 1")
        await gm.type("⎋H")
        assert "a: 2 set aside" in gm.screen
        await gm.type("a")
        assert "Wren takes 9P" in gm.pane("story")
        await gm.type("↓")
        assert "hurt wyvern2 3 … hurt Wren 2" in gm.pane("lines")
        assert "Wyvern 2 takes 3P" in gm.pane("story")
        await gm.type("r⏎")
        assert (story["Wren"].physical, story["Wyvern 2"].physical) == (2, 3)


@both_sizes
async def test_the_position_chart_shows_every_move_within_a_round_and_marks_a_crash(table, sit, size):
    table(
        "new Kite flying=3 body=3",
        "position Kite 6",
        "start air",
        *(f"position Kite {each}" for each in (5, 8, 2, 6)),
        "hurt Kite 19",
    )
    async with sit(table, size) as gm:
        await gm.type(":charts⏎")
        plot, rung, held = gm.pane("plot").splitlines(), {}, []
        for line in plot:
            if "┤" in line:
                rung[line] = int(line.partition("┤")[0])
        for column in range(3, len(plot[0])):
            held += [value for line, value in rung.items() if line[column] == "━" and held[-1:] != [value]]
        assert held == [6, 5, 8, 2, 6]
        assert plot[-1].index("▲") == next(line for line in plot if "×" in line).index("×")


async def test_a_charts_cursor_reads_out_values_and_leads_back_to_the_history(story, sit):
    async with sit(story) as gm:
        await gm.type("Hc2")
        assert "11%" in gm.pane("key")
        await gm.press("left")
        assert gm.pane("key").splitlines()[0].split()[-2:] == ["Wren", "0%"]
        await gm.type("⏎")
        assert ("HISTORY" in gm.screen, selected_entry(gm)) == (True, story.history.head - 1)


async def test_the_heat_chart_rules_off_grace_and_ignition(table, sit):
    table("add Kael", "start", "key Spark will=1 warm=4", "next round", "next round")
    async with sit(table) as gm:
        await gm.type(":charts⏎")
        assert all(words in gm.pane("plot") for words in ("grace ends", "ignites"))
        assert gm.pane("key").split()[-3:] == ["Kael:", "Spark", str(table["Kael"].rune("Spark").rounds_used)]
        await gm.type("1")
        assert gm.pane("plot") == "Nobody flew in this fight."


async def test_many_flyers_are_plotted_a_few_at_a_time_in_distinct_colours(table, sit):
    def plotted():
        key = next(each for each in gm.app.board.picture.placed if each.name == "key")
        return [line.spans[0] for line in key.drawing.lines if line.spans[-1][1] is Ink.STRONG]

    async with sit(table("add Wyvern x10", "start air")) as gm:
        await gm.type(":charts⏎")
        assert len({ink for _, ink in plotted()}) == 8
        await gm.type("↓" * 8)
        assert [text.split()[-1] for text, _ in plotted()] == ["9", "10"]


async def test_totals_cover_the_fight_or_the_time_after_it_too(story, sit):
    def taken():
        row = next(line for line in gm.pane("totals").splitlines() if "Wren" in line)
        return row.replace("■", "").split()[3]

    async with sit(story("end", "hurt Wren 5")) as gm:
        await gm.type(":charts⏎4")
        assert taken() == "2"
        await gm.type("s")
        assert (taken(), "Totals: The last evening" in gm.screen) == ("7", True)


@pytest.mark.parametrize("size", [(20, 8), (33, 11), (200, 55)])
@pytest.mark.parametrize(
    "played", [(), ("add Kael", "add Roc", "start air", "hurt Roc 30", "undo", "hurt 1,2 3")]
)
async def test_every_page_of_the_review_draws_at_any_size(table, sit, size, played):
    async with sit(table(*played), size) as gm:
        for key in ["left", "right", *"Hbtf⎋c[]↓⇥↓⇥↓⇥↓ss1", "left", "right", "home", *"⎋a↓"]:
            await (gm.type(key) if len(key) == 1 else gm.press(key))
            assert {len(line) for line in gm.screen.splitlines()} == {size[0]}
