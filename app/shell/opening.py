"""The subcommands that open the app: on a campaign, or on the welcome screen."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

from app import settings
from app.campaign import backups
from app.campaign.faults import Damaged, FileFault
from app.screens.tracker import Tracker
from app.session.session import Session
from app.shell import demo
from app.shell.output import complain
from app.shell.terminal import agrees, if_cut_off, is_terminal, need_terminal
from rules.refusal import Refusal


def main(options: Namespace) -> int:
    if options.command == "open" and options.file:
        _offer_if_missing(options.file)
        return open_app(options.file, options)
    if options.command == "open" and (last := _last_campaign()):
        return open_app(last, options)
    from app.screens.welcome import WelcomeApp

    need_terminal()
    choice = WelcomeApp().run()
    if choice is None:
        return 0
    return open_app(choice.file or demo.begin()(), options, choice.first, is_demo=choice.file is None)


def _last_campaign() -> Path | None:
    try:
        last = settings.load().last_campaign
    except Refusal:
        return None  # The app says what is wrong with the settings.
    if not last:
        return None
    _offer_if_missing(Path(last))
    return Path(last) if Path(last).is_file() else None


def _offer_if_missing(file: Path) -> None:
    if not file.exists() and (fault := Damaged(file, "is missing")).backup:
        if not is_terminal():
            raise fault
        _offer_backup(fault)


def _offer_backup(fault: Damaged) -> bool:
    """Ask before the app takes the screen, and say whether the backup was put back."""
    if fault.backup is None or not is_terminal():
        return False
    if not agrees(f"{fault.path} {fault.trouble}. Put back its backup of {backups.made(fault.backup)}?"):
        return False
    print(backups.put_back(fault.path, fault.backup))
    return True


def _session(file: Path, content: list[Path]) -> Session:
    # With no terminal nothing is created, but a file that exists is still checked first.
    if not file.exists():
        need_terminal()
    try:
        return Session(file, content)
    except Damaged as fault:
        if not _offer_backup(fault):
            raise
    return Session(file, content)


def open_app(file: Path, options: Namespace, first: str = "", *, is_demo: bool = False) -> int:
    """A demo is never remembered as the last campaign, and is backed up only once it is played on."""
    session = _session(file, options.content)
    with closing(session.history) as history:
        need_terminal()
        opened_at = history.revision

        def back_up() -> None:
            try:
                if history.revision != opened_at or (history.last and not is_demo):
                    history.back_up()
            except FileFault as fault:
                complain(fault)

        if history.last and not is_demo:
            # The last evening may have ended in a crash, and so without a backup.
            history.back_up_soon()
        tracker = Tracker(
            session, remember=not is_demo, first=f"share {options.share}" if options.share else first
        )
        with if_cut_off(back_up):
            tracker.run()
            back_up()
    return tracker.return_code or 0
