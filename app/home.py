"""The user's own folder."""

import os
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_data_path

SUFFIX = ".skyrune"


def folder() -> Path:
    moved = os.environ.get("SKYRUNE_HOME")
    return Path(moved).expanduser().absolute() if moved else user_data_path("skyrune", appauthor=False)


def content() -> Path:
    return folder() / "content"


def content_paths(added: Sequence[Path]) -> list[Path]:
    """Where content is read from, with the later over the earlier."""
    return [*([folder()] if folder().is_dir() else []), *(path.absolute() for path in added)]


def campaigns() -> Path:
    return folder() / "campaigns"


def backups() -> Path:
    return folder() / "backups"


def settings() -> Path:
    return folder() / ".settings.toml"
