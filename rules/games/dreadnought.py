"""Dreadnought: pools of ten-sided dice against a difficulty, and damage in health levels."""

from math import ceil
from typing import Any

from rules.dice.pool import Die, Part, Parts, Pool, RollName, modifier, total
from rules.games import armor, parts
from rules.games.game import Aim, Blow, Defender, Force, Game, Health, Roller, Tracks, boxes
from rules.games.parts import remembered
from rules.games.stats import Stats
from rules.sheets.house import Rules
from rules.sheets.items import ArmorRating, Mount, Weapon
from rules.sheets.values import DREADNOUGHT_NAMES, Attribute, Damage, DamageType, Status

_AS_LEVELS = {DamageType.PHYSICAL: DamageType.LETHAL, DamageType.STUN: DamageType.BASHING}


class Levels(Health):
    """One track. When it is full, bashing turns bashing lethal, and anything more kills."""

    labels = ("lethal", "bashing")
    in_levels = True

    def sizes(self, stats: Stats) -> tuple[int, int]:
        levels = stats.sheet.physical_max or len(stats.rules.damage.health_levels) + 1
        return levels, levels

    def status(self, stats: Stats, physical: int, stun: int) -> Status:
        overflow = physical + stun - stats.physical_max
        if overflow < 0:
            return Status.UP
        return Status.DEAD if overflow else Status.DOWN

    def wound_penalty(self, stats: Stats, physical: int, stun: int) -> int:
        """A longer or shorter track is spread over the same chart."""
        chart = stats.rules.damage.health_levels
        level = (physical + stun) * (len(chart) + 1) // stats.physical_max
        return chart[min(level, len(chart)) - 1] if level else 0

    def room(self, stats: Stats, physical: int, stun: int) -> tuple[int, int]:
        left = stats.physical_max - physical - stun
        return left, left

    def in_own_units(self, rules: Rules, damage: Damage) -> Damage:
        if damage.type.in_levels:
            return damage
        return Damage(ceil(damage.amount / rules.damage.boxes_per_level), _AS_LEVELS[damage.type])

    def marked(self, stats: Stats, tracks: Tracks, damage: Damage) -> Tracks:
        physical, stun, aggravated = tracks
        if damage.type is DamageType.AGGRAVATED:
            aggravated += damage.amount
        if not damage.type.stuns:
            return Tracks(physical + damage.amount, stun, aggravated)
        bashing = min(damage.amount, max(0, stats.stun_max - stun - physical))
        overflow = damage.amount - bashing
        return Tracks(physical + overflow, max(0, stun + bashing - overflow), aggravated)


def d10s(name: RollName, roller: Roller, dice: Parts, difficulty: Parts | None = None, **traits: Any) -> Pool:
    """Without a difficulty, the usual one."""
    difficulty = difficulty or (Part("base", roller.stats.rules.runes.difficulty),)
    difficulty += modifier("rune pain", roller.stats.pain)
    return Pool(name, roller.id, dice, Die.D10, difficulty, slot=roller.slot, **traits)


@remembered
def harder_to_hit(target: Stats, melee: bool) -> Parts:
    """Half of the target's defence dice from conditions go on the difficulty."""
    dice = parts.harder_to_hit(target, melee)
    points = int(total(dice) / target.rules.weapons.defence_dice_per_difficulty)
    return modifier(" and ".join(part.reason for part in dice), points)


class Dreadnought(Game):
    attribute_names = DREADNOUGHT_NAMES
    has_edge = False
    offers_dodge = True
    attack_rolls = (RollName.HITS, RollName.DEFEND, RollName.DAMAGE, RollName.RESIST)

    def skill(self, stats: Stats, name: str) -> Parts:
        return modifier(name, stats.skill(name))

    def test(self, name: RollName, roller: Roller, dice: Parts, threshold: int | None = None) -> Pool:
        return d10s(name, roller, dice + parts.wounds_and_conditions(roller.stats), threshold=threshold)

    def initiative(self, roller: Roller, maneuver: int) -> tuple[int, Pool]:
        ratings = roller.stats.ratings
        base = ratings[Attribute.AGILITY] + ratings[Attribute.INTUITION]
        return base, Pool(RollName.INITIATIVE, roller.id, (Part("die", 1),), Die.FACE)

    def weapon_skill(self, stats: Stats, weapon: Weapon, thrown: bool) -> Parts:
        if thrown or not weapon.in_melee:
            return self.skill(stats, "throwing" if thrown else weapon.skill)
        broad = "brawl" if weapon.mount is Mount.NATURAL else "melee"
        return self.skill(stats, max(weapon.skill, broad, key=stats.skill))

    def bare_hands(self, rules: Rules) -> str:
        return "sb"

    def attack(self, roller: Roller, dice: Parts, aim: Aim) -> Pool:
        rules = roller.stats.rules
        difficulty = (Part("base", rules.runes.difficulty), *harder_to_hit(aim.target, aim.melee))
        if aim.range:
            difficulty += modifier(f"{aim.range} range", rules.ranges[aim.range].difficulty)
        return d10s(RollName.HITS, roller, dice + parts.wounds_and_conditions(roller.stats), difficulty)

    def defence(self, defender: Defender, melee: bool) -> Pool:
        stats, craft = defender.roller.stats, defender.craft
        dice = parts.attribute(stats, Attribute.AGILITY) + self.skill(stats, "dodge")
        if craft:
            dice += parts.piloting(craft, craft is stats)
        elif stats.sheet.defence is not None:
            dice = (Part("defence", stats.sheet.defence),)
        return self.test(RollName.DEFEND, defender.roller, dice)

    def blow(self, attacker: Roller, target: Roller, force: Force) -> Blow:
        dice = (Part("damage", force.damage.amount), *modifier("burst", force.burst))
        return self.rolled_blow(attacker._replace(slot=target.slot), target, dice, force)

    def rolled_blow(self, attacker: Roller, target: Roller, dice: Parts, force: Force) -> Blow:
        kind = _AS_LEVELS.get(force.damage.type, force.damage.type)
        dice += modifier("vulnerable", armor.vulnerability(target.stats, force.element))
        rolled = d10s(RollName.DAMAGE, attacker, dice, botches=False)
        return Blow(Damage(0, kind), _soak(target, kind, RollName.RESIST), rolled=rolled)

    def hazard(self, target: Roller, force: Force, name: RollName = RollName.RESIST) -> Blow:
        rules, kind = target.stats.rules, _AS_LEVELS.get(force.damage.type, force.damage.type)
        amount = max(0, boxes(rules, force.damage) + armor.vulnerability(target.stats, force.element))
        soak = _soak(target, kind, name)
        return Blow(Damage(amount, kind), soak, boxes_per_level=rules.damage.boxes_per_level)

    def recovery(self, roller: Roller, stun: bool) -> Damage:
        return Damage(1, DamageType.BASHING if stun else DamageType.LETHAL)


def _soak(target: Roller, kind: DamageType, name: RollName) -> Pool:
    dice = parts.attribute(target.stats, Attribute.BODY) if kind is DamageType.BASHING else ()
    dice += modifier("Impact/2", armor.rating(target.stats, ArmorRating.IMPACT) // 2)
    return d10s(name, target, dice, botches=False)


LEVELS, DREADNOUGHT = Levels(), Dreadnought()
