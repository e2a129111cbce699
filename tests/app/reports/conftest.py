import pytest

from app.reports.chronicle import Selection, chronicle
from app.reports.exporting import FORMATS


@pytest.fixture
def export(table):
    return lambda form, **selection: "\n".join(
        FORMATS[form](chronicle(table.history, Selection(**selection)))
    )


@pytest.fixture
def evening(table):
    """A fight that the party wins, with a retracted wound, and then the set-up of another."""
    table("add Brannoch", "add Wyvern", "init 1 9 keep", "init 2 5 keep", "start", "takeoff 2", "land 2!")
    table("say Steel!", "attack 2 edge hits=4 defend=1 resist=2", "hurt 1 9", "retract 10", "next round")
    return table("hurt 2 14", "end", "fight Bridge", "add party", "note A toll is owed")
