"""What a full screen needs of the shell."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Thread

from rules.refusal import Refusal, printable


def is_terminal() -> bool:
    return os.isatty(0)


def need_terminal() -> None:
    if not is_terminal():
        raise Refusal("the app needs a terminal; run and show work without one")


def agrees(question: str) -> bool:
    try:
        return input(f"{printable(question)} [Y/n] ").strip().lower() in ("", "y", "yes")
    except EOFError:
        raise KeyboardInterrupt from None


@contextmanager
def if_cut_off(last_act: Callable[[], None]) -> Iterator[None]:
    """When the terminal is closed or the system shuts down, do one more thing before ending."""

    def end(number: int) -> None:
        try:
            last_act()
        finally:
            os.kill(os.getpid(), number)

    def on_signal(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        # The signal may fall in the middle of anything, so the work is not done on this thread.
        Thread(target=end, args=(number,)).start()

    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    before = {number: signal.signal(number, on_signal) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
