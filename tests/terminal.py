"""A program in a real pseudo-terminal, for what Pilot cannot show: bursts of keys, and time to paint.

Where the system has no pseudo-terminals, making one skips the test.
"""

import os
import re
import select
import struct
import subprocess
import sys
import time
from pathlib import Path

import pytest

SKYRUNE = [sys.executable, "-c", "import sys; from app.shell.main import main; sys.exit(main())"]


def without_codes(painted):
    return re.sub(rb"\x1b\[[0-9;?]*[a-zA-Z]", b"", painted)


class Terminal:
    def __init__(self, command, size=(140, 40)):
        pty, fcntl, termios = map(pytest.importorskip, ("pty", "fcntl", "termios"))
        self.fd, inner = pty.openpty()
        fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        environment = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.launched = time.perf_counter()
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=inner,
            stdout=inner,
            stderr=inner,
            env=environment | {"TERM": "xterm-256color"},
            start_new_session=True,
        )
        os.close(inner)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    def read(self, patience):
        try:
            return os.read(self.fd, 65536) if select.select([self.fd], [], [], patience)[0] else b""
        except OSError:
            return b""  # The program has ended.

    def send(self, keys):
        os.write(self.fd, keys.encode())

    def wait_for(self, text, patience=30):
        """The moment at which the text was painted."""
        seen = b""
        while text.encode() not in without_codes(seen):
            more = self.read(patience)
            assert more, f"{text!r} was never painted: {seen[-2000:]!r}"
            seen += more
        return time.perf_counter()

    def wait_for_exit(self):
        while self.read(30):
            pass
        return self.process.wait(30)

    def settle(self, quiet=0.06):
        """The moment of the last byte before the screen falls quiet."""
        last = time.perf_counter()
        while self.read(quiet):
            last = time.perf_counter()
        return last

    def time_key(self, keys):
        pressed = time.perf_counter()
        self.send(keys)
        assert self.read(30), f"{keys!r} painted nothing"
        return self.settle() - pressed

    @property
    def megabytes(self):
        peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())
        return int(peak[1]) / 1024
