import pytest

from app.drawing.text import Line
from app.panes.bars import bar


def signs(filled, boxes, room, step=None):
    return Line(bar(filled, boxes, room, step)).plain[:room].rstrip()


def test_each_box_is_a_cell_and_each_wound_step_has_its_own_sign():
    assert signs(7, 19, 30, step=5) == "■■■■▮■■··:····:····"


@pytest.mark.parametrize("room", range(3, 24))
def test_a_scaled_bar_never_looks_empty_or_full_or_past_a_step_when_it_is_not(room):
    for filled in range(23):
        shown = signs(filled, 22, room, step=5)
        marked = shown.count("■") + shown.count("▮")
        assert (marked > 0, marked == len(shown)) == (filled > 0, filled == 22)
        assert shown.count("▮") <= filled // 5
        assert shown.count("▮") == filled // 5 or room < 8
