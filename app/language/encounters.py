"""An encounter is the commands that set it out: playing them, and writing them for the present line-up."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from app.language.context import Context
from app.language.parsing import parse
from app.language.performing import perform
from app.language.tokens import assignments, quote
from rules.library import editing
from rules.library.library import Library
from rules.naming import fold, split_copy
from rules.refusal import AlreadySo, Refusal
from rules.sheets.items import Encounter
from rules.sheets.sheet import Sheet
from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.state import State

_SETTING_OUT = (
    "add",
    "new",
    "set",
    "group",
    "board",
    "init",
    "condition",
    "hurt",
    "hide",
    "position",
    "takeoff",
    "note",
    "say",
)


def _own(state: State, before: State) -> list[Combatant]:
    """The party, and those the encounter has added, under the names they would have in an empty fight."""
    own, copies = [], Counter[str]()
    for who in state.present.values():
        stem = split_copy(who.name)[0]
        if who.id not in before.present and fold(stem) in before.fight.copies:
            copies[stem] += 1
            own.append(who.but(name=f"{stem} {copies[stem]}" if copies[stem] > 1 else stem))
        elif who.id not in before.present or who.side is Side.PARTY:
            own.append(who)
    return own


def set_out(context: Context, encounter: Encounter) -> None:
    before = context.state
    for line in encounter.commands:
        context.narrowed = _own(context.state, before)
        try:
            if command := parse(line):
                if command.verb.name not in _SETTING_OUT:
                    raise Refusal(f"an encounter may use only {', '.join(_SETTING_OUT)}")
                context.scene.overruled = command.overruled
                perform(context, command)
        except AlreadySo:
            continue
        except Refusal as refusal:
            raise Refusal(f"encounter '{encounter.name}': commands: at '{line}': {refusal}") from None


def _stem(who: Combatant) -> str:
    """Copies are numbered afresh when loaded. The party keeps its names."""
    return who.name if who.side is Side.PARTY else split_copy(who.name)[0]


def _joining(library: Library, members: list[Combatant], *, grouped: bool) -> str:
    who, count = members[0], len(members)
    name = _stem(who)
    flags = f" x{count}" * (count > 1) + " group" * grouped + " hidden" * who.hidden
    listed = library.get(Sheet, who.sheet.name) if library.listing(Sheet, who.sheet.name) else None
    # A party member is the campaign's own record, whatever has changed on the sheet.
    if listed and (listed == who.sheet or listed.side is who.side is Side.PARTY):
        return f"add {quote(listed.name)}{flags}" + f" as {quote(name)}" * (fold(name) != fold(listed.name))
    base = listed or Sheet(name=name)
    changes = list(editing.differences(who.sheet, base))
    try:
        editing.edit(library, base, changes)
    except Refusal:
        raise Refusal(
            f"{who.name} has items that no content file holds; first use save {quote(who.name)}"
        ) from None
    fields = assignments(changes)
    return f"new {quote(name)}{flags}{f' like={quote(listed.name)}' if listed else ''}{fields}"


def line_up(state: State, library: Library) -> Iterator[str]:
    present = [who for who in state.present.values() if who.summoner is None]
    names: dict[int, str] = {}
    copies, groups = Counter[str](), dict[int, list[Combatant]]()
    totals = Counter(map(_stem, present))
    for who in present:
        stem = _stem(who)
        copies[stem] += 1
        names[who.id] = quote(f"{stem} {copies[stem]}" if totals[stem] > 1 else stem)
        if who.seat.group:
            groups.setdefault(who.seat.group, []).append(who)
    for _, run in groupby(present, lambda who: (_stem(who), who.sheet, who.seat.group, who.hidden)):
        members = list(run)
        whole = len(members) > 1 and groups.get(members[0].seat.group or 0) == members
        yield _joining(library, members, grouped=whole)
        if whole:
            del groups[members[0].seat.group or 0]
    yield from (
        f"group {','.join(names[who.id] for who in each)}" for each in groups.values() if len(each) > 1
    )
    for who in present:
        if craft := state.here(who.seat.aboard):
            yield f"board {names[who.id]} {names[craft.id]}" + " pilot" * (craft.seat.pilot == who.id)
        if who.id in state.initiative.pinned and who.id in state.initiative.scores:
            yield f"init {names[who.id]} {state.initiative.scores[who.id]} keep"
        # Once the fight has begun, Position is its outcome and not its line-up.
        if who.seat.position is not None and not state.turn.round:
            yield f"position {names[who.id]} {who.seat.position}" + " !" * (not who.sheet.can_fly)
