"""An entry of the library in full, as it would be used."""

from collections.abc import Iterator

from app.drawing.text import SIDE_INKS, Ink, Line, fit, line, wrap
from app.panes.sheet import of_sheet
from app.reports import items
from rules import limits
from rules.library.library import Library, Listing
from rules.refusal import Refusal
from rules.sheets.items import Armor, Encounter, Item, Weapon
from rules.sheets.sheet import Sheet
from rules.state.combatant import Combatant

_LABEL = 12


def describe_listing(
    library: Library, listing: Listing, width: int, hero: Combatant | None = None
) -> Iterator[Line]:
    try:
        entry = library.get(listing.shelf.model, listing.name)
    except Refusal as refusal:
        yield from wrap(str(refusal), width, Ink.HOT)
        return
    yield from describe(library, entry, width)
    if hero and (changes := _difference(library, hero.own_sheet(), entry, width)):
        yield Line()
        yield line(f"{hero.name}, with it", SIDE_INKS[hero.side])
        yield from changes
    yield Line()
    yield from wrap(f"From {listing.source}", width, Ink.FAINT)


def _difference(library: Library, sheet: Sheet, entry: Item, width: int) -> list[Line]:
    """The lines of a sheet that a weapon or a piece of armour would bring."""
    if sheet.is_craft or not isinstance(entry, Weapon | Armor):
        return []
    if isinstance(entry, Weapon):
        other = sheet.but(weapons=(*sheet.weapons[: limits.ITEMS - 1], entry))
    else:
        other = sheet.but(armor=(*sheet.armor[: limits.ITEMS - 1], entry))
    before = of_sheet(library, sheet, width)
    return [each for each in of_sheet(library, other, width) if each not in before]


def describe(library: Library, entry: Item, width: int) -> Iterator[Line]:
    if isinstance(entry, Sheet):
        yield from of_sheet(library, entry, width)
    elif isinstance(entry, Encounter):
        yield from _encounter(entry, width)
    else:
        for label, text in items.fields(entry):
            yield from _fact(label, text, width)


def _fact(label: str, text: str, width: int, ink: Ink = Ink.PLAIN) -> Iterator[Line]:
    room = max(_LABEL, len(label) + 1)
    for place, each in enumerate(wrap(text, max(8, width - room), ink)):
        yield Line(((fit("" if place else label, room), Ink.FAINT), *each.spans))


def _encounter(encounter: Encounter, width: int) -> Iterator[Line]:
    if encounter.notes:
        yield from wrap(encounter.notes, width)
        yield Line()
    yield from _fact("Starts", "in the air" if encounter.air else "on the ground", width, Ink.COOL)
    if encounter.rehearsed:
        yield from _fact("Rehearsed", encounter.rehearsed, width, Ink.STRONG)
    yield Line()
    yield line("Line-up", Ink.FAINT)
    for command in encounter.commands:
        yield from wrap(command, width, indent=2)
