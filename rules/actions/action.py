"""An action is a typed value. Planning it changes nothing, and the plan can be foreseen or resolved."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from rules import limits
from rules.actions.approach import Approach
from rules.dice.pool import Pool, RollName
from rules.refusal import Refusal
from rules.scene.forecast import Figure
from rules.scene.scene import Scene
from rules.sheets.items import Takes
from rules.state.combatant import Combatant


class Plan(NamedTuple):
    resolve: Callable[[], object]
    who: Combatant | None = None  # For a craft's attack, its gunner.
    takes: Takes = Takes.FREE
    pools: Callable[[], Iterable[Pool | None]] = tuple
    figures: Callable[[], Iterable[Figure]] = tuple
    rolls: tuple[RollName, ...] = ()  # Every roll that it could call for, whatever the circumstances.
    approach: Approach | None = None  # How a hostile action reaches its targets.
    is_aimed: bool = True  # Whether aiming and called shots count for it, and are used up.
    overt: bool = False  # It gives a hidden actor away, as every hostile action does.


@dataclass(frozen=True)
class Action(ABC):
    """Something that a combatant does."""

    @abstractmethod
    def plan(self, scene: Scene, who: Combatant) -> Plan:
        """Whatever a rule forbids is refused here."""

    @property
    def verb(self) -> str:
        """The command that it is typed as."""
        return type(self).__name__.lower()

    @property
    def width(self) -> int:
        """How many targets oppose or resist one actor's roll."""
        return 1


@dataclass(frozen=True)
class Aimed(Action):
    targets: tuple[int, ...] = ()

    def at(self, targets: Iterable[Combatant]) -> Self:
        # Several times quicker than dataclasses.replace, and the tactics aim every move that they weigh.
        aimed = object.__new__(type(self))
        vars(aimed).update(vars(self), targets=tuple([each.id for each in targets]))
        return aimed

    @property
    def width(self) -> int:
        return len(self.targets) or limits.COMBATANTS

    def find_targets(self, scene: Scene) -> list[Combatant]:
        present = scene.state.present
        try:
            return [present[each] for each in self.targets]
        except KeyError:
            raise Refusal("a target is no longer in the fight") from None


@dataclass(frozen=True)
class AimedAtOne(Aimed):
    """Given several targets, several actors take them in turn."""

    @property
    def width(self) -> int:
        return 1

    def find_target(self, scene: Scene) -> Combatant:
        if len(self.targets) != 1:
            raise Refusal(f"one attacker takes one target, not {len(self.targets)}")
        return self.find_targets(scene)[0]


@dataclass(frozen=True)
class Happening(ABC):
    """Something that is nobody's doing, such as a trap."""

    @abstractmethod
    def plan(self, scene: Scene) -> Plan: ...

    @property
    def width(self) -> int:
        """How many roll."""
        return 1
