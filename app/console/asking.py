"""Asking the table for its real dice, one roll at a time."""

from dataclasses import dataclass, field

from app.console.line_editor import LineEditor
from app.drawing.text import Ink, Line, Span, flow, wrap
from app.reports import dice
from rules.dice.dice import Answer, RollNeeded
from rules.dice.pool import Die
from rules.dice.roll import EdgeUse, Result
from rules.refusal import Refusal
from rules.state.state import State

_WANTED = {Die.D6: "hits", Die.D10: "successes", Die.FACE: "number"}


@dataclass
class Asking:
    """A command that waits on a roll. Nothing is stored until every answer is in."""

    line: str
    answers: list[Answer]
    needed: RollNeeded
    editor: LineEditor = field(default_factory=LineEditor)

    def _with(self, **changes: object) -> list[Answer]:
        edge = EdgeUse.DICE if self.needed.pool.edge else None
        earlier = next((each for each in reversed(self.answers) if each.key == self.needed.key), None)
        return [*self.answers, (earlier or Answer(key=self.needed.key, edge=edge)).but(**changes)]

    def answered(self) -> list[Answer]:
        """Enter alone leaves the roll to the app."""
        text = self.editor.text.strip()
        return self._with(result=Result.parse(text)) if text else self._with(rolled=True)

    def with_edge(self) -> list[Answer]:
        if not self.needed.edge_left:
            raise Refusal(f"{self.needed.owner} cannot spend Edge on this roll")
        return self._with(edge=EdgeUse.DICE)

    def prompt(self, width: int) -> Line:
        pool = self.needed.pool
        against = (
            f" at {dice.difficulty(pool.difficulty)}" if pool.difficulty else ", sixes explode" * pool.edge
        )
        question = f" {self.needed.owner}, {dice.dice(pool.size, pool.die)}{against}: {_WANTED[pool.die]}? "
        return Line(
            ((question, Ink.BANNER), (" ", Ink.PLAIN), *self.editor.spans(max(8, width - len(question))))
        )

    def context(self, state: State, width: int) -> list[Line]:
        so_far: list[Span] = []
        for roll in self.needed.so_far[-4:]:
            who = state.here(roll.who)
            so_far.append((f"{who.name if who else ''} {roll.name}: {dice.result(roll)}".strip(), Ink.FAINT))
        own = wrap(f"{self.needed.key.name}: {dice.describe(self.needed.pool)}", width, Ink.PLAIN, 2)
        return [*own, *flow([(self.line.strip(), Ink.FAINT), *so_far], width, "   ")]

    def hints(self) -> dict[str, str]:
        special = {Die.D6: {"2g": "glitch"}, Die.D10: {"b": "botch"}}.get(self.needed.pool.die, {})
        special = special if self.needed.pool.ones_cancel else {}
        edge = {"e": f"Edge ({self.needed.edge_left})"} if self.needed.edge_left else {}
        return {"Enter": "roll it for them", **edge, **special, "r": "roll all the rest", "Esc": "cancel"}
