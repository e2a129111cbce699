"""The subcommands that open the app: on a campaign, or on the demo."""

from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from app import home, settings
from app.screens.tracker import Tracker
from app.session.session import Session
from app.shell.terminal import need_terminal
from rules.refusal import Refusal


def _last_campaign() -> Path | None:
    last = settings.load().last_campaign
    return Path(last) if last and Path(last).is_file() else None


def main(options: Namespace) -> int:
    file: Path | None = None
    if options.command == "open":
        with suppress(Refusal):
            file = options.file or _last_campaign()
        if file is None:
            from app.screens.welcome import WelcomeApp

            need_terminal()
            choice = WelcomeApp().run()
            if choice is None:
                return 0
            file = choice.file
    # With no terminal nothing is created, but a file that exists is still checked first.
    if file is None or not file.exists():
        need_terminal()
    return _open(file, options.content)


def _open(file: Path | None, content: list[Path]) -> int:
    """With no file, a fresh demo opens. It is never remembered as the last campaign."""
    if file is None:
        from app.session.demo import new_demo

        session = new_demo(home.folder() / "demos", content)
    else:
        session = Session(file, content)
    with closing(session.history):
        need_terminal()
        tracker = Tracker(session, remember=file is not None)
        tracker.run()
    return tracker.return_code or 0
