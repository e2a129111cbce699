"""Losing Position, and what happens below 0."""

from typing import Any, NamedTuple

from rules.dice import odds
from rules.dice.pool import Pool, RollName
from rules.effects.blow import resisted
from rules.effects.tracks import boxes, wound
from rules.games.game import Force
from rules.scene.forecast import Harm
from rules.scene.rolling import plain_spread, roll, spread
from rules.scene.scene import Scene
from rules.sheets.values import Damage
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind, Why
from rules.state.ladder import aboard, flying_pool, helm, steering
from rules.state.state import State


class Danger(NamedTuple):
    """How near a flyer is to a crash."""

    chance: float  # Of crashing, once it is taken below 0.
    adrift_rounds: int | None  # With nobody at the helm: round ends until that happens.
    boxes: int | None  # Otherwise: the least hit that does it.


def move_to(scene: Scene, flyer: Combatant, position: int, why: Why | None = None) -> None:
    before = scene.now(flyer).seat.position
    if position != before:
        scene.tell(Kind.POSITION, flyer, amount=position, against=before, why=why)
        scene.change_seat(flyer, position=position, crashed=False)


def _crash_test(state: State, flyer: Combatant, shortfall: int) -> tuple[Pool, int]:
    threshold = state.rules.air.crash_threshold + shortfall
    return flying_pool(state, flyer, RollName.CRASH, threshold), threshold


def crash_risk(state: State, flyer: Combatant, position: int, scene: Scene | None = None) -> float:
    """The chance of crashing on being taken to this Position. A scene adds its typed dice and Edge."""
    if position >= 0:
        return 0.0
    pool, threshold = _crash_test(state, flyer, -position)
    return max(0.0, 1 - odds.at_least(spread(scene, pool) if scene else plain_spread(pool), threshold))


def danger(state: State, flyer: Combatant) -> Danger | None:
    """None unless it is adrift, or so low that one ordinary hit takes it below 0."""
    position, air = flyer.seat.position, state.rules.air
    if position is None:
        return None
    if steering(state, flyer) is None and air.adrift:
        return Danger(crash_risk(state, flyer, -1), position // air.adrift + 1, None)
    return None if position else Danger(crash_risk(state, flyer, -1), None, air.boxes_per_position)


def felling_risk(state: State, flyer: Combatant, harm: Harm) -> float:
    """The chance that this damage brings a flyer out of the sky, knocked out or knocked below 0."""
    position = flyer.seat.position
    if position is None or not flyer.is_up:
        return 0.0
    step, unit = state.rules.air.boxes_per_position, flyer.unhurt.health.unit(state.rules)
    risk = harm.fills(flyer.room)
    for tail, room in zip(harm, flyer.room, strict=True):
        # Smaller amounts leave it at 0 or above.
        for amount in range(-(-(position + 1) * step // unit), min(room, len(tail) + 1)):
            exactly = tail[amount - 1] - sum(tail[amount : amount + 1])
            risk += exactly * crash_risk(state, flyer, position - amount * unit // step)
    return risk


def descend(scene: Scene, flyer: Combatant, steps: int, why: Why) -> None:
    flyer = scene.now(flyer)
    # One who is down is about to crash anyway, with no test.
    if flyer.seat.position is None or not flyer.is_up or not steps:
        return
    shortfall = steps - flyer.seat.position
    move_to(scene, flyer, max(0, -shortfall), why)
    if shortfall <= 0:
        return
    pool, threshold = _crash_test(scene.state, flyer, shortfall)
    hits = roll(scene, pool).hits
    use_up_assistance(scene, flyer)
    test: dict[str, Any] = {"amount": hits, "against": threshold, "shortfall": shortfall, "why": why}
    if hits >= threshold:
        scene.tell(Kind.PULLED_UP, flyer, **test)
    else:
        _crash(scene, flyer, scene.rules.air.crash_damage_per_shortfall * shortfall, test)


def use_up_assistance(scene: Scene, flyer: Combatant) -> None:
    if flyer.seat.assisted:
        scene.change_seat(flyer, assisted=0)


def jolt(scene: Scene, target: Combatant, dealt: Damage) -> None:
    if target.seat.position is not None:
        descend(scene, target, boxes(scene.rules, dealt) // scene.rules.air.boxes_per_position, Why.HIT)


def fall(scene: Scene, who: Combatant, height: int, why: Why) -> None:
    """A crash with no test, which hurts more from higher up."""
    _crash(scene, who, height // scene.rules.air.positions_per_fall_damage, {"height": height, "why": why})


def _crash(scene: Scene, flyer: Combatant, more_damage: int, details: dict[str, Any]) -> None:
    pilot = scene.state.here(flyer.seat.pilot)
    scene.tell(Kind.CRASHED, flyer, pilot if pilot and not pilot.is_up else None, **details)
    flyer = scene.change_seat(flyer, position=None, crashed=True, exposed_to={}, assisted=0)
    force = Force(Damage(scene.rules.air.crash_damage + more_damage), ap="half")
    for who in (flyer, *aboard(scene.state, flyer)):
        if who.status is not Status.DEAD:
            # No armour turns a crash into Stun.
            blow = who.stats.game.hazard(who.roller(), force, RollName.LANDING)._replace(armor=0)
            wound(scene, who, resisted(scene, blow, 0), cause="the crash")


def drift(scene: Scene) -> None:
    """A craft with nobody at the helm sinks each round."""
    for craft in list(scene.state.present.values()):
        if craft.sheet.is_craft and helm(scene.state, craft) is None:
            descend(scene, craft, scene.rules.air.adrift, Why.ADRIFT)
