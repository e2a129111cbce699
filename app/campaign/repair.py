"""Writing all that can be read of a damaged campaign to a new file."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from app.campaign import backups, lines, records, stamps
from app.campaign.database import connect
from app.campaign.entry import Entry
from app.campaign.faults import FileFault
from app.campaign.file import CampaignFile, EntryRow, Head
from app.campaign.guard import refuse_newer
from app.campaign.history import History
from app.campaign.records import Bodies
from app.campaign.remains import Remains
from rules.library.library import Library
from rules.naming import split_copy
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet
from rules.state.events import Event, Kind
from rules.state.fight import Fight
from rules.state.state import State, new_campaign

_LOST = "This entry was lost when the file was damaged."


class Repaired(NamedTuple):
    entries: int
    lines: int
    borrowed: int  # Entries mended from the newest backup.
    losses: list[str]


def _ranges(numbers: Iterable[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(sorted(numbers)), _step)]
    words = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return ", ".join(words[:20]) + (" and more" if words[20:] else "")


def _step(placed: tuple[int, int]) -> int:
    return placed[1] - placed[0]


class _Rebuilding:
    """Plays the surviving changes in order, standing something in wherever one needs what was lost."""

    def __init__(self, remains: Remains, library: Library) -> None:
        self.remains, self.library = remains, library
        self.losses: list[str] = []
        self.sheets: Bodies = {}
        fresh, found = records.changes(None, new_campaign(library.rules)), remains.present.changes[0]
        if "rules" not in found:
            self.losses.append("The house rules that it began with; today's stand in.")
        self.beginning = fresh | found
        self.state = records.restored(None, self.beginning)

    def changes(self, number: int) -> Bodies:
        bodies = dict(self.remains.present.changes[number])
        self.sheets |= {key: body for key, body in bodies.items() if key.startswith("sheet/") and body}
        for key, body in list(bodies.items()):
            kind, _, who = key.partition("/")
            if kind in ("combatant", "sheet") and body is None:
                bodies[f"combatant/{who}"] = bodies[f"sheet/{who}"] = None
            elif kind == "combatant" and body and not self.state.find(int(who)):
                bodies[f"sheet/{who}"] = self.sheets.get(f"sheet/{who}") or self._stand_in_sheet(body)
        state = records.restored(self.state, bodies)
        self.state = self._with_its_fights(state)
        return bodies | records.changes(state, self.state)

    def _stand_in_sheet(self, combatant: str) -> str | None:
        name = records.combatant_name(combatant)
        sheet, source = Sheet(name=name), "a blank one"
        with suppress(Refusal):
            sheet, source = self.library.get(Sheet, split_copy(name)[0]), "the library's"
        self.losses.append(f"The sheet of {name}; {source} stands in.")
        return records.body_of(sheet)

    def _with_its_fights(self, state: State) -> State:
        """Every fight that is referred to must exist."""
        needed = {
            state.world.fight,
            *(who.fight for who in (*state.present.values(), *state.absent.values())),
        }
        missing = {each: Fight(id=each, name=f"Fight {each}") for each in needed - state.fights.keys()}
        return state._replace(fights={**state.fights, **missing}) if missing else state

    def entry(self, number: int) -> Entry:
        if found := self.remains.present.entries.get(number):
            return found
        return Entry(
            number=number,
            line=f"note {_LOST}",
            base=number - 1,
            fight=self.state.world.fight,
            round=self.state.turn.round,
            clock=self.state.world.clock,
            at=0,
            events=(Event(kind=Kind.NOTE, what=_LOST),),
        )


def _write_abandoned(file: CampaignFile, remains: Remains, last: int) -> int:
    """Each line is kept up to its first gap. Returns how many entries of them all are known to be lost."""
    ends: dict[int | None, int] = {None: last}
    for line in sorted(remains.lines.values(), key=lambda line: line.fork):
        play, end = remains.abandoned[line.id], line.fork
        incomplete = play.incomplete
        while end < line.last and end + 1 in play.entries and end + 1 not in incomplete:
            end += 1
        if end > line.fork and line.fork <= ends.get(line.parent, -1):
            played = [
                (EntryRow.of(play.entries[number]), play.changes[number])
                for number in range(line.fork + 1, end + 1)
            ]
            lines.store(file, line._replace(last=end, head=min(line.head, end)), played)
            ends[line.id] = end
    unlisted = sum(
        len(play.entries) for owner, play in remains.abandoned.items() if owner not in remains.lines
    )
    return unlisted + sum(line.last - ends.get(line.id, line.fork) for line in remains.lines.values())


def _losses(remains: Remains) -> Iterator[str]:
    if unread := set(range(1, remains.last + 1)) - remains.present.entries.keys():
        yield f"The words and dice of entries {_ranges(unread)}; a note stands in for each."
    if incomplete := remains.incomplete:
        yield (
            f"Some of what entries {_ranges(incomplete)} changed. "
            "Each combatant is right again from the next entry that changed it."
        )
    if remains.last_known > remains.last:
        yield f"Everything after entry {remains.last}; there were at least {remains.last_known}."
    if remains.head is None:
        yield "How far it had been undone; it opens at its last entry."


def _write(
    file: CampaignFile, remains: Remains, library: Library, report: Callable[[int], None]
) -> list[str]:
    losses, last = list(_losses(remains)), remains.last
    head = last if remains.head is None else max(0, min(remains.head, last))
    work = _Rebuilding(remains, library)
    file.create(work.beginning, stamps.after(""))
    file.begin()
    for number in range(1, last + 1):
        bodies = work.changes(number)
        file.append(work.entry(number), bodies)
        if number <= head:
            file.move_head(bodies)
        report(number)
    if lost_aside := _write_abandoned(file, remains, last):
        losses.append(f"Entries of abandoned lines: {lost_aside}.")
    file.set_mark(Head(head, max(remains.revision, last), 0, stamps.after("")))
    file.commit()
    return losses + work.losses


def _remains(path: Path) -> Remains:
    data = path.read_bytes()
    refuse_newer(path, data[:100])
    return Remains(data)


def repair(path: Path, new: Path, library: Library, report: Callable[[int], None]) -> Repaired:
    """The damaged file is only read. The new one appears whole or not at all."""
    if new.exists() or backups.journal_of(new).exists():
        raise Refusal(f"{new} already exists; name a new file")
    if not new.parent.is_dir():
        raise Refusal(f"cannot create {new}: there is no folder {new.parent}")
    if backups.journal_of(path).exists():
        # Opening it rolls back a commit that a crash left half written.
        with suppress(FileFault):
            CampaignFile.open(path, viewing=True).close()
    remains = _remains(path)
    if not remains.present.entries and not remains.present.changes:
        raise Refusal(f"nothing of a campaign can be read in {path}")
    backup = backups.newest(path)
    borrowed = remains.borrow(_remains(backup)) if backup else 0
    with tempfile.TemporaryDirectory(dir=new.parent, prefix=".") as folder:
        draft = Path(folder, new.name)
        with closing(CampaignFile(draft, connect(draft, viewing=False))) as file:
            losses = _write(file, remains, library, report)
        with closing(History(draft)) as history:
            repaired = Repaired(history.last, len(history.abandoned()), borrowed, losses)
        draft.rename(new)
    return repaired
