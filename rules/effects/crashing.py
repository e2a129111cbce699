"""Losing Position, and what happens below 0."""

from rules.dice import odds
from rules.dice.pool import Pool, RollName
from rules.effects.tracks import boxes, wound
from rules.games.armor import resistance
from rules.scene.rolling import roll, spread
from rules.scene.scene import Scene
from rules.sheets.items import ArmorRating
from rules.sheets.values import Damage
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.ladder import aboard, flying_pool, helm


def move_to(scene: Scene, flyer: Combatant, position: int) -> None:
    before = scene.now(flyer).seat.position
    if position != before:
        scene.tell(Kind.POSITION, flyer, amount=position, against=before)
        scene.change_seat(flyer, position=position, crashed=False)


def _crash_test(scene: Scene, flyer: Combatant, shortfall: int) -> tuple[Pool, int]:
    threshold = scene.rules.air.crash_threshold + shortfall
    return flying_pool(scene.state, flyer, RollName.CRASH, threshold), threshold


def crash_risk(scene: Scene, flyer: Combatant, position: int) -> float:
    """The chance of crashing on being taken to this Position."""
    if position >= 0:
        return 0.0
    pool, threshold = _crash_test(scene, flyer, -position)
    return max(0.0, 1 - odds.at_least(spread(scene, pool), threshold))


def descend(scene: Scene, flyer: Combatant, steps: int) -> None:
    flyer = scene.now(flyer)
    # One who is down is about to crash anyway, with no test.
    if flyer.seat.position is None or not flyer.is_up or not steps:
        return
    shortfall = steps - flyer.seat.position
    move_to(scene, flyer, max(0, -shortfall))
    if shortfall > 0:
        pool, threshold = _crash_test(scene, flyer, shortfall)
        hits = roll(scene, pool).result
        if hits >= threshold:
            scene.tell(Kind.PULLED_UP, flyer, amount=hits, against=threshold)
        else:
            crash(scene, flyer, shortfall)


def jolt(scene: Scene, target: Combatant, dealt: Damage) -> None:
    descend(scene, target, boxes(scene.rules, dealt) // scene.rules.air.boxes_per_position)


def crash(scene: Scene, flyer: Combatant, shortfall: int = 0) -> None:
    air = scene.rules.air
    value = air.crash_damage + air.crash_damage_per_shortfall * shortfall
    scene.tell(Kind.CRASHED, flyer)
    flyer = scene.change_seat(flyer, position=None, crashed=True)
    for who in (flyer, *aboard(scene.state, flyer)):
        pool, _ = resistance(who, ArmorRating.IMPACT, "half", name=RollName.LANDING)
        wound(scene, who, Damage(max(0, value - roll(scene, pool).result)), cause="the crash")


def drift(scene: Scene) -> None:
    """A craft with nobody at the helm sinks each round."""
    for craft in list(scene.state.present.values()):
        if craft.sheet.is_craft and helm(scene.state, craft) is None:
            descend(scene, craft, scene.rules.air.adrift)
