"""`skyrune backups`: where a campaign's backups are."""

from argparse import Namespace

from app.campaign import backups
from app.shell.output import complain
from rules.refusal import Refusal


def main(options: Namespace) -> int:
    found = backups.listed(options.file)
    if not found and not options.file.exists():
        raise Refusal(f"{options.file}: there is no such file, and no backup of one")
    if not found:
        complain(f"{options.file} has no backups yet; one is made when a fight ends or you leave the app")
    for backup in found:
        print(backup)
    return 0
