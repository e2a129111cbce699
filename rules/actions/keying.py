"""Keying a rune: the Willpower roll, overuse and the warm-up."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.actions.action import Action, Plan
from rules.calendar import duration, seconds_to_midnight
from rules.dice import odds
from rules.dice.pool import Part, Pool, RollName, modifier
from rules.games import parts
from rules.games.dreadnought import d10s
from rules.naming import pick
from rules.refusal import Refusal
from rules.runes import heat
from rules.scene.forecast import Figure, Measure
from rules.scene.rolling import glitch_spread, lose_willpower, roll, spread
from rules.scene.scene import Scene
from rules.sheets.items import Rune
from rules.sheets.sheet import KnownRune
from rules.sheets.values import Attribute
from rules.state.combatant import Combatant
from rules.state.events import Kind


def carried(who: Combatant, name: str) -> KnownRune:
    runes = {known.rune.name: known for known in who.sheet.runes}
    if not runes:
        raise Refusal(f"{who.name} carries no runes")
    return runes.get(name) or runes[pick("rune", name, runes)]


def overuse(who: Combatant, rune: Rune) -> int:
    """How far past the day's safe keyings the next one is."""
    return max(0, who.rune(rune.name).keyings + 1 - who.rules.runes.safe_keyings)


def _is_great(who: Combatant, rune: Rune) -> bool:
    return rune.power >= who.rules.runes.great_power


def will_pool(who: Combatant, known: KnownRune, slot: int | None = None) -> Pool:
    chart, rune = who.rules.runes, known.rune
    base = chart.class_difficulty if known.of_class else chart.other_difficulty
    step = chart.great_overuse_difficulty if _is_great(who, rune) else chart.overuse_difficulty
    others = sum(state.on for name, state in who.runes.items() if name != rune.name)
    difficulty = (
        Part("power", rune.power),
        Part("class rune" if known.of_class else "other rune", base),
        *modifier("other runes", others),
        *modifier("overuse", overuse(who, rune) * step),
    )
    dice = (Part("Willpower", who.sheet.ratings[Attribute.WILLPOWER]),)
    return d10s(RollName.WILL, who.roller(slot), dice, difficulty)


def _warm_pool(who: Combatant, known: KnownRune, slot: int) -> Pool:
    dice = parts.attribute(who.stats, Attribute.INTUITION) + modifier("level", who.rune_level(known))
    difficulty = (Part("base", who.rules.runes.warm_difficulty), Part("power", known.rune.power))
    return d10s(RollName.WARM, who.roller(slot), dice, difficulty, ones_cancel=False)


@dataclass(frozen=True)
class Key(Action):
    rune: str

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        scene.need_able(who)
        known = carried(who, self.rune)
        rune, state = known.rune, who.rune(known.rune.name)
        cost = scene.rules.runes.energy_per_power * rune.power
        if state.on:
            raise Refusal(f"{rune.name} is already {state.phase}")
        if state.locked or state.cooling:
            scene.forbid(f"{rune.name} is {state.phase} for {duration(max(state.locked, state.cooling))}")
        if who.energy < cost:
            scene.forbid(f"{rune.name} takes {cost} energy, and {who.name} has {who.energy}")
        will, warm = will_pool(who, known, scene.slot), _warm_pool(who, known, scene.slot)

        def figures() -> Iterator[Figure]:
            keyed = odds.at_least(spread(scene, will), 1)
            yield Figure(Measure.SUCCESS, keyed)
            yield Figure(Measure.BOTCH, sum(glitch_spread(scene, will)))
            at_once = sum(
                chance for each, chance in enumerate(spread(scene, warm)) if not _warm_up(who, each)
            )
            yield Figure(Measure.AT_ONCE, keyed * at_once)
            yield Figure(Measure.ENERGY, cost, detail=f"{who.energy} → {max(0, who.energy - cost)}")

        def resolve() -> None:
            heat.spend_energy(scene, who, cost)
            _key(scene, who, rune, will, warm)

        return Plan(resolve, who, pools=lambda: [will, warm], figures=figures, rolls=(will.name, warm.name))


def _warm_up(who: Combatant, successes: int) -> int:
    chart = who.rules.runes.warm_up
    return chart[min(successes, len(chart) - 1)]


def _key(scene: Scene, who: Combatant, rune: Rune, will: Pool, warm: Pool) -> None:
    state, overused = who.rune(rune.name), overuse(who, rune)
    scene.change_rune(who, rune.name, keyings=state.keyings + 1)
    successes, botch = roll(scene, will)
    if not successes:
        scene.tell(Kind.KEY_FAILED, who, what=rune.name)
        _all_fail(scene, scene.now(who), botch=botch)
        if overused:
            _burn_out(scene, scene.now(who), rune, overused, botch=botch)
        return
    scene.tell(Kind.KEYED, who, what=rune.name)
    rounds = _warm_up(who, roll(scene, warm).hits)
    fresh = {"on": True, "fresh": True, "rounds_used": 0, "cooling": 0, "locked": 0}
    scene.change_rune(who, rune.name, **fresh, warm_up=rounds, experience=state.experience + 1)
    if rounds:
        scene.tell(Kind.WARMING, who, what=rune.name, amount=rounds)
    else:
        heat.begin_running(scene, who, rune)


def _all_fail(scene: Scene, who: Combatant, *, botch: bool) -> None:
    others = {name: state for name, state in who.runes.items() if state.on}
    for name, state in others.items():
        if state.fresh:
            heat.stop(scene, who, name)
        else:
            scene.tell(Kind.STALLED, who, what=name)
            scene.change_rune(who, name, stalled=True)
    if botch:
        lose_willpower(scene, who, 1 + len(others))


def _burn_out(scene: Scene, who: Combatant, rune: Rune, overused: int, *, botch: bool) -> None:
    chart, lost = scene.rules.runes, 0
    if not _is_great(who, rune):
        seconds = chart.burnout_seconds if botch else seconds_to_midnight(scene.state.world.clock)
        heat.lock(scene, who, rune.name, seconds)
        lost = who.energy if botch else 0
    elif botch:
        for known in who.sheet.runes:
            if known.rune.name == rune.name or (rune.series and known.rune.series == rune.series):
                heat.lock(scene, who, known.rune.name, overused * chart.series_burnout_seconds)
    else:
        heat.lock(scene, who, rune.name, overused * chart.backlash_seconds)
        lost = int(who.energy * chart.backlash_share)
    if lost:
        scene.tell(Kind.ENERGY_LOST, who, amount=lost)
        heat.spend_energy(scene, who, lost)


@dataclass(frozen=True)
class Drop(Action):
    rune: str

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        name = carried(who, self.rune).rune.name
        if not who.rune(name).on:
            raise Refusal(f"{name} is {who.rune(name).phase}, so there is nothing to drop")
        return Plan(lambda: heat.stop(scene, who, name))
