"""`skyrune import`: a Chummer save as a sheet."""

import sys
from argparse import Namespace
from pathlib import Path

from app import home
from app.shell import output
from content import chummer, loader, writer
from rules.library.library import Library
from rules.naming import combatant_name
from rules.refusal import Refusal, Ruling, printable
from rules.sheets.sheet import Sheet

_WAYS_OUT = "add --as NAME to keep both, or --replace"


def _write(path: Path, toml: str, options: Namespace) -> None:
    if path.is_file() and path.samefile(options.file):
        raise Refusal(f"{path} is the Chummer save itself; write to another name")
    if (
        path.is_file()
        and not options.replace
        and path.read_bytes().splitlines() not in ([], toml.encode().splitlines())
    ):
        raise Refusal(f"{path} already exists; write to another name, or add --replace")
    output.write(path, toml)


def _save(library: Library, sheet: Sheet, *, replace: bool) -> None:
    try:
        file = writer.save(library, sheet, home.content(), replace=replace)
    except Ruling as ruling:
        raise Refusal(f"{ruling.reason}; {_WAYS_OUT}") from None
    print(printable(f"Saved {sheet.name} to {file}"))


def main(options: Namespace) -> int:
    library, _ = loader.load(home.content_paths(options.content))
    try:
        sheet, left_behind = chummer.read(options.file, library)
    except Refusal as refusal:
        raise Refusal(f"{options.file}: {refusal}") from None
    if options.name is not None:
        sheet = sheet.but(name=combatant_name(options.name))
    if options.save:
        _save(library, sheet, replace=options.replace)
    elif (taken := library.listing(Sheet, sheet.name)) and not writer.is_listed_as(library, sheet):
        output.complain(f"{taken.source} already has a sheet called {taken.name}; --as NAME gives another")
    if options.output:
        _write(options.output, writer.as_toml(library, sheet), options)
    elif not options.save:
        print(writer.as_toml(library, sheet), end="")
    if left_behind:
        lines = (f"  {printable(line)}" for line in left_behind)
        print("Not carried over:", *lines, sep="\n", file=sys.stderr)
    return 0
