"""What the app remembers between runs: the theme, remapped keys and recent campaigns."""

from pathlib import Path

import tomli_w
from pydantic import Field

from app import home
from content.loader import read_toml
from content.writer import write_atomically
from rules.record import Record
from rules.refusal import Refusal
from rules.sheets.checking import checked

_RECENT = 12


class Settings(Record):
    theme: str = "textual-dark"
    last_campaign: str | None = None
    recent: tuple[str, ...] = ()
    keys: dict[str, str] = Field(default_factory=dict)
    screen_keys: dict[str, str] = Field(default_factory=dict)


def load() -> Settings:
    try:
        return checked(Settings, read_toml(home.settings()) if home.settings().exists() else {})
    except Refusal as fault:
        raise Refusal(f"{home.settings()}: {fault}") from None


def remember(**changes: object) -> None:
    """Read the file afresh, so that one which cannot be read is never overwritten."""
    settings = load()
    if (changed := settings.but(**changes)) != settings:
        try:
            write_atomically(home.settings(), tomli_w.dumps(changed.model_dump(exclude_none=True)))
        except OSError as fault:
            raise Refusal(f"cannot save {home.settings()}: {fault.strerror}") from None


def remember_campaign(file: Path) -> None:
    settings, opened = load(), str(file.absolute())
    recent = dict.fromkeys(filter(None, (opened, settings.last_campaign, *settings.recent)))
    remember(last_campaign=opened, recent=tuple(recent)[:_RECENT])
