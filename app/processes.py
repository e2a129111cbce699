"""Starting one of our own modules in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any


def start(module: str, *arguments: str, **streams: Any) -> subprocess.Popen[bytes]:
    """It is a fresh interpreter, since a fork would copy the app's threads and its hold on the terminal."""
    ours = str(Path(__file__).parent.parent)
    path = os.pathsep.join(filter(None, (ours, os.environ.get("PYTHONPATH"))))
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}, **streams)
