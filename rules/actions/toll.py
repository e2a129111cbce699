"""What an attack from the ladder costs in Position."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.actions.approach import Approach, reach_height
from rules.effects.crashing import crash_risk, descend
from rules.scene.forecast import Figure, Measure
from rules.scene.scene import Scene
from rules.state.combatant import Combatant
from rules.state.events import Why
from rules.state.fight import Payment
from rules.state.ladder import carrier, is_passenger
from rules.state.state import State

_NOTHING_PAID = Payment()


class Toll(NamedTuple):
    flyer: Combatant
    position: int
    cost: int
    due: int  # The cost, less what its craft has paid this pass.
    in_reach: bool

    @property
    def leaves(self) -> int:
        return self.position - self.due


def toll(state: State, attacker: Combatant, height: int, cost: int) -> Toll | None:
    """What an attack of this cost on a target at this height would take. None from the ground."""
    flyer = carrier(state, attacker)
    if flyer.seat.position is None:
        return None
    advantage = reach_height(state, flyer) - height
    cost = max(state.rules.air.least_cost, cost - advantage)
    due = max(0, cost - state.turn.paid.get(flyer.id, _NOTHING_PAID).dearest)
    return Toll(flyer, flyer.seat.position, cost, due, advantage >= 0)


def is_affordable(state: State, who: Combatant, owed: Toll) -> bool:
    """Only its pilot may take a craft below 0."""
    return owed.leaves >= 0 or not is_passenger(state, who)


def owed_for(scene: Scene, who: Combatant, approach: Approach | None) -> Toll | None:
    if approach is None or approach.cost is None:
        return None
    owed = toll(scene.state, who, approach.height, approach.cost)
    if owed and not is_affordable(scene.state, who, owed):
        scene.forbid(f"{who.name} is a passenger, and this would take {owed.flyer.name} below Position 0")
    return owed


def pay(scene: Scene, owed: Toll) -> None:
    flyer, turn = scene.now(owed.flyer), scene.state.turn
    if flyer.sheet.is_craft and turn.round:
        paid = turn.paid.get(flyer.id, _NOTHING_PAID)
        paid = Payment(paid.dropped + min(owed.due, owed.position), max(paid.dearest, owed.cost))
        scene.change_turn(paid=turn.paid | {flyer.id: paid})
    descend(scene, flyer, owed.due, Why.ATTACKING)


def figures(scene: Scene, owed: Toll) -> Iterator[Figure]:
    yield Figure(Measure.COST, owed.due, detail=f"{owed.position} → {owed.leaves}")
    if owed.leaves < 0:
        yield Figure(Measure.CRASH, crash_risk(scene.state, owed.flyer, owed.leaves, scene))
