"""Where a subcommand's results and complaints go."""

import sys
from pathlib import Path

from rules.refusal import Refusal, printable


def complain(fault: Refusal | str) -> None:
    print(f"skyrune: {printable(fault if isinstance(fault, str) else fault.in_full())}", file=sys.stderr)


def write(path: Path, text: str) -> None:
    """Write a whole file as UTF-8, but never over a campaign."""
    from content.writer import write_atomically

    try:
        if path.is_file():
            with path.open("rb") as stream:
                if stream.read(16) == b"SQLite format 3\0":
                    raise Refusal(f"{path} is a campaign or another database; write to another name")
        if path.exists() and not path.is_file():
            path.write_text(text, encoding="utf-8")  # Such as /dev/stdout, which must not be replaced.
        else:
            write_atomically(path, text)
    except OSError as fault:
        raise Refusal(f"cannot write {path}: {fault.strerror}") from None
