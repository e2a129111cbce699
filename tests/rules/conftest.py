import pytest


@pytest.fixture
def open_table(open_table):
    """Rules do not depend on the disk, so these campaigns skip its sync."""

    def open_(*arguments, **options):
        table = open_table(*arguments, **options)
        table.history.batching = True
        return table

    return open_
