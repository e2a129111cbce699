"""`skyrune repair`: copying what can be read of a damaged campaign."""

from argparse import Namespace

from app import home
from app.campaign.repair import repair
from app.reports.english import counted
from app.shell.progress import progress
from content import loader
from rules.refusal import printable


def main(options: Namespace) -> int:
    library, _ = loader.load(home.content_paths(options.content))
    with progress("entries written") as report:
        repaired = repair(options.file, options.output, library, report)
    aside = f" and {counted(repaired.lines, 'abandoned line')}" if repaired.lines else ""
    print(f"Wrote {counted(repaired.entries, 'entry', 'entries')}{aside} to {options.output}.")
    if repaired.borrowed:
        print(f"The newest backup filled gaps in {counted(repaired.borrowed, 'entry', 'entries')}.")
    print("This was lost:" if repaired.losses else "Nothing was lost.")
    for loss in repaired.losses:
        print(f"  {printable(loss)}")
    return 0
