"""What a verb is given to work with."""

from dataclasses import dataclass, field

from app.campaign.history import History
from rules.actions.action import Action, Happening
from rules.library.library import Library
from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.state.combatant import Combatant
from rules.state.state import State


@dataclass
class Context:
    scene: Scene
    past: History | None = None
    base: int = 0  # The entry that the scene builds on.
    named: Combatant | None = None  # Who was named before the colon.
    actors: list[Combatant] = field(default_factory=list)  # All who were.
    action: Action | Happening | None = None  # What the verb came to, if it names an action.
    narrowed: list[Combatant] | None = None  # With this, names mean only these, as they are named here.

    @property
    def history(self) -> History:
        if self.past is None:
            raise Refusal("there is no history here")
        return self.past

    def need_entry(self, number: int, *, lowest: int) -> None:
        if not lowest <= number <= self.history.head:
            raise Refusal(f"there is no entry {number}; the log has {self.history.head}")

    @property
    def state(self) -> State:
        return self.scene.state

    @property
    def library(self) -> Library:
        return self.scene.library

    @property
    def anyone(self) -> Combatant | None:
        return self.scene.now(self.named) if self.named else self.state.actor

    @property
    def actor(self) -> Combatant:
        if self.anyone is None:
            raise Refusal("it is nobody's turn; write NAME: before the command, or start the fight")
        return self.anyone
