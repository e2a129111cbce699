"""`skyrune watch`: the players' view."""

from argparse import Namespace
from contextlib import closing

from app.campaign.history import History
from app.screens.watch import WatchApp
from app.shell.terminal import need_terminal


def main(options: Namespace) -> int:
    with closing(History(options.file)) as history:
        need_terminal()
        WatchApp(history).run()
    return 0
