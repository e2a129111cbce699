"""The one path of a command: line, rules, campaign file, and only then the caller."""

import copy
import math
import os
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from app import home
from app.campaign.entry import Entry
from app.campaign.faults import FileFault
from app.campaign.history import Bookmark, History
from app.language.outcomes import Done, Outcome, Recover, Repeat, Request, Resolved, Restore, Save, Step
from app.session import disclosure
from app.session.waiting import Question, TooLate, Waiting
from content import loader, writer
from rules.dice.dice import RollNeeded
from rules.dice.pool import RollName
from rules.dice.roll import EdgeUse, Result
from rules.library.library import Library
from rules.refusal import Refusal
from rules.scene.forecast import Forecast
from rules.sheets.items import Item
from rules.state.events import Kind
from rules.state.state import State

Listener = Callable[[Done | None], None]


def whose_turn(state: State) -> tuple[int | None, ...]:
    return (state.world.fight, state.turn.round, state.turn.pass_number, state.turn.actor)


class Moment(NamedTuple):
    bookmark: Bookmark
    waiting: Waiting | None
    changes: int


class Session:
    def __init__(self, path: Path, content: Sequence[Path] | None = (), seed: int | None = None) -> None:
        """`content` is added over the user's own. With None, only the shipped content is used."""
        self.start_afresh(content, seed)
        self.history = History(path, lambda: self.library.rules)
        self.waiting: Waiting | None = None
        self.repeating: Repeat | None = None
        self.stint = math.inf  # Seconds for which a repeated line is played before the caller gets a turn.
        self.changes = 0  # It rises with everything that listeners are told of.
        self._discreet = False
        self._asked: Counter[int | None] = Counter()
        self._listeners: list[Listener] = []

    def start_afresh(self, content: Sequence[Path] | None, seed: int | None = None) -> None:
        self.content = content
        self.seed = os.urandom(6).hex() if seed is None else str(seed)
        self.__dict__.pop("_loaded", None)

    def _paths(self) -> list[Path]:
        return [] if self.content is None else home.content_paths(self.content)

    @cached_property
    def _loaded(self) -> tuple[Library, list[str], object]:
        stamps = loader.stamps(self._paths())
        return (*loader.load(self._paths()), stamps)

    def reload_content(self) -> bool:
        """Take up content files that have changed, and say whether any had."""
        changed = self._loaded[2] != loader.stamps(self._paths())
        if changed:
            del self._loaded
        return changed

    @property
    def library(self) -> Library:
        return self._loaded[0]

    @property
    def problems(self) -> list[str]:
        return self._loaded[1]

    @property
    def state(self) -> State:
        return self.history.state

    def foresee(self, line: str) -> Outcome | None:
        """What the line would do, without doing it. If it needs dice, that is a Forecast."""
        return self._resolve(Waiting(line, self._salt()), foresee=True)

    def try_out(self, line: str) -> Outcome | None:
        """What the line would come to if it were the next one played, dice and all. Nothing is stored."""
        return self._resolve(Waiting(line, self._salt()), ask=True)

    def _resolve(self, command: Waiting, *, ask: bool = False, foresee: bool = False) -> Outcome | None:
        from app.language.play import resolve  # A campaign is opened and shown without it.

        line, salt, answers = command.line, command.salt, command.answers
        return resolve(self.history, self.library, line, salt, answers, ask=ask, foresee=foresee)

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Call it after every change: with what was done, or with None if only the open rolls changed.

        The function returned stops that.
        """
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def announce(self, done: Done | None = None) -> None:
        self.changes += 1
        for listener in list(self._listeners):
            listener(done)

    def follow(self) -> bool:
        """Take up what another program has written, and say whether there was anything."""
        changed = self.history.follow()
        if changed:
            self.waiting = self.repeating = None
            self.announce(Done(None, self.history.news))
        return changed

    def bookmark(self) -> Moment:
        return Moment(self.history.bookmark(), self.waiting, self.changes)

    def take_back(self, moment: Moment) -> None:
        """Return to the newest bookmark, leaving no trace of what was played since."""
        if moment.changes != self.changes:
            self.history.take_back(moment.bookmark)
            self.waiting, self.repeating = moment.waiting, None
            self.announce()

    def snapshot(self) -> "Session":
        """A copy for another thread to foresee with. It cannot read the campaign file."""
        frozen = copy.copy(self)
        frozen.history = copy.copy(self.history)
        return frozen

    def play(self, line: str, *, ask: bool = False, discreet: bool = False) -> Done | Request | None:
        """Carry out a line. With `ask`, one that needs real dice becomes `waiting`, and None is returned.

        With `discreet`, one that would show the players a secret is refused.
        """
        if self.waiting:
            return self._play_meanwhile(self.waiting, line, ask=ask)
        self.repeating, self._discreet = None, discreet
        outcome = self._attempt(Waiting(line, self._salt()), ask=ask)
        return self.carry_on(ask=ask) or outcome

    def carry_on(self, *, ask: bool = True) -> Done | None:
        """Go on with a repeated line, until it is over, real dice are needed or the stint is up."""
        done, until = None, time.monotonic() + self.stint
        while self.repeating and not self.waiting and time.monotonic() < until:
            if not self.repeating.goes_on(self.state):
                self.repeating = None
                break
            try:
                outcome = self._attempt(Waiting(self.repeating.line, self._salt()), ask=ask)
            except BaseException:
                self.repeating = None
                raise
            done = outcome if isinstance(outcome, Done) else None
        return done

    @property
    def questions(self) -> tuple[Question, ...]:
        """The rolls that are open. They may be answered in any order."""
        return self.waiting.questions if self.waiting else ()

    def answer(self, question: Question, result: Result | None) -> None:
        """Give a roll's result, or with None leave it to the app. A refused answer leaves the roll open."""
        waiting, question = self._open(question)
        self._attempt(waiting.told(question, result=result, rolled=result is None))

    def decline(self, question: Question) -> None:
        waiting, question = self._open(question)
        if not question.optional:
            raise Refusal(f"{question.owner} must make this roll")
        self._attempt(waiting.told(question, declined=True))

    def spend_edge(self, question: Question) -> None:
        """The roll stays open, with its larger pool."""
        waiting, question = self._open(question)
        if not question.edge_left:
            raise Refusal(f"{question.owner} cannot spend Edge on this roll")
        self._attempt(waiting.told(question, edge=EdgeUse.DICE))

    def spend_willpower(self, question: Question) -> None:
        waiting, question = self._open(question)
        if not question.willpower_left:
            raise Refusal(f"{question.owner} cannot spend Willpower on this roll")
        self._attempt(waiting.told(question, willpower=True))

    def roll_the_rest(self) -> None:
        if self.waiting:
            self._attempt(self.waiting, ask=False)

    def cancel(self) -> None:
        if self.waiting or self.repeating:
            self.waiting = self.repeating = None
            self.announce()

    def _open(self, question: Question) -> tuple[Waiting, Question]:
        """The first answer stands, so a question that is no longer open takes no other."""
        for each in self.questions:
            if self.waiting and each.is_same(question):
                return self.waiting, each
        raise TooLate(f"{question.owner}'s roll is no longer open")

    def _attempt(self, command: Waiting, *, ask: bool = True) -> Done | Request | None:
        try:
            outcome = self._resolve(command, ask=ask)
        except RollNeeded as needed:
            if self._discreet and needed.key.name is not RollName.INITIATIVE:
                disclosure.check_actor(self.state)
            self.waiting = command.asking(needed, self._asked)
            self.announce()
            return None
        if self._discreet and not self.waiting:
            self._check_discretion(outcome)
        self.waiting = None
        return self._carry_out(command.line, outcome)

    def _check_discretion(self, outcome: Outcome | None) -> None:
        history = self.history
        if isinstance(outcome, Resolved):
            disclosure.check_states(self.state, outcome.scene.state)
            disclosure.check_events(self.state, outcome.scene.events)
        elif isinstance(outcome, Step) and 0 <= history.head + outcome.steps <= history.last:
            disclosure.check_states(self.state, history.state_at(history.head + outcome.steps))

    def _play_meanwhile(self, waiting: Waiting, line: str, *, ask: bool) -> Done | Request | None:
        """Other commands may come between the answers, unless they change what the waiting one means."""
        awaited = ", ".join(dict.fromkeys(each.owner for each in waiting.questions))
        busy = Refusal(
            f"'{waiting.line.strip()}' still waits for {awaited} to roll; answer or cancel it first"
        )
        try:
            outcome = self._resolve(Waiting(line, self._salt()), ask=ask)
        except RollNeeded:
            raise busy from None
        if outcome is None or isinstance(outcome, Request | Save | Recover):
            return self._carry_out(line, outcome)
        follows_on = isinstance(outcome, Resolved) and outcome.base == self.history.head
        if waiting.corrects_the_last or not follows_on:
            raise busy
        if isinstance(outcome, Resolved) and whose_turn(outcome.scene.state) != whose_turn(self.state):
            raise busy
        done = self._carry_out(line, outcome)
        try:
            self._attempt(waiting)
        except Refusal as refusal:
            self.waiting = None
            self.announce(Done(None, f"'{waiting.line.strip()}' is cancelled: {refusal}"))
        return done

    def _carry_out(self, line: str, outcome: Outcome | None) -> Done | Request | None:
        if outcome is None or isinstance(outcome, Request):
            return outcome
        if isinstance(outcome, Repeat):
            self.repeating = outcome
            return None
        assert not isinstance(outcome, Forecast), "only foreseeing gives a forecast"
        try:
            done = self._store(line, outcome)
        except FileFault:
            self.waiting = self.repeating = None
            self.announce()
            raise
        self.announce(done)
        return done

    def _store(self, line: str, outcome: Resolved | Step | Save | Restore | Recover) -> Done:
        match outcome:
            case Resolved():
                entry = self.entry_for(line, outcome)
                return Done(entry, set_aside=self.history.append(entry, outcome.scene.state))
            case Step(steps):
                return Done(self.history.step(steps), "Undid" if steps < 0 else "Redid")
            case Save(item, replace):
                return self.save(item, replace=replace)
            case Restore(number):
                return Done(None, self.history.restore(number))
            case Recover():
                return Done(None, self.history.recover())

    def save(self, item: Item, *, replace: bool) -> Done:
        self.reload_content()
        file = writer.save(self.library, item, home.content(), replace=replace)
        self.reload_content()
        return Done(None, f"Saved {item.name} to {file}")

    def _salt(self) -> str:
        return f"{self.seed}/{self.history.revision}"

    def entry_for(self, line: str, resolved: Resolved) -> Entry:
        scene = resolved.scene
        ending = any(event.kind is Kind.FIGHT_ENDED for event in scene.events)
        state = resolved.before if ending else scene.state
        rolled = scene.rolls or any(event.kind is Kind.SUMMED for event in scene.events)
        return Entry(
            number=self.history.head + 1,
            line=line.strip(),
            base=resolved.base,
            fight=state.world.fight,
            round=state.turn.round,
            clock=state.world.clock,
            at=int(time.time()),
            events=tuple(scene.events),
            rolls=tuple(scene.rolls),
            roles=scene.roles,
            resolved=resolved.line if resolved.line != line else None,
            salt=scene.dice.salt if rolled else "",
            answers=tuple(scene.dice.answers.values()),
        )
