"""A command that waits for real dice, and the questions that it puts to the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.dice.dice import Answer, RollKey, RollNeeded
from rules.dice.pool import Pool
from rules.dice.roll import EdgeUse, Roll
from rules.refusal import Refusal
from rules.state.events import Event


class TooLate(Refusal):
    """The roll has been answered already, or its command was cancelled."""


class Question(NamedTuple):
    """One open roll. It holds nothing of anyone else's dice, so it can be shown to its owner."""

    key: RollKey
    number: int  # It counts this owner's rolls in the session, so a late answer never fits a later roll.
    owner: str
    pool: Pool
    edge_left: int  # What could be spent on this roll: 0 if nothing can.
    willpower_left: int
    optional: bool  # It may be declined, as a dodge may.

    @property
    def who(self) -> int | None:
        return self.key.who

    def is_same(self, other: "Question") -> bool:
        """Whether both ask for one roll. Its pool may have changed in between."""
        return (self.key, self.number) == (other.key, other.number)


@dataclass(frozen=True)
class Waiting:
    """Nothing is stored until every answer is in. With one salt, the app's dice stay as they fell."""

    line: str
    salt: str
    answers: tuple[Answer, ...] = ()
    questions: tuple[Question, ...] = ()
    so_far: Sequence[Roll] = ()  # For the game master alone: it holds the foes' dice.
    events: Sequence[Event] = ()  # The same.
    numbers: dict[RollKey, int] = field(default_factory=dict)

    @property
    def corrects_the_last(self) -> bool:
        """Whether it works on the last entry, as `amend` does, so that no other may come between."""
        from app.language.parsing import parse
        from app.language.verb import Topic

        command = parse(self.line)
        return command is not None and command.verb.topic is Topic.CORRECTIONS

    def asking(self, needed: RollNeeded, asked: Counter[int | None]) -> "Waiting":
        """With the rolls that the rules now want. `asked` counts the new ones by owner."""
        questions, numbers = [], dict(self.numbers)
        for each in (needed, *needed.together):
            if each.key not in numbers:
                asked[each.key.who] += 1
                numbers[each.key] = asked[each.key.who]
            questions.append(
                Question(
                    each.key,
                    numbers[each.key],
                    each.owner,
                    each.pool,
                    each.edge_left,
                    each.willpower_left,
                    each.offered,
                )
            )
        return replace(
            self, questions=tuple(questions), so_far=needed.so_far, events=needed.events, numbers=numbers
        )

    def told(self, question: Question, **said: object) -> "Waiting":
        """With more said of one roll, on top of what was said of it before."""
        blank = Answer(key=question.key, edge=EdgeUse.DICE if question.pool.edge else None)
        earlier = next((each for each in self.answers if each.key == question.key), blank)
        others = (each for each in self.answers if each.key != question.key)
        answers = (*others, earlier.but(**said))
        return replace(self, answers=answers)
