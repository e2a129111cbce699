"""From a line to a verb and the words for each of its parameters."""

import re
from dataclasses import dataclass, field
from typing import Any

from app.language import roll_options, tokens
from app.language.context import Context
from app.language.verb import Form, Parameter, Verb, vocabulary
from rules.library.editing import Assignment, Operator
from rules.naming import as_key, nearest, pick, unknown
from rules.refusal import Refusal

_COUNT = re.compile(r"[x×]([0-9]+)", re.IGNORECASE)


class Incomplete(Refusal):
    """The line lacks an argument. While it is being typed, that is no fault."""


@dataclass
class Command:
    """A line sorted by shape alone. Its words are not yet looked up."""

    verb: Verb
    actors: str | None
    overruled: bool = False
    arguments: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    assignments: list[Assignment] = field(default_factory=list)
    rolls: list[tuple[str, str]] = field(default_factory=list)
    open_option: Parameter | None = None  # As after `add Guard as`.


def find_verb(name: str, rest: str = "") -> Verb:
    forms = vocabulary().get(name)
    if forms is None:
        if named := re.match(r"[^:]*:", rest):
            raise Refusal(f'a name of several words takes quotes: "{name} {named[0][:-1].strip()}":')
        forms = vocabulary()[pick("command", name, vocabulary())]
    return next(form for form in forms if form.fits(rest))


def parse(text: str, form: Verb | None = None) -> Command | None:
    """`form` picks one of a verb's forms, which the line's shape does otherwise."""
    line = tokens.split_line(text)
    if line is None:
        return None
    if not line.verb:
        raise Incomplete("a command is missing")
    rest, overruled = tokens.without_overrule(line.rest)
    verb = form or find_verb(line.verb, rest)
    if verb.is_literal:
        return Command(verb, line.actors, arguments=[line.rest] if line.rest else [])
    command = Command(verb, line.actors, overruled)
    words = _values_rejoined(verb, tokens.words(rest))
    bare_left = sum(not tokens.option(word) for word in words)
    for word in words:
        if option := tokens.option(word):
            _take_option(command, *option)
        else:
            bare_left -= 1
            _take_bare(command, word, bare_left)
    return command


def _values_rejoined(verb: Verb, words: list[str]) -> list[str]:
    """Once the arguments are all given, a stray word goes on the value before it: `armor=Plate Armor`."""
    joined: list[str] = []
    bare, flags = 0, [key for key, each in verb.options.items() if each.word.form is not Form.WORD]
    for word in words:
        key = as_key(word)
        stray = not (
            tokens.option(word) or key in flags or roll_options.is_flag(key) or _COUNT.fullmatch(word)
        )
        spaced = verb.options.get(as_key(joined[-1])) if joined else None
        if spaced and spaced.word.form is Form.SPACED and bare >= len(verb.arguments):
            joined[-1] += f"={word}"
        elif (
            stray
            and bare >= len(verb.arguments)
            and joined
            and tokens.option(joined[-1])
            and joined[-1][-1].isalpha()
        ):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
            if stray:
                bare += 1
    return joined


def _option_keys(verb: Verb) -> list[str]:
    return [*verb.options, *(roll_options.KEYS if verb.rolls else ())]


def _take_option(command: Command, name: str, operator: str, value: str) -> None:
    verb, key = command.verb, as_key(name)
    if verb.assignments and key not in verb.options:
        command.assignments.append(Assignment(name, Operator(operator), tokens.unquote(value)))
        return
    if key not in verb.options and not roll_options.is_one(key):
        key = pick("option", key, _option_keys(verb))
    if operator != "=":
        raise Refusal(f"{key} takes = and not {operator}")
    if key in verb.options:
        command.options[key] = value
    else:
        command.rolls.append((key, value))


def _take_bare(command: Command, word: str, bare_left: int) -> None:
    verb, key = command.verb, as_key(word)
    if command.open_option:
        command.options[command.open_option.key], command.open_option = word, None
        return
    # A word that could be a flag is an argument while the arguments need it.
    if bare_left < sum(each.required for each in verb.arguments) - len(command.arguments):
        command.arguments.append(word)
        return
    option = verb.options.get(key)
    counted = next((each for each in verb.options.values() if each.word.form is Form.COUNT), None)
    if option and option.word.form is Form.FLAG:
        command.options[key] = "yes"
    elif option and option.word.form is Form.SPACED:
        command.open_option = option
    elif counted and (count := _COUNT.fullmatch(word)):
        command.options[counted.key] = count[1]
    elif verb.rolls and roll_options.is_flag(key):
        command.rolls.append((key, "yes"))
    else:
        command.arguments.append(word)


def _misspelt_option(verb: Verb, word: str) -> Refusal | None:
    if as_key(word) in _option_keys(verb) or not nearest(tokens.unquote(word), _option_keys(verb)):
        return None
    return unknown("word", tokens.unquote(word), _option_keys(verb))


def _stray(verb: Verb, word: str) -> Refusal:
    if as_key(word) in _option_keys(verb):
        return Refusal(f"{word} takes a value: {word}=…")
    return Refusal(
        f"'{tokens.unquote(word)}' is one word too many (a name with spaces takes quotes): {verb.usage}"
    )


def read(context: Context, command: Command) -> tuple[list[Any], dict[str, Any]]:
    """Look the words up, as the arguments and options of the verb's function."""
    verb, words = command.verb, command.arguments
    if len(words) > len(verb.arguments):
        arguments = _read_with_spare(context, command)
    else:
        arguments = [each.word.read(context, word) for each, word in zip(verb.arguments, words, strict=False)]
    missing = command.open_option or next(
        (each for each in verb.arguments[len(words) :] if each.required), None
    )
    if missing:
        raise Incomplete(f"{missing.word.label} is missing: {verb.usage}")
    options = {}
    for key, word in command.options.items():
        if not word:
            raise Incomplete(f"{key}= needs a value")
        options[verb.options[key].name] = verb.options[key].word.read(context, word)
    return [*arguments, *command.assignments], options


def _read_with_spare(context: Context, command: Command) -> list[Any]:
    """The last argument may be several words, as in `add Sky Armor`. Numbers never run together."""
    verb, count = command.verb, len(command.verb.arguments)
    spare, last = command.arguments[count], " ".join(command.arguments[count - 1 :])
    misspelt = _misspelt_option(verb, spare)
    if not count or verb.assignments or re.search(r"[0-9] [0-9]", last):
        raise misspelt or _stray(verb, spare)
    try:
        words = [*command.arguments[: count - 1], last]
        return [each.word.read(context, word) for each, word in zip(verb.arguments, words, strict=True)]
    except Refusal as refusal:
        raise misspelt or (_stray(verb, spare) if count > 1 else refusal) from None
