"""`skyrune rehearse`: how a fight tends to go. It never writes to the campaign."""

import secrets
import shutil
import sys
from argparse import Namespace
from contextlib import closing

from app import home
from app.campaign.history import History
from app.reports import rehearsal as report
from app.session.rehearsing import rehearse
from app.shell.progress import progress
from content import loader
from rules.naming import pick
from rules.sheets.values import Side
from rules.tactics.rehearsal import Tally, prepare


def main(options: Namespace) -> int:
    with closing(History(options.file)) as history:
        state = history.state
    library, problems = loader.load(home.content_paths(options.content))
    for problem in problems:
        print(f"skyrune: {problem}", file=sys.stderr)
    seed = secrets.randbits(48) if options.seed is None else options.seed
    ambush = Side(pick("side", options.ambush, Side)) if options.ambush else None
    rehearsal = prepare(state, library, seed, fight=options.fight, air=options.air or None, ambush=ambush)
    tally, rules = Tally(), rehearsal.state.rules
    with (
        progress("fights played", options.runs) as count,
        closing(rehearse(rehearsal, options.runs)) as tallies,
    ):
        for tally in tallies:
            count(tally.runs)
    if options.json:
        print(report.as_json(tally, rules))
    else:
        width = min(100, shutil.get_terminal_size().columns)
        print("\n".join(each.plain.rstrip() for each in report.lines(tally, rules, width)))
    return 0
