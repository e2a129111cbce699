from itertools import product

import pytest

from app.drawing.pane_names import PaneName
from app.panes.layout import Box, Panes
from app.panes.log import Log
from app.panes.view import View


@pytest.mark.parametrize("company", ["add Guard", "add Wyvern x3", "add Wyvern x25 ; add Blackjack"])
def test_the_panes_tile_any_area_and_the_one_in_focus_is_among_them(table, company):
    table("add Kael", company, "start air", "Kael: key Spark will=1 warm=4", "set Kael Spark.rounds_used=10")
    view = View(table.state, table["Kael"].id)
    for width, height, focus in product((20, 80, 112, 200), (3, 7, 12, 20, 24, 36, 51), PaneName):
        panes = Panes(Log(table.history), focus)
        boxes = panes.boxes(view, Box(0, 0, width, height))
        cells = [
            (x, y)
            for box in boxes.values()
            for x in range(box.x, box.x + box.width)
            for y in range(box.y, box.y + box.height)
        ]
        assert sorted(cells) == list(product(range(width), range(height)))
        assert all(box.height >= 3 for box in boxes.values())
        assert panes.focus in boxes or height < 12
