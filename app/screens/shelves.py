"""How the library sorts, finds and tags its entries, and what Enter does with each."""

import re
from typing import NamedTuple

from app.drawing.text import Ink, Span
from app.screens.editor.form import UNNAMED
from rules.campaign import shop
from rules.library.library import Library, Listing, Shelf
from rules.naming import as_key, fold
from rules.refusal import Refusal
from rules.sheets.items import Ability, BagItem, Encounter, Item
from rules.sheets.sheet import Sheet, SheetKind
from rules.sheets.values import Side
from rules.state.combatant import Combatant


class Rack(NamedTuple):
    """One tab of the library."""

    shelves: tuple[Shelf, ...]
    blank: Item = Sheet(name=UNNAMED)  # What a new entry there starts from.
    party: bool | None = None  # Whether its sheets are the party's, where that matters.
    for_sale: bool = False  # It holds only what has a price, and Enter buys.


RACKS = {
    "All": Rack(tuple(Shelf)),
    "Heroes": Rack((Shelf.CHARACTER,), Sheet(name=UNNAMED, side=Side.PARTY), party=True),
    "Foes": Rack((Shelf.CHARACTER,), party=False),
    "Craft": Rack((Shelf.VEHICLE,), Sheet(name=UNNAMED, kind=SheetKind.VEHICLE)),
    "Encounters": Rack((Shelf.ENCOUNTER,)),
    "Items": Rack((Shelf.ITEM,), BagItem(name=UNNAMED)),
    "Weapons": Rack((Shelf.WEAPON,)),
    "Armour": Rack((Shelf.ARMOR,)),
    "Spells": Rack((Shelf.SPELL,)),
    "Espers": Rack((Shelf.ESPER,), Sheet(name=UNNAMED, kind=SheetKind.ESPER)),
    "Abilities": Rack((Shelf.ABILITY,), Ability(name=UNNAMED)),
    "Runes": Rack((Shelf.RUNE,)),
    "Conditions": Rack((Shelf.CONDITION,)),
    "Shop": Rack(
        (Shelf.ITEM, Shelf.WEAPON, Shelf.ARMOR, Shelf.SPELL, Shelf.ESPER),
        BagItem(name=UNNAMED),
        for_sale=True,
    ),
}


class Use(NamedTuple):
    hint: str
    command: str


_USES = {
    Shelf.ENCOUNTER: Use("loads it", "load {name}"),
    Shelf.WEAPON: Use("gives it to {who}", "set {who} weapons+={name}"),
    Shelf.ARMOR: Use("gives it to {who}", "set {who} armor+={name}"),
    Shelf.ITEM: Use("gives one to {who}", "set {who} items+={name}"),
    Shelf.ABILITY: Use("gives it to {who}", "set {who} abilities+={name}"),
    Shelf.RUNE: Use("gives it to {who}", "set {who} runes+={name}"),
    Shelf.SPELL: Use("teaches it to {who}", "{who}: learn {name}"),
    Shelf.CONDITION: Use("puts it on {who}", "condition {who} {name}"),
    Shelf.TEMPERAMENT: Use("gives it to {who}", "set {who} temperament={name}"),
}
_KINDS = {Shelf.VEHICLE: "craft", Shelf.ARMOR: "armour", Shelf.TEMPERAMENT: "temper"}


def use(rack: Rack, listing: Listing) -> Use:
    if rack.for_sale:
        return Use("buys it for {who}", "{who}: buy {name}")
    return _USES.get(listing.shelf, Use("adds it to the fight", "add {name}"))


def is_hero(listing: Listing) -> bool:
    """Read from the written table, since checking every sheet would delay the first paint."""
    sides = (str(value) for key, value in listing.table.items() if as_key(key) == "side")
    return listing.shelf is Shelf.CHARACTER and as_key(next(sides, "")) == Side.PARTY


def kind(listing: Listing) -> Span:
    if listing.shelf is Shelf.CHARACTER:
        return ("hero", Ink.PARTY) if is_hero(listing) else ("foe", Ink.FOES)
    return _KINDS.get(listing.shelf, listing.shelf), Ink.FAINT


def _is_for_sale(library: Library, listing: Listing) -> bool:
    try:
        return shop.price(library.rules, library.get(listing.shelf.model, listing.name)) is not None
    except Refusal:
        return False


def search(library: Library, rack: Rack, text: str) -> list[Listing]:
    """Every word must be found somewhere in an entry. A match in the name ranks first."""
    words = [fold(word) for word in text.split()]
    found = [
        each
        for shelf in rack.shelves
        for each in library.listings(shelf.model)
        if each.shelf is shelf
        and (rack.party is None or is_hero(each) == rack.party)
        and all(word in fold(f"{each.shelf}{list(each.table.values())}") for word in words)
        and (not rack.for_sale or _is_for_sale(library, each))
    ]
    whole = "".join(words)

    def rank(listing: Listing) -> tuple[bool, ...]:
        name = fold(listing.name)
        return name != whole, not name.startswith(whole), not names_it(text, listing), whole not in name

    return sorted(found, key=rank) if words else found


def names_it(text: str, listing: Listing) -> bool:
    """Whether the text begins the entry's name, or each of its words begins a word of that name."""
    parts = [fold(part) for part in listing.name.split()]
    begun = all(any(part.startswith(fold(word)) for part in parts) for word in text.split())
    return begun or fold(listing.name).startswith(fold(text))


def tag(library: Library, listing: Listing, buyer: Combatant | None) -> Span:
    """A few words for its row: an encounter's label, or a price, in red if the buyer has less."""
    if listing.shelf in (Shelf.CHARACTER, Shelf.VEHICLE):
        return "", Ink.FAINT
    try:
        entry = library.get(listing.shelf.model, listing.name)
    except Refusal:
        return "faulty", Ink.HOT
    if isinstance(entry, Encounter):
        label = re.split(r"\W", entry.rehearsed)[0].lower()
        return ", ".join(filter(None, ("air" if entry.air else "", label))), Ink.COOL
    if (price := shop.price(library.rules, entry)) is None:
        return "", Ink.FAINT
    has = getattr(buyer, price.currency, None)
    return (
        f"{price.amount:,} {price.currency}",
        Ink.HOT if has is not None and has < price.amount else Ink.FAINT,
    )


def purse(who: Combatant) -> list[str]:
    """The counts that they keep."""
    return [f"{count:,} {unit}" for count, unit in ((who.gil, "gil"), (who.xp, "xp")) if count is not None]


def held(who: Combatant | None, listing: Listing) -> int:
    """How many of it they have."""
    if who is None:
        return 0
    sheet = who.sheet
    counts = {Shelf.ITEM: who.items, Shelf.ESPER: who.purchased}.get(listing.shelf, {})
    things: dict[Shelf, tuple[Item, ...]] = {
        Shelf.WEAPON: sheet.weapons,
        Shelf.ARMOR: sheet.armor,
        Shelf.SPELL: sheet.spells,
        Shelf.ABILITY: sheet.abilities,
    }
    return counts.get(listing.name, 0) + sum(
        each.name == listing.name for each in things.get(listing.shelf, ())
    )
