"""An entry of the library as fields of text, each checked on its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from app.console.completion import Offers, narrowed
from app.drawing.text import Line
from rules.library.editing import spelt
from rules.library.library import Library
from rules.refusal import Refusal
from rules.sheets.checking import FieldFault
from rules.sheets.items import Item

Edited = TypeVar("Edited", bound=Item)
UNNAMED = "Unnamed"


class Shape(Enum):
    SHORT = auto()  # A number or the like, which typing replaces.
    WORD = auto()  # One name, which typing replaces.
    LIST = auto()  # Names with commas between, which typing adds to.
    PROSE = auto()
    CHOICE = auto()
    SWITCH = auto()


class Field(NamedTuple):
    key: str
    label: str
    shape: Shape
    guide: str = ""


class Form(ABC, Generic[Edited]):
    def __init__(self, library: Library, base: Edited, *, named: bool = True) -> None:
        """Unless it is `named`, the name is left for the user to give."""
        self.library, self.base, self._named = library, base, named
        self.typed: dict[str, str] = {}  # Only what differs from the base.
        self.result = base  # With every field that is in order.
        self.faults: dict[str, str] = {}
        self._check()

    @property
    @abstractmethod
    def noun(self) -> str: ...

    @abstractmethod
    def sections(self) -> dict[str, list[Field]]:
        """The fields that suit the entry as it now stands. Short ones come last, since they share rows."""

    @abstractmethod
    def applied(self, entry: Edited, key: str, text: str) -> Edited: ...

    @abstractmethod
    def choices(self, key: str) -> Sequence[str]: ...

    @abstractmethod
    def preview(self, width: int) -> Iterable[Line]: ...

    def written(self, key: str) -> str:
        """The base's value, as one would type it."""
        return spelt(getattr(self.base, key))

    def text(self, key: str) -> str:
        return self.typed.get(key, self._untouched(key))

    def _untouched(self, key: str) -> str:
        return self.written(key) if self._named or key != "name" else ""

    def enter(self, key: str, text: str) -> None:
        self.typed[key] = text
        if text == self._untouched(key):
            del self.typed[key]
        self._check()

    def _check(self) -> None:
        self.result, self.faults = self.base, {}
        keys = [
            field.key for fields in self.sections().values() for field in fields if field.key in self.typed
        ]
        self._apply(keys)
        # One field may be in order only once a later one has changed.
        self._apply(list(self.faults))
        if not self.text("name").strip():
            self.faults["name"] = "it needs one"

    def _apply(self, keys: list[str]) -> None:
        for key in keys:
            try:
                self.result = self.applied(self.result, key, self.typed[key].strip())
                self.faults.pop(key, None)
            except Refusal as refusal:
                self.faults[key] = refusal.cause if isinstance(refusal, FieldFault) else str(refusal)

    def offers(self, key: str, text: str) -> Offers:
        """What could finish the last name in the text."""
        start = len(text) - len(text.rpartition(",")[2].lstrip())
        return Offers(start, narrowed(self.choices(key), text[start:]))
