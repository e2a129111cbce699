"""`skyrune check`: validating content files."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from app import home
from app.language.context import Context
from app.language.encounters import set_out
from app.reports.english import counted
from content import loader
from rules.campaign.learning import spell_note
from rules.dice.dice import Dice
from rules.library.library import Library, Shelf
from rules.play import open_scene
from rules.refusal import Refusal, printable
from rules.sheets.items import Encounter
from rules.sheets.sheet import Sheet
from rules.state.state import new_campaign


def _findings(library: Library, sources: set[str]) -> Iterator[tuple[str, bool]]:
    """What only shows once an entry is used, and whether it is a fault."""
    for listing in (*library.listings(Sheet), *library.listings(Encounter)):
        if listing.source not in sources:
            continue
        try:
            item = library.get(listing.shelf.model, listing.name)
        except Refusal:
            continue  # Loading has reported it.
        if isinstance(item, Sheet) and listing.shelf is Shelf.CHARACTER and (note := spell_note(item)):
            yield f"{listing.source}: character '{item.name}': note: {note}", False
        elif isinstance(item, Encounter):
            try:
                set_out(Context(open_scene(new_campaign(library.rules), library, Dice(""))), item)
            except Refusal as refusal:
                yield f"{listing.source}: {refusal}", True


def main(options: Namespace) -> int:
    path: Path = options.file.absolute()
    files = loader.files_in(path)
    if not files:
        raise Refusal(f"{path} holds no .toml files")
    library, problems = loader.load([*home.content_paths(options.content), path])
    sources = {str(file) for file in files}
    beginnings = tuple(printable(f"{source}: ") for source in sources)
    faults = [problem for problem in problems if problem.startswith(beginnings)]
    for finding, is_fault in _findings(library, sources):
        if is_fault:
            faults.append(finding)
        else:
            print(printable(finding))
    for fault in faults:
        print(printable(fault), file=sys.stderr)
    if faults:
        return 1
    entries = {
        id(each) for shelf in Shelf for each in library.listings(shelf.model) if each.source in sources
    }
    print(f"{counted(len(files), 'file')}, {counted(len(entries), 'entry', 'entries')}: no faults")
    return 0
