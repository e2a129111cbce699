"""What could come next on a line that is being typed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from app.language import names, tokens
from app.language.context import Context
from app.language.parsing import Command, parse
from app.language.verb import Form, vocabulary
from app.session.session import Session
from rules.dice.dice import Dice
from rules.naming import as_key, fold
from rules.refusal import Refusal
from rules.scene.scene import Scene

# The word under the cursor, which may stand in an open quote.
_LAST_WORD = re.compile(r'(?:"[^"]*"|[^\s"])*(?:"[^"]*)?')


class Offers(NamedTuple):
    start: int  # Where the text that an offer replaces begins.
    words: list[str]


def narrowed(candidates: Iterable[str], typed: str) -> list[str]:
    """Those whose name or value starts with what was typed, or else those that merely hold it."""
    wanted = fold(tokens.unquote(typed))
    folded = {each: fold(tokens.unquote(each)) for each in candidates}
    starting = [each for each, key in folded.items() if key.startswith(wanted) or f"={wanted}" in key]
    return starting or [each for each, key in folded.items() if wanted in key]


def offers(session: Session, line: str) -> Offers:
    start = next(found.start() for found in _LAST_WORD.finditer(line) if found.end() == len(line))
    history = session.history
    context = Context(Scene(history.state, session.library, Dice("")))
    try:
        head, word = tokens.split_line(line[:start]), line[start:]
        if head is None or not head.verb:
            actors = (
                []
                if head or not word
                else [f"{tokens.typed(who.name)}:" for who in context.state.present.values()]
            )
            verbs = [name for name, forms in vocabulary().items() if forms[0].name == name]
            return Offers(start, narrowed([*verbs, *actors], word))
        if head.actors:
            context.named = names.many(context.state.present.values(), head.actors)[0]
        command = parse(line[:start])
        if command and command.verb.name == "amend" and (last := history.latest()):
            amended = f"{tokens.without_overrule(last.command)[0]} {word}"
            found = offers(session, amended)
            return Offers(found.start + len(line) - len(amended), found.words)
        if command is None or command.verb.is_literal or word.isdecimal():
            return Offers(start, [])
        # Within an option's value or a list, only the last part is completed.
        kept = re.match(r'(?:"[^"]*"|[^"])*[=,]|', word)
        done = kept[0] if kept else ""
        forms = filter(None, (parse(line[:start], form) for form in vocabulary()[command.verb.name]))
        candidates = (each for form in forms for each in _candidates(context, form, done))
        return Offers(start + len(done), narrowed(candidates, word[len(done) :]))
    except Refusal:
        return Offers(start, [])


def _candidates(context: Context, command: Command, done: str) -> Iterable[str]:
    verb = command.verb
    if option := tokens.option(done):
        key = as_key(option[0])
        if key in verb.options:
            return verb.options[key].word.offer(context)
        offered = verb.assignments.offer(context) if verb.assignments else ()
        return [
            each.partition("=")[2] for each in offered if each.startswith(f"{key}=") and each != f"{key}="
        ]
    if command.open_option:
        return command.open_option.word.offer(context)
    coming = verb.arguments[len(command.arguments) :]
    candidates = list(coming[0].word.offer(context)) if coming else []
    if done or (coming and coming[0].required):
        return candidates
    for key, each in verb.options.items():
        if key in command.options or each.word.form is Form.COUNT or not each.word.suits(context):
            continue
        if each.word.form in (Form.FLAG, Form.SPACED):
            candidates.append(key)
        else:
            values = list(dict.fromkeys(each.word.offer(context)))
            candidates += [f"{key}={value}" for value in values] if 0 < len(values) <= 6 else [f"{key}="]
    if verb.assignments:
        candidates += [each for each in verb.assignments.offer(context) if each.endswith("=")]
    if verb.name == "auto" and command.arguments:
        return candidates
    return [*candidates, *(("edge", "dice=") if verb.rolls else ()), *(f"{name}=" for name in verb.rolls)]
