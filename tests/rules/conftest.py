import pytest

from tests.rules.arena import KIT, Arena


@pytest.fixture
def open_table(open_table):
    """Rules do not depend on the disk, so these campaigns skip its sync."""

    def open_(*arguments, **options):
        table = open_table(*arguments, **options)
        table.history.batching = True
        return table

    return open_


@pytest.fixture
def kit(open_table):
    """A campaign that has the tests' own things."""
    return open_table(KIT.read_text(encoding="utf-8"))


@pytest.fixture
def arena():
    return Arena()
