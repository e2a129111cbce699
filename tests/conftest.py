import pytest
from hypothesis import HealthCheck, settings

from app.session.demo import play_into
from app.session.session import Session
from rules.record import StateRecord, cached
from tests.browser import browser  # noqa: F401
from tests.table import Table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real user's folder."""
    monkeypatch.setenv("SKYRUNE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def open_table(tmp_path):
    """Opens a campaign, with `toml` added over the shipped content."""
    opened = []

    def open_(toml="", name="campaign", seed=1):
        file = tmp_path / f"{name}.toml"
        file.write_text(toml, encoding="utf-8")
        opened.append(Table(tmp_path / f"{name}.skyrune", [file], seed))
        return opened[-1]

    yield open_
    for table in opened:
        table.history.close()


@pytest.fixture
def table(open_table):
    return open_table()


@pytest.fixture(autouse=True)
def checked_copies(monkeypatch):
    """Play copies its records unchecked, for speed. Here a wrong field or type fails at once."""
    unchecked = StateRecord.holding

    def holding(record, values):
        copy, kind = unchecked(record, values), type(record)
        fields = {
            name: value for name, value in values.items() if not isinstance(getattr(kind, name, 0), cached)
        }
        kind.__pydantic_validator__.validate_python(fields, strict=True)
        return copy

    monkeypatch.setattr(StateRecord, "holding", holding)


@pytest.fixture
def demo(tmp_path):
    """A session on the sample fight."""
    play_into(tmp_path / "demo-1.skyrune")
    session = Session(tmp_path / "demo-1.skyrune")
    yield session
    session.history.close()
