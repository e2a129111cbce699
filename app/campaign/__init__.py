"""The campaign file: its history, abandoned lines, backups and repair."""
