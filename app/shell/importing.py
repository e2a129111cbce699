"""`skyrune import`: a Chummer save as a sheet."""

import sys
from argparse import Namespace

from app import home
from app.shell import output
from content import chummer, loader, writer
from rules.refusal import Refusal, Ruling, printable


def main(options: Namespace) -> int:
    library, _ = loader.load(home.content_paths(options.content))
    try:
        sheet, left_behind = chummer.read(options.file, library)
    except Refusal as refusal:
        raise Refusal(f"{options.file}: {refusal}") from None
    if options.output:
        if options.output.exists() and options.output.samefile(options.file):
            raise Refusal(f"{options.output} is the Chummer save itself; write to another name")
        output.write(options.output, writer.as_toml(library, sheet))
    if options.save:
        try:
            file = writer.save(library, sheet, home.content(), replace=options.replace)
        except Ruling as ruling:
            raise Refusal(f"{ruling.reason}; add --replace to do so") from None
        print(f"Saved {sheet.name} to {file}")
    elif not options.output:
        print(writer.as_toml(library, sheet), end="")
    if left_behind:
        print(
            "Not carried over:", *(f"  {printable(line)}" for line in left_behind), sep="\n", file=sys.stderr
        )
    return 0
