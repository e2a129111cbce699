"""The entry point. Each subcommand imports only what it needs, so that the others start quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from app import __version__
from app.processes import imported
from app.shell.output import complain
from rules.refusal import Refusal


def _output_option(command: argparse.ArgumentParser) -> None:
    command.add_argument("-o", "--output", type=Path, metavar="PATH", help="write to this file")


def _log_options(log: argparse.ArgumentParser) -> None:
    log.add_argument(
        "--format", type=str.lower, choices=("text", "markdown", "html", "json"),
        help="by default, what the name after -o suggests, or else text",
    )  # fmt: skip
    log.add_argument("--players", action="store_true", help="leave out secrets")
    log.add_argument("--fight", metavar="NAME", help="only this fight")
    log.add_argument("--since", metavar="DATE", help="only from this date or time on, as 2027-01-31T19:00")
    log.add_argument("--brief", action="store_true", help="only the highlights")
    _output_option(log)


def _rehearse_options(rehearse: argparse.ArgumentParser) -> None:
    rehearse.add_argument("--fight", metavar="NAME", help="this fight, and not the current one")
    rehearse.add_argument("--air", action="store_true", help="start it as an air battle")
    rehearse.add_argument("--ambush", metavar="SIDE", help="start it with this side's ambush")
    rehearse.add_argument("--runs", type=int, default=500, metavar="N", help="how many times; 500 by default")
    rehearse.add_argument("--seed", type=int, metavar="N", help="fix the dice")
    rehearse.add_argument("--json", action="store_true", help="print the result as JSON")


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="skyrune",
        usage="skyrune [FILE] [--share HOST:PORT] [--content PATH]\n       skyrune COMMAND ...",
        description="An encounter tracker for FFRPS and Dreadnought runes. Alone, it opens the last "
        "campaign. With FILE, it opens that campaign, creating it if need be.",
        epilog="SKYRUNE_HOME moves your own folder of content and settings.",
    )
    parser.add_argument("--version", action="version", version=f"skyrune {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="skyrune")

    def command(
        name: str, module: str, summary: str, file: str = "FILE", *, optional: bool = False
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:])
        sub.set_defaults(module=module, optional_file=optional)
        if optional:
            sub.add_argument("file", type=Path, metavar=file, nargs="?", help="by default, the last campaign")
        elif file:
            sub.add_argument("file", type=Path, metavar=file)
        sub.add_argument(
            "--content", type=Path, action="append", default=[], metavar="PATH",
            help="a content file or folder to add over your own; repeatable",
        )  # fmt: skip
        return sub

    for opener in (
        command("open", "opening", "open a campaign, as with no command", optional=True),
        command("demo", "demo", "open a fresh sample fight, under way", file=""),
        command("welcome", "opening", "choose a campaign, or start a new one", file=""),
    ):
        opener.add_argument("--share", metavar="HOST:PORT", help="serve the players' page from the start")
    run = command("run", "running", "play command lines into a campaign")
    run.add_argument("script", metavar="SCRIPT", help="a file of commands, or - for standard input")
    run.add_argument("--json", action="store_true", help="print only the final state")
    run.add_argument("--seed", type=int, metavar="N", help="fix the dice")
    show = command("show", "showing", "print the current fight", optional=True)
    show.add_argument("--json", action="store_true", help="print the state as JSON")
    show.add_argument("--round", type=int, metavar="N", help="show it as round N began")
    _log_options(command("log", "exporting", "print the history", optional=True))
    command("watch", "watching", "show the players' live, read-only view", optional=True)
    _rehearse_options(command("rehearse", "rehearsing", "play a fight out many times", optional=True))
    command("check", "checking", "validate content files", file="PATH")
    import_ = command("import", "importing", "turn a Chummer save into a sheet", file="FILE.chum")
    import_.add_argument("--save", action="store_true", help="save the sheet in your folder")
    import_.add_argument("--as", dest="name", metavar="NAME", help="give the sheet this name")
    import_.add_argument("--replace", action="store_true", help="replace a sheet or a file of that name")
    _output_option(import_)
    command("backups", "backing_up", "list a campaign's backups, newest first", optional=True)
    restore = command("restore", "restoring", "put a backup in a campaign's place")
    restore.add_argument("--from", type=Path, dest="backup", metavar="BACKUP", help="by default, the newest")
    repair = command("repair", "repairing", "copy what can be read of a damaged campaign")
    repair.add_argument("-o", "--output", type=Path, required=True, metavar="NEW", help="the file to create")
    return parser, list(commands.choices)


def _refuse_misspelt(parser: argparse.ArgumentParser, words: list[str], commands: list[str]) -> None:
    """A slip in a subcommand must not create a campaign of that name."""
    if not words or words[0].startswith("-") or os.path.lexists(words[0]):
        return
    if near := get_close_matches(words[0], commands, n=1, cutoff=0.74) if words[0].isalpha() else None:
        parser.error(f"did you mean {near[0]}? For a campaign of that name, write ./{words[0]}")
    if words[1:] and not words[1].startswith("-"):
        parser.error(f"unknown command '{words[0]}'; choose from {', '.join(commands)}")


def _carry_out(options: argparse.Namespace) -> int:
    for path in options.content:
        if not path.exists():
            raise Refusal(f"--content {path}: there is no such file or folder")
    if getattr(options, "share", None) is not None:
        imported("app.sharing.address").parse(options.share)
    subcommand = imported(f"app.shell.{options.module}")
    if options.optional_file and options.file is None and options.command != "open":
        from app import settings

        if (last := settings.load().last_campaign) is None:
            raise Refusal(f"no campaign has been opened yet; write skyrune {options.command} FILE")
        options.file = Path(last)
    status: int = subcommand.main(options)
    return status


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
        status = _carry_out(options)
        sys.stdout.flush()
    except Refusal as refusal:
        complain(refusal)
        return 1
    except OSError as fault:
        if not isinstance(fault, BrokenPipeError):
            complain(Refusal(f"{fault.filename or 'cannot write the output'}: {fault.strerror}"))
        if fault.filename is None:
            # What is left unwritten would fail again as Python exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return status
