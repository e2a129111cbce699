"""Starting quickly: importing one of our modules, or running its `main` in a process of its own."""

import gc
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any


def imported(name: str) -> ModuleType:
    # Imports make many objects and no garbage.
    gc.disable()
    try:
        module = import_module(name)
        gc.freeze()
    finally:
        gc.enable()
    return module


def start(module: str, *arguments: str, **streams: Any) -> subprocess.Popen[bytes]:
    """It is a fresh interpreter, since a fork would copy the app's threads and its hold on the terminal."""
    ours = str(Path(__file__).parent.parent)
    path = os.pathsep.join(filter(None, (ours, os.environ.get("PYTHONPATH"))))
    command = [sys.executable, "-P", "-m", __name__, module, *arguments]
    return subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}, **streams)


if __name__ == "__main__":
    imported(sys.argv[1]).main(*sys.argv[2:])
    # Whoever started it is waiting, and tearing the interpreter down takes a while.
    os._exit(0)
