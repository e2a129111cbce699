"""The game master's side of the open rolls: who is awaited, and answering for them."""

import time
from collections.abc import Callable, Collection

from app.console import occasion
from app.console.line_editor import LineEditor
from app.drawing.text import Ink, Line, Span, flow, wrap
from app.language.outcomes import Done
from app.reports import dice
from app.session.session import Session
from app.session.waiting import Question, TooLate, Waiting
from rules.dice.pool import Die, RollName
from rules.dice.roll import Result, Roll
from rules.refusal import Refusal, Ruling

_WANTED = {Die.D6: "hits", Die.D10: "successes", Die.FACE: "number"}
_MISHAPS = {Die.D6: {"2g": "glitch"}, Die.D10: {"b": "botch"}, Die.FACE: {}}
_ROLLS_RECALLED = 3  # Besides the deed's own.
_REACTION_SECONDS = 0.7  # A key this soon after a phone's answer was meant for the roll that it took.


class Asking:
    """Several open rolls share one line, and their results are typed in order with spaces between."""

    def __init__(self, session: Session) -> None:
        self.session, self.editor = session, LineEditor()
        # What the line stands for. It is held still while results are typed, whoever else answers meanwhile.
        self._asked: tuple[Question, ...] = session.questions
        self.on_phones: Callable[[], Collection[int]] = tuple  # The heroes whose phones are connected.
        self._overtaken: tuple[tuple[Question, ...], float] = ((), 0)
        session.listen(self._changed)

    def _changed(self, _: Done | None) -> None:
        if not self.session.waiting:
            self.editor.set("")
            if not self.session.repeating:
                self._overtaken = ((), 0)
        if not self.editor.text:
            self._asked = self._phones_last()

    def _phones_last(self) -> tuple[Question, ...]:
        """The rolls that only the game master can answer come first."""
        questions = self.session.questions
        phones = self.on_phones() if len(questions) > 1 else ()
        return tuple(sorted(questions, key=lambda each: each.who in phones))

    def before_a_phone_answers(self) -> None:
        self._overtaken = (self._asked, time.monotonic() + _REACTION_SECONDS)

    def _allow_for_reaction(self) -> None:
        """A phone's answer puts the next roll on the line, which a key already on its way must not take."""
        asked, until = self._overtaken
        if asked and not self.editor.text and time.monotonic() < until and not self._is_open(asked[0]):
            self._asked = asked

    def _is_open(self, question: Question) -> bool:
        return any(each.is_same(question) for each in self.session.questions)

    @property
    def _in_hand(self) -> Question:
        """The roll whose result is being typed, as it now stands."""
        place = len(f"{self.editor.text}.".split()) - 1
        asked = self._asked[min(place, len(self._asked) - 1)]
        return next((each for each in self.session.questions if each.is_same(asked)), asked)

    def press(self, key: str, character: str | None) -> None:
        self._allow_for_reaction()
        self._overtaken = ((), 0)
        try:
            self._press(key, character)
        except Ruling as ruling:
            raise Refusal(ruling.reason) from None  # An answer cannot end with the ! that overrules.
        finally:
            self._changed(None)

    def _press(self, key: str, character: str | None) -> None:
        if key == "enter" and not self.editor.text.strip():
            self.editor.set("")
            self._pass_over(self._asked[0])
        elif key == "enter":
            self._send()
        elif character == "e":
            self.session.spend_edge(self._in_hand)
        elif character == "w":
            self.session.spend_willpower(self._in_hand)
        elif character == "r":
            self._send()
            self.session.roll_the_rest()
        elif character is None or character in "0123456789gbotch -":
            self.editor.press(key, character)

    def _pass_over(self, question: Question) -> None:
        """Enter alone takes the usual course: the app makes a roll, and an offered one is not made."""
        if question.optional:
            self.session.decline(question)
        else:
            self.session.answer(question, None)

    def _send(self) -> None:
        """A dash leaves that roll to the app."""
        asked, text = self._asked, self.editor.text
        words = text.split() if len(asked) > 1 else [text] if text.strip() else []
        self.editor.set("")
        if len(words) > len(asked):
            raise Refusal(f"that is {len(words)} results for {len(asked)} rolls")
        results = [None if word == "-" else Result.parse(word) for word in words]
        late = []
        for question, result in zip(asked, results, strict=False):
            try:
                self.session.answer(question, result)
            except TooLate:
                late.append(question.owner)
        if late:
            raise Refusal(f"{', '.join(late)} answered first, and that answer stands")

    def prompt(self, width: int) -> Line:
        question = self._in_hand
        pool, against = question.pool, ""
        if pool.difficulty:
            against = f" at {dice.difficulty(pool.difficulty)}"
        elif pool.edge:
            against = ", sixes explode"
        who = question.owner
        if question.optional:
            who = f"{who} may dodge"
        elif question.key.name is not RollName.HITS:
            who = f"{occasion.title(question)}: {who}"
        asks = f" {who}, {dice.dice(pool.size, pool.die)}{against}: {_WANTED[pool.die]}? "
        return Line(((asks, Ink.BANNER), (" ", Ink.PLAIN), *self.editor.spans(max(8, width - len(asks)))))

    def context(self, width: int) -> list[Line]:
        question, waiting = self._in_hand, self.session.waiting
        own = wrap(dice.describe(question.pool), width, Ink.PLAIN, 2)
        if waiting is None:
            return own
        if len(self._asked) > 1:
            return [*flow([("In order:", Ink.FAINT), *map(self._awaited, self._asked)], width, "  "), *own]
        remarks: list[Span] = []
        if question.who in self.on_phones():
            remarks.append((f"Waiting for {question.owner}'s phone.", Ink.GOOD))
        if question.optional:
            remarks.append(("A dodge costs their next action.", Ink.WARM))
        return [*flow([*remarks, *self._occasion(waiting, question)], width, "   "), *own]

    def _occasion(self, waiting: Waiting, question: Question) -> list[Span]:
        """The deed and its rolls so far, without those of the earlier deeds in the same turn."""
        deed, rolls = occasion.deed(waiting, question), list(waiting.so_far)
        actor = self.session.state.here(deed.who) if deed else None
        about = (f"{actor.name}'s {deed.what}", Ink.WARM) if deed and actor else (waiting.line, Ink.FAINT)
        if question.key.name in (RollName.HITS, RollName.INITIATIVE):
            return [about]
        begun = max((place for place, roll in enumerate(rolls) if roll.name is RollName.HITS), default=0)
        return [
            about,
            *map(self._recalled, [*rolls[begun : begun + 1], *rolls[begun + 1 :][-_ROLLS_RECALLED:]]),
        ]

    def _recalled(self, roll: Roll) -> Span:
        who = self.session.state.here(roll.who)
        name = "" if roll.name is RollName.HITS else roll.name
        return (f"{who.name if who else ''} {name}".strip() + f": {dice.result(roll)}", Ink.FAINT)

    def _awaited(self, question: Question) -> Span:
        if not self._is_open(question):
            return (question.owner, Ink.STRUCK)
        ink = Ink.ACCENT if question.is_same(self._in_hand) else Ink.PLAIN
        where = ", on a phone" if question.who in self.on_phones() else ""
        return (f"{question.owner} ({dice.dice(question.pool.size, question.pool.die)}{where})", ink)

    def hints(self) -> dict[str, str]:
        question, keys = self._in_hand, {"Enter": "done" if self.editor.text else "roll for them"}
        if question.optional and not self.editor.text:
            keys = {"Enter": "no dodge", "-": "dodge with the app's dice"}
        if len(self._asked) > 1:
            keys["Space"] = "next"
        if question.edge_left:
            keys["e"] = f"Edge ({question.edge_left})"
        if question.willpower_left:
            keys["w"] = f"Willpower ({question.willpower_left})"
        if question.pool.ones_cancel:
            keys |= _MISHAPS[question.pool.die]
        return {**keys, "r": "roll the rest", "Esc": "cancel"}
