"""Declaring a verb. One function yields its parsing, completion, help and manual entry.

Positional parameters are its arguments, keyword-only ones its options, and the docstring its help.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NamedTuple, TypeVar, get_args

from app.language.context import Context
from rules.dice.pool import RollName
from rules.record import Choice

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Topic(Choice):
    ROSTER = "Who is in the fight"
    TURNS = "Turns"
    DAMAGE = "Damage and conditions"
    ATTACKS = "Attacks and rolls"
    AIR = "The air"
    MAGIC = "Magic"
    RUNES = "Runes"
    THINGS = "Items, abilities and rewards"
    CAMPAIGN = "The campaign"
    CORRECTIONS = "Corrections"
    SCREEN = "The screen"


class Form(Choice):
    WORD = "word"
    REST = "rest"  # All the rest of the line, literally.
    COUNT = "count"  # x3
    SPACED = "spaced"  # An option whose value follows a space, as in `as Dan`.
    FLAG = "flag"


@dataclass(frozen=True)
class Word:
    """A kind of argument: how it is read, and what to offer while it is typed."""

    label: str
    read: Callable[[Context, str], Any]
    offer: Callable[[Context], Iterable[str]] = lambda _: ()
    form: Form = Form.WORD
    suits: Callable[[Context], bool] = lambda _: True  # Whether it is worth offering as an option.


class Parameter(NamedTuple):
    name: str
    word: Word
    required: bool

    @property
    def key(self) -> str:
        return self.name.rstrip("_")

    @property
    def usage(self) -> str:
        spellings = {Form.FLAG: self.key, Form.COUNT: "xN", Form.SPACED: f"{self.key} {self.word.label}"}
        return spellings.get(self.word.form, f"{self.key}={self.word.label}")


@dataclass
class Verb:
    name: str
    topic: Topic
    handler: Callable[..., Any]
    rolls: tuple[RollName, ...] = ()  # The first is the one that a bare `edge` or `dice=` applies to.
    each: bool = False  # Several actors may give it at once.
    when: str = ""  # For a verb with several forms: what the rest of the line looks like in this one.
    aliases: tuple[str, ...] = field(default=())

    def _parameters(self, kind: object) -> list[Parameter]:
        return [
            Parameter(each.name, get_args(each.annotation)[1], each.default is each.empty)
            for each in list(inspect.signature(self.handler).parameters.values())[1:]
            if each.kind is kind
        ]

    @cached_property
    def arguments(self) -> list[Parameter]:
        return self._parameters(inspect.Parameter.POSITIONAL_OR_KEYWORD)

    @cached_property
    def options(self) -> dict[str, Parameter]:
        return {each.key: each for each in self._parameters(inspect.Parameter.KEYWORD_ONLY)}

    @cached_property
    def assignments(self) -> Word | None:
        return next((each.word for each in self._parameters(inspect.Parameter.VAR_POSITIONAL)), None)

    @cached_property
    def is_literal(self) -> bool:
        return any(each.word.form is Form.REST for each in self.arguments)

    @property
    def help(self) -> str:
        return " ".join((self.handler.__doc__ or "").split())

    @property
    def plain_help(self) -> str:
        """Without the manual's Markdown."""
        return self.help.replace("`", "")

    @property
    def summary(self) -> str:
        return self.plain_help.split(". ")[0].rstrip(".")

    @cached_property
    def usage(self) -> str:
        arguments = (each.word.label if each.required else f"[{each.word.label}]" for each in self.arguments)
        rest = [f"[{self.assignments.label} …]"] if self.assignments else []
        return " ".join(
            [self.name, *arguments, *(f"[{each.usage}]" for each in self.options.values()), *rest]
        )

    def fits(self, rest: str) -> bool:
        return not self.when or bool(re.fullmatch(self.when, rest, re.IGNORECASE))


_DECLARED: dict[str, list[Verb]] = {}


@cache
def vocabulary() -> Mapping[str, list[Verb]]:
    """Each verb's forms, by name and alias. They are imported when first needed, after the first paint."""
    package = import_module("app.language.verbs")
    for module in iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
    return _DECLARED


def verb(name: str, topic: Topic, **traits: Any) -> Callable[[Handler], Handler]:
    def declare(handler: Handler) -> Handler:
        declared = Verb(name, topic, handler, **traits)
        for spelling in (name, *declared.aliases):
            _DECLARED.setdefault(spelling, []).append(declared)
        return handler

    return declare


def every_verb(topic: Topic | None = None) -> list[Verb]:
    declared = (each for name, forms in vocabulary().items() for each in forms if each.name == name)
    return [each for each in declared if topic in (None, each.topic)]
