"""`skyrune run`: playing a script into a campaign."""

import sys
import time
from argparse import Namespace
from contextlib import closing

from app.campaign import backups
from app.campaign.faults import FileFault
from app.language.outcomes import Done, Request, ScreenAction
from app.reports.english import counted
from app.reports.recap import recap
from app.reports.state_json import as_json
from app.reports.summary import told
from app.session.session import Session
from app.shell import script
from app.shell.output import complain
from app.shell.progress import progress
from rules.refusal import Refusal

_COMMIT_SECONDS = 0.05
_WIDTH = 100


def _rehearsed(session: Session, request: Request) -> list[str]:
    from app.reports.rehearsal import lines
    from app.session.live_rehearsal import asked_for
    from app.session.rehearsing import RUNS, rehearse

    rehearsal = asked_for(session, request)
    *_, tally = rehearse(rehearsal, RUNS)
    return [each.plain.rstrip() for each in lines(tally, rehearsal.state.rules, _WIDTH)]


class Run:
    """Commands are committed in batches, and nothing is printed before it is committed."""

    def __init__(self, session: Session, *, quiet: bool) -> None:
        self.session, self.quiet = session, quiet
        self.unprinted: list[str] = []
        self.first_unsaved: int | None = None
        self.due = 0.0
        if not quiet:
            session.listen(self.tell)

    def tell(self, done: Done | None) -> None:
        if done:
            self.unprinted.append(told(done.entry, done.remark))
        if done and done.set_aside:
            self.unprinted[-1] += f" (Set aside {counted(done.set_aside, 'undone entry', 'undone entries')}.)"

    def play(self, number: int, line: str) -> None:
        if self.first_unsaved is None:
            self.first_unsaved, self.due = number, time.monotonic() + _COMMIT_SECONDS
        if not line.isascii() and any("\udc80" <= each <= "\udcff" for each in line):
            raise Refusal("the script is not UTF-8 text; save it again as UTF-8")
        outcome = self.session.play(line.rstrip("\r\n"))
        if isinstance(outcome, Request):
            self.commit()
            answer = self.grant(outcome)
            if not self.quiet:
                self.unprinted += answer
        if time.monotonic() >= self.due:
            self.commit()

    def grant(self, request: Request) -> list[str]:
        if request.action is ScreenAction.RECAP:
            parts = recap(self.session.history).items()
            return [each for heading, lines in parts for each in (heading, *(f"  {line}" for line in lines))]
        if request.action is ScreenAction.EXPORT:
            from app.reports.exporting import export

            return [export(self.session.history, request.words)]
        if request.action is ScreenAction.REHEARSE:
            return _rehearsed(self.session, request)
        raise Refusal(f"{request.action} works only in the app")

    def commit(self) -> None:
        self.session.history.commit()
        self.first_unsaved = None
        if self.unprinted:
            print("\n".join(self.unprinted), flush=True)
            self.unprinted.clear()


def main(options: Namespace) -> int:
    with script.opened(options.script) as stream:
        if not options.file.exists() and backups.newest(options.file):
            complain(f"{options.file} was missing, and starts afresh; skyrune backups lists its backups")
        session = Session(options.file, options.content, options.seed)
        with closing(session.history) as history, progress("lines played") as report:
            for problem in session.problems:
                complain(problem)
            history.batching = True
            run, number = Run(session, quiet=options.json), 0
            try:
                try:
                    for number, line in enumerate(script.lines(stream, run.commit), 1):
                        run.play(number, line)
                        if options.json or not sys.stdout.isatty():
                            report(number)
                except FileFault:
                    history.roll_back()
                    raise
                except Refusal:
                    run.commit()
                    raise
                run.commit()
            except Refusal as refusal:
                # A fault of the file loses the whole batch, so the run stopped at its first line.
                stopped = (run.first_unsaved or number) if isinstance(refusal, FileFault) else number
                print(f"line {stopped}: {refusal}", file=sys.stderr)
                return 1
            if options.json:
                print(as_json(history.state, history.latest()))
    return 0
