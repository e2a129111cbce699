"""Everything the content files define, found by name and checked when first used."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from rules.library import reading
from rules.naming import as_key, fold, unknown
from rules.record import Choice
from rules.refusal import Refusal
from rules.sheets.checking import Table, checked, with_plain_keys
from rules.sheets.house import Rules
from rules.sheets.items import (
    Ability,
    Armor,
    BagItem,
    Condition,
    Encounter,
    Item,
    Rune,
    Spell,
    Temperament,
    Weapon,
)
from rules.sheets.sheet import Sheet

T = TypeVar("T", bound=Item)


class Shelf(Choice):
    CHARACTER = "character"
    VEHICLE = "vehicle"
    ESPER = "esper"
    ENCOUNTER = "encounter"
    WEAPON = "weapon"
    ARMOR = "armor"
    SPELL = "spell"
    ITEM = "item"
    ABILITY = "ability"
    RUNE = "rune"
    CONDITION = "condition"
    TEMPERAMENT = "temperament"

    @property
    def model(self) -> type[Item]:
        return _MODELS.get(self, Sheet)


_MODELS: dict[Shelf, type[Item]] = {
    Shelf.ENCOUNTER: Encounter,
    Shelf.WEAPON: Weapon,
    Shelf.ARMOR: Armor,
    Shelf.SPELL: Spell,
    Shelf.ITEM: BagItem,
    Shelf.ABILITY: Ability,
    Shelf.TEMPERAMENT: Temperament,
    Shelf.RUNE: Rune,
    Shelf.CONDITION: Condition,
}
_NOUNS = {model: shelf.value for shelf, model in _MODELS.items()}


class Listing(NamedTuple):
    shelf: Shelf
    name: str
    table: Table
    source: str


class Library:
    def __init__(self, listings: Iterable[Listing], rules: Table, *, rules_in_doubt: bool = False) -> None:
        self._rules = rules
        self.rules_in_doubt = rules_in_doubt
        self._listings: dict[type[Item], dict[str, Listing]] = {shelf.model: {} for shelf in Shelf}
        self._usual: Table = {}  # The first temperament, which the others differ from.
        for listing in listings:
            if listing.shelf is Shelf.TEMPERAMENT and not self._usual:
                self._usual = listing.table | {"notes": ""}
            self._listings[listing.shelf.model][fold(listing.name)] = listing
        self._read: dict[tuple[type[Item], str], Any] = {}

    @cached_property
    def rules(self) -> Rules:
        return checked(Rules, self._rules)

    def listings(self, model: type[Item]) -> list[Listing]:
        return list(self._listings[model].values())

    def listing(self, model: type[Item], name: str) -> Listing | None:
        return self._listings[model].get(fold(name))

    def names(self, model: type[Item], shelf: Shelf | None = None) -> list[str]:
        return [each.name for each in self._listings[model].values() if shelf in (None, each.shelf)]

    def get(self, model: type[T], name: str) -> T:
        listing = self.listing(model, name)
        if listing is None:
            raise unknown(_NOUNS.get(model, "sheet"), name, self.names(model))
        if (model, listing.name) not in self._read:
            self._read[model, listing.name] = self.read(listing)
        item: T = self._read[model, listing.name]
        return item

    @cached_property
    def maneuvers(self) -> dict[str, Ability]:
        """The abilities that everyone has. A broken one is reported when the content is loaded."""
        found = {}
        for listing in self.listings(Ability):
            if any(as_key(key) == "maneuver" for key in listing.table):
                with suppress(Refusal):
                    found[listing.name] = self.get(Ability, listing.name)
        return {name: ability for name, ability in found.items() if ability.maneuver}

    def _weights(self, given: object) -> object:
        return self._usual["weights"] | given if isinstance(given, dict) else given

    def weight(self, name: str) -> str:
        if name not in self._usual["weights"]:
            raise unknown("weight", name, self._usual["weights"])
        return name

    def esper(self, name: str) -> str:
        """The proper spelling of an esper's name."""
        listing = self.listing(Sheet, name)
        if listing is None or listing.shelf is not Shelf.ESPER:
            raise unknown("esper", name, self.names(Sheet, Shelf.ESPER))
        return listing.name

    def read(self, listing: Listing) -> Item:
        try:
            table = with_plain_keys(listing.table)
            if listing.shelf.model is Sheet:
                return reading.sheet(self, {"kind": listing.shelf.value} | table)
            if listing.shelf is Shelf.TEMPERAMENT:
                table = self._usual | table | {"weights": self._weights(table.get("weights", {}))}
            return reading.item(self, listing.shelf.model, table)
        except Refusal as fault:
            raise Refusal(f"{listing.source}: {listing.shelf} '{listing.name}': {fault}") from None
