"""`skyrune restore`: putting a backup in a campaign's place."""

from argparse import Namespace

from app.campaign import backups
from app.campaign.history import History
from rules.refusal import Refusal


def main(options: Namespace) -> int:
    backup = options.backup or backups.newest(options.file)
    if backup is None:
        raise Refusal(f"{options.file} has no backup; skyrune repair copies what can be read of it")
    History(backup).close()  # Only a campaign that opens may take another's place.
    print(backups.put_back(options.file, backup))
    return 0
