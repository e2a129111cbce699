"""Who can be reached from the ladder, and what the attack costs in Position."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.effects.crashing import crash_risk, descend
from rules.games import parts
from rules.scene.forecast import Figure, Measure
from rules.scene.scene import Scene
from rules.state.combatant import Combatant
from rules.state.fight import Payment
from rules.state.ladder import carrier, position
from rules.state.state import State


class Toll(NamedTuple):
    flyer: Combatant
    position: int
    cost: int
    due: int  # The cost, less what its craft has paid this pass.
    in_reach: bool


def toll(state: State, attacker: Combatant, height: int, cost: int) -> Toll | None:
    """What an attack of this cost on a target at this height would take. None from the ground."""
    flyer = carrier(state, attacker)
    if flyer.seat.position is None:
        return None
    paid = state.turn.paid.get(flyer.id, Payment())
    advantage = min(state.rules.air.top, flyer.seat.position + paid.dropped) - height
    cost = max(state.rules.air.least_cost, cost - advantage)
    return Toll(flyer, flyer.seat.position, cost, max(0, cost - paid.dearest), advantage >= 0)


def plan(
    scene: Scene, attacker: Combatant, targets: list[Combatant], cost: int, *, melee: bool = False
) -> tuple[Toll | None, parts.Parts]:
    """The toll for one in the air, or else the dice lost by one on the ground."""
    state = scene.state
    others = [target for target in targets if carrier(state, target).id != carrier(state, attacker).id]
    if not others:
        return None, ()
    highest = max(others, key=lambda target: position(state, target) or 0)
    height = position(state, highest)
    owed = toll(state, attacker, height or 0, cost)
    if owed is None:
        if melee and height is not None:
            scene.forbid(f"{highest.name} is in the air, out of melee reach from the ground")
        return None, parts.modifier("height", -((height or 0) // scene.rules.air.positions_per_die))
    if not owed.in_reach:
        scene.forbid(f"{highest.name} is out of reach: Position {height} is above {attacker.name}")
    return owed, ()


def pay(scene: Scene, owed: Toll | None) -> None:
    if owed is None:
        return
    flyer, turn = scene.now(owed.flyer), scene.state.turn
    if flyer.sheet.is_craft and turn.round:
        paid = turn.paid.get(flyer.id, Payment())
        paid = Payment(paid.dropped + min(owed.due, owed.position), max(paid.dearest, owed.cost))
        scene.change_turn(paid=turn.paid | {flyer.id: paid})
    descend(scene, flyer, owed.due)


def figures(scene: Scene, owed: Toll | None) -> Iterator[Figure]:
    if owed:
        ending = owed.position - owed.due
        yield Figure(Measure.COST, owed.due, detail=f"{owed.position} → {ending}")
        if ending < 0:
            yield Figure(Measure.CRASH, crash_risk(scene, scene.now(owed.flyer), ending))
