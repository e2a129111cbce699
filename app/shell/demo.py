"""`skyrune demo`. The fight is played on another core while this one imports the app."""

import subprocess
from argparse import Namespace
from collections.abc import Callable
from itertools import count
from pathlib import Path

from app import home, processes
from app.shell.terminal import need_terminal
from rules.refusal import Refusal


def _free_file(folder: Path) -> Path:
    """Each demo gets a file of its own, so that one played on in earnest is never overwritten."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = {file.name for file in folder.iterdir()}
    except OSError as fault:
        raise Refusal(f"cannot create {folder}: {fault.strerror}") from None
    return folder / next(name for number in count(1) if (name := f"demo-{number}{home.SUFFIX}") not in taken)


def begin() -> Callable[[], Path]:
    """Start playing a fresh demo. The function returned waits for it, and gives its file."""
    need_terminal()
    file = _free_file(home.folder() / "demos")
    player = processes.start("app.session.demo", str(file), stdin=subprocess.DEVNULL, stderr=subprocess.PIPE)

    def finished() -> Path:
        complaint = player.communicate()[1].decode(errors="replace").strip()
        if player.returncode:
            raise Refusal(f"cannot set up the demo: {complaint}")
        return file

    return finished


def main(options: Namespace) -> int:
    finished = begin()
    status: int = processes.imported("app.shell.opening").open_app(finished(), options, is_demo=True)
    return status
