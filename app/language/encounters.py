"""An encounter is the commands that set it out: playing them, and writing them for the present line-up."""

from collections.abc import Iterator
from itertools import groupby

from app.language.context import Context
from app.language.parsing import parse
from app.language.performing import perform
from app.language.tokens import quote
from rules.library import Library
from rules.naming import fold, split_copy
from rules.refusal import AlreadySo, Refusal
from rules.sheets import editing
from rules.sheets.editing import Assignment, Operator, spelt
from rules.sheets.items import Encounter
from rules.sheets.sheet import Sheet
from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.state import State

_SETTING_OUT = (
    "add",
    "new",
    "set",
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


def set_out(context: Context, encounter: Encounter) -> None:
    for line in encounter.commands:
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


def _differences(sheet: Sheet, base: Sheet) -> Iterator[Assignment]:
    values = {
        field: spelt(getattr(sheet, field))
        for field in Sheet.model_fields
        if getattr(sheet, field) != getattr(base, field)
    }
    ratings = {
        str(each): rating for each, rating in sheet.attributes.items() if base.attributes.get(each) != rating
    }
    skills = {
        name: sheet.skills.get(name, 0)
        for name in base.skills | sheet.skills
        if sheet.skills.get(name) != base.skills.get(name)
    }
    for field, value in (values | ratings | skills).items():
        if field not in ("name", "attributes", "skills"):
            yield Assignment(field, Operator.SET, str(value))


def _joining(library: Library, members: list[Combatant]) -> str:
    who, count = members[0], len(members)
    name = split_copy(who.name)[0] if count > 1 else who.name
    flags = f" x{count}" * (count > 1) + " group" * (who.seat.group is not None) + " hidden" * who.hidden
    listed = library.get(Sheet, who.sheet.name) if library.listing(Sheet, who.sheet.name) else None
    # A party member is the campaign's own record, whatever has changed on the sheet.
    if listed and (listed == who.sheet or listed.side is who.side is Side.PARTY):
        return f"add {quote(listed.name)}{flags}" + f" as {quote(name)}" * (fold(name) != fold(listed.name))
    base = listed or Sheet(name=name)
    changes = list(_differences(who.sheet, base))
    try:
        editing.edit(library, base, changes)
    except Refusal:
        raise Refusal(
            f"{who.name} has items that no content file holds; first use save {quote(who.name)}"
        ) from None
    fields = "".join(f" {each.field}={quote(each.text)}" for each in changes)
    return f"new {quote(name)}{flags}{f' like={quote(listed.name)}' if listed else ''}{fields}"


def line_up(state: State, library: Library) -> Iterator[str]:
    present = [who for who in state.present.values() if who.summoner is None]
    names: dict[int, str] = {}
    highest: dict[str, int] = {}
    for _, run in groupby(
        present, lambda who: (split_copy(who.name)[0], who.sheet, who.seat.group, who.hidden)
    ):
        members = list(run)
        yield _joining(library, members)
        # Copies are numbered afresh when loaded, so later commands must use the new numbers.
        stem, number = split_copy(members[0].name)
        for who in members:
            highest[stem] = (
                highest.get(stem, 0) + 1 if len(members) > 1 else max(highest.get(stem, 0), number or 1)
            )
            names[who.id] = quote(f"{stem} {highest[stem]}" if len(members) > 1 else who.name)
    for who in present:
        if craft := state.here(who.seat.aboard):
            yield f"board {names[who.id]} {names[craft.id]}" + " pilot" * (craft.seat.pilot == who.id)
        if who.id in state.initiative.pinned and who.id in state.initiative.scores:
            yield f"init {names[who.id]} {state.initiative.scores[who.id]} keep"
