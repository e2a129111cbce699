"""Striking with a running rune."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.actions import approach
from rules.actions.action import AimedAtOne, Plan
from rules.actions.arms import need_shield
from rules.actions.defence import opposition
from rules.actions.keying import carried
from rules.dice.pool import Part, Parts, Pool, RollName, modifier
from rules.effects.delivery import Delivery, Impact
from rules.games import armor, parts
from rules.games.dreadnought import DREADNOUGHT, d10s, harder_to_hit
from rules.games.game import Force
from rules.refusal import Refusal
from rules.scene.forecast import Figure, Measure
from rules.scene.rolling import glitch_spread
from rules.scene.scene import Scene
from rules.sheets.house import Rules
from rules.sheets.items import Rune, Takes
from rules.sheets.values import Attribute, Damage
from rules.state.combatant import Combatant
from rules.state.events import Kind


def range_metres(who: Combatant) -> int:
    return (who.rules.runes.point_blank_metres, *who.rules.runes.range_metres)[who.sheet.energy_control]


def striking_dice(who: Combatant, *, shield_arm: bool = False) -> Parts:
    stats = who.stats
    dice = parts.attribute(stats, Attribute.AGILITY) + modifier("Energy Control", who.sheet.energy_control)
    return dice + parts.wounds_and_conditions(stats) + armor.attack_modifiers(stats, False, shield_arm)


def element(rules: Rules, rune: Rune) -> str | None:
    """A rune's element is its series, where that is an element."""
    series = rules.aliases.get(rune.series or "", rune.series)
    return series if series in rules.elements else None


@dataclass(frozen=True)
class Strike(AimedAtOne):
    rune: str = ""
    metres: int | None = None
    shield_arm: bool = False

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        target = self.find_target(scene)
        scene.need_able(who)
        known = carried(who, self.rune)
        rune, state = known.rune, who.rune(known.rune.name)
        if rune.damage is None:
            raise Refusal(f"{rune.name} does not strike")
        if not state.running:
            scene.forbid(f"{rune.name} is {state.phase}, not running")
        elif state.stalled:
            scene.forbid(f"{rune.name} has failed for this round")
        if self.shield_arm:
            need_shield(who)
        way = approach.plan(scene, who, [target], scene.rules.air.rune_cost)
        hits, slot = self._pool(scene, who, target, way.dice), scene.target_slot
        force = Force(Damage(0, rune.damage), element=element(scene.rules, rune))
        level = Part("rune dice", who.rune_level(known) * scene.rules.runes.damage_per_level)
        dice = (level, *parts.from_conditions(who.stats, "damage_bonus"))
        blow = DREADNOUGHT.rolled_blow(who.roller(slot), target.roller(slot), dice, force)
        dodge = opposition(scene.state, DREADNOUGHT, target, melee=False, slot=slot)
        immune = "immune" if force.element in target.sheet.immune else ""
        delivery = Delivery(who, hits, [Impact(target, dodge, blow, immune)])

        def figures() -> Iterator[Figure]:
            yield from delivery.figures(scene)
            yield Figure(Measure.BOTCH, sum(glitch_spread(scene, hits)))

        def resolve() -> None:
            scene.tell(Kind.STRUCK, who, target, what=rune.name)
            delivery.resolve(scene)
            if state.running and scene.now(who).rune(rune.name).on:
                scene.change_rune(who, rune.name, struck=True)

        rolls = DREADNOUGHT.attack_rolls
        return Plan(resolve, who, Takes.COMPLEX, lambda: delivery.pools(scene), figures, rolls, way)

    def _pool(self, scene: Scene, who: Combatant, target: Combatant, more: Parts) -> Pool:
        difficulty = (self._distance(scene, who), *harder_to_hit(target.stats, False))
        dice = striking_dice(who, shield_arm=self.shield_arm) + more
        return d10s(RollName.HITS, who.roller(scene.slot), dice, difficulty)

    def _distance(self, scene: Scene, who: Combatant) -> Part:
        chart, reach, metres = scene.rules.runes, range_metres(who), self.metres
        if metres is not None and metres <= chart.point_blank_metres:
            return Part("point blank", chart.point_blank_difficulty)
        if metres is None or metres <= reach:
            return Part("in range", chart.difficulty)
        if metres > 2 * reach:
            scene.forbid(f"{metres} m is more than twice {who.name}'s range of {reach} m")
        return Part("far", chart.far_difficulty)
