"""Striking with a running rune."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rules.actions import toll as tolls
from rules.actions.keying import carried
from rules.dice import odds
from rules.dice.pool import Part, Pool, RollName
from rules.effects.blow import harm, hit, remaining
from rules.games import parts
from rules.games.armor import armor_rating
from rules.refusal import Refusal
from rules.scene import budget as actions
from rules.scene.forecast import Figure, Measure, foresee
from rules.scene.rolling import glitch_spread, roll, spread
from rules.scene.scene import Scene
from rules.sheets.items import ArmorRating
from rules.sheets.values import Attribute, Damage, DamageType
from rules.state.combatant import Combatant
from rules.state.events import Kind


def range_metres(who: Combatant) -> int:
    return (who.rules.runes.point_blank_metres, *who.rules.runes.range_metres)[who.sheet.energy_control]


def strike_dice(who: Combatant) -> parts.Parts:
    dice = parts.attribute(who, Attribute.AGILITY) + parts.modifier(
        "Energy Control", who.sheet.energy_control
    )
    return dice + parts.wounds(who) + parts.condition_dice(who) + parts.attack_dice(who)


def _difficulty(scene: Scene, who: Combatant, metres: int | None) -> Part:
    chart, reach = scene.rules.runes, range_metres(who)
    if metres is not None and metres <= chart.point_blank_metres:
        return Part("point blank", chart.point_blank_difficulty)
    if metres is None or metres <= reach:
        return Part("in range", chart.difficulty)
    if metres > 2 * reach:
        scene.forbid(f"{metres} m is more than twice {who.name}'s range of {reach} m")
    return Part("far", chart.far_difficulty)


def strike(scene: Scene, who: Combatant, name: str, target: Combatant, metres: int | None) -> None:
    scene.need_able(who)
    known, chart = carried(who, name), scene.rules.runes
    rune, kind = known.rune, known.rune.damage
    state = who.rune(rune.name)
    if kind is None:
        raise Refusal(f"{rune.name} does not strike")
    if not state.running:
        scene.forbid(f"{rune.name} is {state.phase}, not running")
    elif state.stalled:
        scene.forbid(f"{rune.name} has failed for this round")
    toll, height_dice = tolls.plan(scene, who, [target], scene.rules.air.rune_cost)
    aim = (_difficulty(scene, who, metres),)
    hits = parts.d10_pool(RollName.HITS, who, strike_dice(who) + height_dice, aim, scene.slot)
    usual = (Part("base", chart.difficulty),)
    level = (Part("rune dice", who.rune_level(known) * chart.damage_per_level),)
    damage = parts.d10_pool(RollName.DAMAGE, who, level, usual, scene.slot)
    toughness = parts.attribute(target, Attribute.BODY) if kind is DamageType.BASHING else ()
    toughness += parts.modifier("Impact/2", armor_rating(target, ArmorRating.IMPACT) // 2)
    soak = parts.d10_pool(RollName.RESIST, target, toughness, usual, scene.slot)

    def damage_pool(successes: int) -> Pool:
        return replace(damage, parts=damage.parts + parts.modifier("successes", successes - 1))

    def figures() -> Iterator[Figure]:
        results, levels = spread(scene, hits), defaultdict[int, float](float)
        for successes, chance in enumerate(results[1:], 1):
            for rolled, rolled_chance in enumerate(spread(scene, damage_pool(successes)) if chance else ()):
                levels[rolled] += chance * rolled_chance
        dealt = odds.net_hits(tuple(levels[each] for each in range(len(levels) + 1)), spread(scene, soak))
        yield Figure(Measure.HIT, odds.at_least(results, 1), target.name)
        yield from harm(target, {Damage(amount, kind): chance for amount, chance in enumerate(dealt)})
        yield Figure(Measure.BOTCH, sum(glitch_spread(scene, hits)))
        yield from tolls.figures(scene, toll)

    foresee(scene, [hits, damage, soak], figures)
    successes = roll(scene, hits).successes
    scene.tell(Kind.STRUCK, who, target, what=rune.name, amount=successes)
    if successes:
        value, soaked = roll(scene, damage_pool(successes)).successes, roll(scene, soak).successes
        scene.tell(Kind.RESISTED, target, damage=Damage(value, kind), against=soaked)
        hit(scene, target, Damage(remaining(value, soaked), kind), who)
    if state.running:
        scene.change_rune(who, rune.name, struck=True)
    tolls.pay(scene, toll)
    actions.take(scene, who, actions.Action.COMPLEX)
