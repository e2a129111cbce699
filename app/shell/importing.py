"""`skyrune import`: a Chummer save as a sheet."""

import sys
from argparse import Namespace

from app import home
from content import chummer, loader, writer
from rules.refusal import Refusal


def main(options: Namespace) -> int:
    library, _ = loader.load(home.content_paths(options.content))
    try:
        sheet, left_behind = chummer.read(options.file, library)
    except Refusal as refusal:
        raise Refusal(f"{options.file}: {refusal}") from None
    print(writer.as_toml(library, sheet), end="")
    if left_behind:
        print("Not carried over:", *(f"  {line}" for line in left_behind), sep="\n", file=sys.stderr)
    return 0
