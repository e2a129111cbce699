"""Climbing to a better Position."""

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil

from rules.dice.pool import RollName
from rules.effects.crashing import crash_risk, descend, move_to
from rules.refusal import Refusal
from rules.scene import budget as actions
from rules.scene.forecast import Figure, Measure, foresee
from rules.scene.rolling import glitch_spread, roll, spread
from rules.scene.scene import Scene
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.ladder import carrier, flying_pool, helm


def climb(scene: Scene, who: Combatant) -> None:
    flyer, air = carrier(scene.state, who), scene.rules.air
    start = flyer.seat.position
    if start is None:
        raise Refusal(f"{flyer.name} is on the ground; takeoff comes first")
    pilot = helm(scene.state, flyer) if flyer.sheet.is_craft else flyer
    if pilot is None:
        raise Refusal(f"nobody is at the helm of {flyer.name}; board NAME CRAFT pilot takes it")
    if who.id not in (pilot.id, flyer.id):
        scene.forbid(f"{who.name} is a passenger; {pilot.name} flies {flyer.name}")
    scene.need_able(pilot)
    threshold = ceil(start / air.climb_step)
    pool = flying_pool(scene.state, flyer, RollName.HITS, threshold)
    pool.slot = scene.slot

    def reached(hits: int, glitch: bool) -> int:
        gain = hits - threshold if hits >= threshold else -air.failed_climb
        return min(air.top, start + gain - glitch * air.glitched_climb)

    def figures() -> Iterator[Figure]:
        results, glitches = spread(scene, pool), glitch_spread(scene, pool)
        ends = [
            (reached(hits, glitch), glitched if glitch else chance - glitched)
            for hits, (chance, glitched) in enumerate(zip_longest(results, glitches, fillvalue=0.0))
            for glitch in (False, True)
        ]
        yield Figure(Measure.SUCCESS, sum(results[threshold:]))
        yield Figure(Measure.CLIMB, sum(max(0, end) * chance for end, chance in ends), detail=str(start))
        yield Figure(Measure.GLITCH, sum(glitches))
        if risk := sum(crash_risk(scene, flyer, end) * chance for end, chance in ends):
            yield Figure(Measure.CRASH, risk)

    foresee(scene, [pool], figures)
    made = roll(scene, pool)
    scene.tell(Kind.CLIMBED, flyer, amount=made.result, against=threshold)
    end = reached(made.result, made.glitch)
    if end >= start:
        move_to(scene, flyer, end)
    else:
        descend(scene, flyer, start - end)
    actions.take(scene, pilot, actions.Action.COMPLEX)
