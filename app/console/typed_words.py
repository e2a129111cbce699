"""Telling words from keys, when someone types at the fight screen without `:`.

Keys act at once. Those that follow each other closely make a run, and when a run turns out to be text,
all that it did is taken back and the text moves to the command line.
"""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from app.console.completion import offers
from app.console.console import Console
from app.console.line_editor import LineEditor
from app.drawing.text import Ink
from app.language import tokens
from app.language.parsing import parse
from app.language.verb import vocabulary
from rules.dice.dice import RollNeeded
from rules.naming import fold
from rules.refusal import Refusal
from rules.sheets.values import Side

PAUSE = 1.2  # Seconds of stillness that end a run.
_SURE_LETTERS = 3  # With fewer, the start of a name is as likely to be the end of a word: `at`, `now`.
_SHORT_WORDS = ("no", "we", "up", "us", "um", "uh")
_ANSWERS = ("e", "w", "r", "g", "er", "wr")
_LETTERS = r"[^\W\d_]*"


class Keyboard(Protocol):
    def take(self, key: str, character: str | None) -> None:
        """Act on a key, as a key."""

    def is_key(self, character: str) -> bool: ...

    def remember(self) -> Callable[[], None]:
        """Return a function that puts the screen back as it is now."""


class Reading(Enum):
    KEYS = auto()
    UNSURE = auto()  # It fits the line that a key opened, but could as well be a word.
    STRAY = auto()  # It is nothing that the line expects.
    TEXT = auto()


@dataclass
class Run:
    take_back: Callable[[], None]
    changes_before: int
    changes: int = 0  # The session's count after its last key. Any other means that someone else has acted.
    pressed_at: float = 0.0
    keys: str = ""
    opened: str | None = None  # The line that its last key opened.
    refusal: str = ""

    @property
    def has_acted(self) -> bool:
        return self.changes != self.changes_before

    @property
    def word(self) -> str:
        """The letters that its keys end in."""
        return _first_letters(self.keys[::-1])[::-1]

    @property
    def is_a_whole_word(self) -> bool:
        word = self.word
        if word.lower() in _SHORT_WORDS or (self.refusal and len(word) > 1):
            return True
        return len(word) > 2 and len(set(word)) > 1 and _could_be_a_word(word)


def _first_letters(text: str) -> str:
    found = re.match(_LETTERS, text)
    return found[0] if found else ""


def _is_cased_as_a_word(letters: str) -> bool:
    return letters[1:].islower() or letters.isupper()


def _could_be_a_word(letters: str) -> bool:
    return len(letters) > 1 and _is_cased_as_a_word(letters) and bool(set(letters.lower()) & set("aeiouy"))


def _begins_a_command(text: str) -> bool:
    first = text.split(" ")[0]
    return (len(first) >= _SURE_LETTERS and first.lower() in vocabulary()) or ":" in first[1:]


class Typist:
    def __init__(self, console: Console, keyboard: Keyboard) -> None:
        self.console, self.session, self.keyboard = console, console.session, keyboard
        self._run: Run | None = None
        self._moved_to: LineEditor | None = None
        self._doubted = ""  # Keys that were taken for words, which one more Enter plays after all.

    def end_run(self) -> None:
        self._run = None

    def press(self, key: str, character: str | None) -> None:
        run, doubted, self._doubted = self._going_on(), self._doubted, ""
        self._run = None
        if doubted and key == "enter":
            self._replay(doubted)
        elif run and run.opened is not None:
            self._in_line(run, key, character)
        elif character and not self.console.editor:
            self._at_rest(run, key, character)
        else:
            if run and key in ("enter", "escape") and run.is_a_whole_word and not self.session.waiting:
                self._to_text(run, run.keys)
            self._pass_on(key, character)

    def _pass_on(self, key: str, character: str | None) -> None:
        """Text that came without its colon runs only by a verb's whole name: `red` is not `redo`."""
        editor = self.console.editor
        if key == "enter" and editor and editor is self._moved_to and (verb := _abbreviated(editor.text)):
            self._moved_to = None
            self.console.notice = (f"Nothing was done. Enter again runs this as {verb}.", Ink.WARM)
        else:
            self.keyboard.take(key, character)

    def _going_on(self) -> Run | None:
        run, editor = self._run, self.console.editor
        if run is None or run.changes != self.session.changes:
            return None
        if run.opened is None and editor:
            return None
        if run.opened is not None and not (editor and editor.text.startswith(run.opened)):
            return None
        # Once letters have followed the key closely, the line is judged whenever it is finished.
        return run if time.monotonic() - run.pressed_at < PAUSE or self._typed(run).strip() else None

    def _typed(self, run: Run) -> str:
        editor = self.console.editor
        return editor.text[len(run.opened) :] if editor and run.opened is not None else ""

    def _begin(self) -> Run:
        mark, put_back = self.session.bookmark(), self.keyboard.remember()

        def take_back() -> None:
            self.session.take_back(mark)
            put_back()

        return Run(take_back, self.session.changes, self.session.changes)

    def _take(self, run: Run, key: str, character: str | None) -> None:
        self._run = run
        try:
            self.keyboard.take(key, character)
        except Refusal as refusal:
            run.refusal = str(refusal)
            raise
        finally:
            run.changes, run.pressed_at = self.session.changes, time.monotonic()

    def _at_rest(self, run: Run | None, key: str, character: str) -> None:
        # No word begins with a doubled letter or holds a tripled one, so a key that is held down stands.
        if run is None or (character.isalpha() and not run.keys[-2:].strip(character)):
            run = self._begin()
        run.keys += character
        if self._spells_text(run):
            self._to_text(run, run.keys)
            return
        self._take(run, key, character)
        if not (character.isalnum() or character in " :"):
            self.end_run()
        elif self.console.editor:
            run.opened = self.console.editor.text

    def _spells_text(self, run: Run) -> bool:
        """Whether the newest key shows that the run is text, while no line is open."""
        word, character = run.word, run.keys[-1]
        if self.session.waiting:
            if not word or word in _ANSWERS or "botch".startswith(word):
                return False
            return _could_be_a_word(word) or not (character in _ANSWERS or character == "b")
        if not self.keyboard.is_key(character):
            return True
        if _could_be_a_word(word) and (run.refusal or word.isupper()):
            return True
        return bool(word) and _begins_a_command(run.keys)

    def _in_line(self, run: Run, key: str, character: str | None) -> None:
        typed = self._typed(run) + (character or "")
        reading = self._reading(run, typed)
        if reading is Reading.TEXT or (reading is Reading.STRAY and (run.has_acted or run.refusal)):
            self._to_text(run, run.keys + typed)
            if character is None:
                self._pass_on(key, character)
        elif character or key == "backspace":
            self._take(run, key, character)
        elif key == "enter" and reading is not Reading.KEYS:
            self._finish_in_doubt(run, typed)
        elif key == "escape" and reading is not Reading.KEYS and run.has_acted:
            self._to_text(run, run.keys + typed)
            self.console.editor = None
        else:
            self.keyboard.take(key, character)

    def _reading(self, run: Run, typed: str) -> Reading:
        """What to make of the text typed into a line that a key has opened."""
        if run.keys.endswith(":"):
            return Reading.TEXT if typed == " " and run.keys != ":" else Reading.KEYS
        if _begins_a_command(run.keys + typed):
            return Reading.TEXT
        argument = typed.lstrip()
        if not argument:
            return Reading.UNSURE if run.is_a_whole_word else Reading.KEYS
        if argument[0].isdigit() or argument[0] in '+-*"':
            return Reading.KEYS
        if argument != typed and len(run.word) > 1:
            return Reading.STRAY
        if (
            argument == typed
            and typed[0].isalpha()
            and not _is_cased_as_a_word(run.word + _first_letters(typed))
        ):
            return Reading.KEYS
        # With nothing to take back, a number before the key or an option after it is proof enough.
        if not run.has_acted and ("=" in typed or run.keys[-2:-1].isdigit()):
            return Reading.KEYS
        return self._reading_of_name(run, argument)

    def _reading_of_name(self, run: Run, argument: str) -> Reading:
        name = fold(_first_letters(argument))
        expected = [
            fold(tokens.unquote(each)) for each in (*offers(self.session, run.opened or "").words, *Side)
        ]
        if not name or not any(each.startswith(name) for each in expected):
            return Reading.STRAY
        rest = argument[len(name) :]
        if name in expected or len(name) >= _SURE_LETTERS or rest[:1].isdigit():
            return Reading.KEYS
        if re.match(r"\s+[0-9]", rest):
            return Reading.UNSURE if run.has_acted else Reading.KEYS
        return Reading.STRAY if rest.strip() else Reading.UNSURE

    def _finish_in_doubt(self, run: Run, typed: str) -> None:
        """Enter, on what could be either. Nothing is done unless only one of the two could be meant."""
        line, text = f"{run.opened}{typed}", run.keys + typed
        if self._would_run(line):
            self._to_text(run, text)
            self._doubted = text
            warning = f"'{text}' could be words, so nothing was done. Enter again plays it as keys: {line}"
            self.console.notice = (warning, Ink.WARM)
            return
        if run.has_acted or _is_a_command(text):
            self._to_text(run, text)
        self._pass_on("enter", None)

    def _would_run(self, line: str) -> bool:
        try:
            self.session.foresee(line)
        except Refusal:
            return False
        except RollNeeded:
            pass
        return True

    def _replay(self, keys: str) -> None:
        self.console.editor = None
        for character in keys:
            self.keyboard.take("space" if character == " " else character, character)
        self.keyboard.take("enter", None)

    def _to_text(self, run: Run, text: str) -> None:
        self._run = None
        run.take_back()
        self.console.open(text)
        self._moved_to = self.console.editor
        if run.refusal:
            self.console.notice = (f"Read as words. As a key: {run.refusal}", Ink.WARM)
        elif run.has_acted:
            self.console.notice = ("Read as words, so what those keys did is taken back.", Ink.WARM)


def _is_a_command(text: str) -> bool:
    try:
        return parse(text) is not None
    except Refusal:
        return False


def _abbreviated(text: str) -> str | None:
    """The verb whose name the text gives only the start of."""
    with suppress(Refusal):
        line, command = tokens.split_line(text), parse(text)
        if line and command and line.verb.lower() not in vocabulary():
            return command.verb.name
    return None
