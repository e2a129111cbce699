"""Climbing to a better Position, and helping the helm to."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from math import ceil

from rules.actions.action import Action, Plan
from rules.dice.pool import Die, Pool, RollName, total
from rules.effects.crashing import crash_risk, descend, move_to, use_up_assistance
from rules.games import parts
from rules.refusal import Refusal
from rules.scene.forecast import Figure, Measure
from rules.scene.rolling import glitch_spread, roll, spread
from rules.scene.scene import Scene
from rules.sheets.house import AirRules
from rules.sheets.items import Takes
from rules.sheets.values import Attribute
from rules.state.combatant import Combatant
from rules.state.events import Kind, Why
from rules.state.ladder import carrier, craft_of, flying_pool, is_passenger, most_assistance, steering

_WAYS_TO_HELP = ((Attribute.INTUITION, "perception"), (Attribute.REACTION, "pilot"))


def _reached(air: AirRules, start: int, margin: int, glitch: bool) -> int:
    gain = margin if margin >= 0 else -air.failed_climb
    return min(air.top, start + gain - (air.glitched_climb if glitch else 0))


@dataclass(frozen=True)
class Climb(Action):
    def plan(self, scene: Scene, who: Combatant) -> Plan:
        flyer, air = carrier(scene.state, who), scene.rules.air
        start, pilot = flyer.seat.position, steering(scene.state, flyer)
        if start is None:
            raise Refusal(f"{flyer.name} is on the ground; takeoff comes first")
        if pilot is None:
            raise Refusal(f"nobody is at the helm of {flyer.name}; board NAME CRAFT pilot takes it")
        if who.id not in (pilot.id, flyer.id):
            scene.forbid(f"{who.name} is a passenger; {pilot.name} flies {flyer.name}")
        scene.need_able(pilot)
        scene.need_free(pilot)
        threshold = ceil(start / air.climb_step)
        pool = flying_pool(scene.state, flyer, RollName.HITS, threshold, scene.slot)

        def resolve() -> None:
            hits, glitch = roll(scene, pool)
            use_up_assistance(scene, flyer)
            scene.tell(Kind.CLIMBED, flyer, amount=hits, against=threshold)
            end = _reached(air, start, hits - threshold, glitch)
            if end >= start:
                move_to(scene, flyer, end)
            else:
                descend(scene, flyer, start - end, Why.FAILED_CLIMB)

        def figures() -> Iterator[Figure]:
            return _climbing_figures(scene, flyer, start, pool, threshold)

        return Plan(resolve, pilot, Takes.COMPLEX, lambda: [pool], figures, (RollName.HITS,))


def _climbing_figures(
    scene: Scene, flyer: Combatant, start: int, pool: Pool, threshold: int
) -> Iterator[Figure]:
    results, glitches = spread(scene, pool), glitch_spread(scene, pool)
    ends = [
        (
            _reached(scene.rules.air, start, hits - threshold, glitch),
            glitched if glitch else chance - glitched,
        )
        for hits, (chance, glitched) in enumerate(zip_longest(results, glitches, fillvalue=0.0))
        for glitch in (False, True)
    ]
    yield Figure(Measure.SUCCESS, sum(results[threshold:]))
    yield Figure(Measure.CLIMB, sum(max(0, end) * chance for end, chance in ends), detail=str(start))
    yield Figure(Measure.GLITCH if pool.die is Die.D6 else Measure.BOTCH, sum(glitches))
    # The climb uses up any assistance before a crash test could.
    alone = flyer.seated(assisted=0)
    if risk := sum(crash_risk(scene.state, alone, end, scene) * chance for end, chance in ends):
        yield Figure(Measure.CRASH, risk)


def assisting_pool(who: Combatant, slot: int | None = None) -> Pool:
    stats = who.stats
    ways = (parts.attribute(stats, each) + stats.game.skill(stats, skill) for each, skill in _WAYS_TO_HELP)
    return stats.game.test(RollName.HITS, who.roller(slot), max(ways, key=total))


@dataclass(frozen=True)
class Assist(Action):
    """Each hit adds a die to the craft's next climb or crash test, up to the pilot's skill in all."""

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        craft = craft_of(scene.state, who)
        if craft is None or not is_passenger(scene.state, who):
            raise Refusal(f"{who.name} is not a passenger, and only a passenger assists the helm")
        if steering(scene.state, craft) is None:
            raise Refusal(f"nobody is at the helm of {craft.name}; board NAME CRAFT pilot takes it")
        scene.need_able(who)
        pool, so_far = assisting_pool(who, scene.slot), craft.seat.assisted
        room = max(0, most_assistance(scene.state, craft) - so_far)

        def figures() -> Iterator[Figure]:
            added = sum(min(hits, room) * chance for hits, chance in enumerate(spread(scene, pool)))
            yield Figure(Measure.ASSISTANCE, added, detail=f"{so_far} of {so_far + room}")

        def resolve() -> None:
            hits = roll(scene, pool).hits
            scene.change_seat(craft, assisted=so_far + min(hits, room))
            scene.tell(Kind.ASSISTED, who, craft, amount=hits, against=so_far + min(hits, room))

        return Plan(resolve, who, Takes.COMPLEX, lambda: [pool], figures, (RollName.HITS,))
