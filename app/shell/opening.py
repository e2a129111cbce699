"""The subcommands that open a full screen: a campaign, the demo and the players' view."""

import sys
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from app import home, settings
from app.campaign.history import History
from app.campaign.session import Session
from rules.refusal import Refusal


def _last_campaign() -> Path | None:
    last = settings.load().last_campaign
    return Path(last) if last and Path(last).is_file() else None


def main(options: Namespace) -> int:
    if options.command == "watch":
        from app.screens.watch import WatchApp

        with closing(History(options.file)) as history:
            _need_terminal()
            WatchApp(history).run()
        return 0
    file: Path | None = None
    if options.command == "open":
        with suppress(Refusal):
            file = options.file or _last_campaign()
        if file is None:
            from app.screens.welcome import WelcomeApp

            _need_terminal()
            choice = WelcomeApp().run()
            if choice is None:
                return 0
            file = choice.file
    if file is None or not file.exists():
        _need_terminal()
    return _open(file, options.content)


def _need_terminal() -> None:
    if not sys.stdin.isatty():
        raise Refusal("the app needs a terminal; run and show work without one")


def _open(file: Path | None, content: list[Path]) -> int:
    """With no file, a fresh demo opens. It is never remembered as the last campaign."""
    from app.screens.tracker import Tracker

    if file is None:
        from app.campaign.demo import new_demo

        session = new_demo(home.folder() / "demos", content)
    else:
        session = Session(file, content)
    with closing(session.history):
        _need_terminal()
        tracker = Tracker(session, remember=file is not None)
        tracker.run()
    return tracker.return_code or 0
