"""The entry point. Each subcommand imports only what it needs, so that the others start quickly."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

from app import __version__
from rules.refusal import Refusal


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="skyrune",
        usage="skyrune [FILE] [--content PATH]\n       skyrune COMMAND ...",
        description="An encounter tracker for FFRPS and Dreadnought runes. Alone, it opens the last "
        "campaign. With FILE, it opens that campaign, creating it if need be.",
        epilog="SKYRUNE_HOME moves your own folder of content and settings.",
    )
    parser.add_argument("--version", action="version", version=f"skyrune {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="skyrune")

    def command(name: str, module: str, summary: str, file: str = "FILE") -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary.capitalize())
        sub.set_defaults(module=module)
        if file:
            sub.add_argument("file", type=Path, metavar=file, nargs="?" if name == "open" else None)
        sub.add_argument(
            "--content", type=Path, action="append", default=[], metavar="PATH",
            help="a content file or folder to add over your own; repeatable",
        )  # fmt: skip
        return sub

    command("open", "opening", "open a campaign, as with no command")
    command("demo", "opening", "open a fresh sample fight, under way", file="")
    run = command("run", "running", "play command lines into a campaign")
    run.add_argument("script", metavar="SCRIPT", help="a file of commands, or - for standard input")
    run.add_argument("--json", action="store_true", help="print only the final state")
    run.add_argument("--seed", type=int, metavar="N", help="fix the dice")
    show = command("show", "showing", "print the current fight")
    show.add_argument("--json", action="store_true", help="print the state as JSON")
    show.add_argument("--round", type=int, metavar="N", help="show it as round N began")
    log = command("log", "exporting", "print the history")
    log.add_argument("--format", type=str.lower, choices=("text", "markdown", "html", "json"), default="text")
    log.add_argument("--players", action="store_true", help="leave out secrets")
    log.add_argument("--fight", metavar="NAME", help="only this fight")
    log.add_argument("--since", metavar="DATE", help="only from this date or time on, as 2027-01-31T19:00")
    log.add_argument("--brief", action="store_true", help="only the highlights")
    command("watch", "watching", "show the players' live, read-only view")
    command("check", "checking", "validate content files", file="PATH")
    command("import", "importing", "print a Chummer save as a sheet", file="FILE.chum")
    return parser, list(commands.choices)


def _refuse_misspelt(parser: argparse.ArgumentParser, words: list[str], commands: list[str]) -> None:
    """A slip in a subcommand must not create a campaign of that name."""
    if not words or words[0].startswith("-") or os.path.lexists(words[0]):
        return
    if near := get_close_matches(words[0], commands, n=1, cutoff=0.74) if words[0].isalpha() else None:
        parser.error(f"did you mean {near[0]}? For a campaign of that name, write ./{words[0]}")
    if words[1:] and not words[1].startswith("-"):
        parser.error(f"unknown command '{words[0]}'; choose from {', '.join(commands)}")


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser, commands = _parser()
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    if not words or words[0] not in (*commands, "-h", "--help", "--version"):
        _refuse_misspelt(parser, words, commands)
        words.insert(0, "open")
    options = parser.parse_args(words)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        for path in options.content:
            if not path.exists():
                raise Refusal(f"--content {path}: there is no such file or folder")
        # Imports make many objects and no garbage.
        gc.disable()
        subcommand = import_module(f"app.shell.{options.module}")
        gc.freeze()
        gc.enable()
        status: int = subcommand.main(options)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"skyrune: {refusal}", file=sys.stderr)
        return 1
    except OSError as fault:
        if not isinstance(fault, BrokenPipeError):
            print(
                f"skyrune: {fault.filename or 'cannot write the output'}: {fault.strerror}", file=sys.stderr
            )
        if fault.filename is None:
            # What is left unwritten would fail again as Python exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return status
