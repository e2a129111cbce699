"""A whole attack: planned, then forecast or rolled."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.actions import arms
from rules.actions import toll as tolls
from rules.actions.defence import count_defence, defence_pool, reach
from rules.dice.pool import Pool, RollName
from rules.effects import conditions
from rules.effects.blow import Blow, land, net_hits, opposed_figures
from rules.effects.tracks import mend, physical_boxes_marked
from rules.games import parts
from rules.games.armor import resistance, vulnerability
from rules.refusal import Refusal
from rules.scene import budget as actions
from rules.scene.forecast import Figure, foresee
from rules.scene.rolling import roll
from rules.scene.scene import Scene
from rules.sheets.house import Burst
from rules.sheets.items import ArmorRating, Condition, Mount, Use, Weapon
from rules.sheets.values import Damage
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.ladder import helm, in_the_air
from rules.state.state import State


@dataclass(frozen=True)
class Aim:
    """How the attack is made."""

    weapon: str | None = None
    thrown: bool = False
    range: str | None = None
    burst: str | None = None
    linked: int = 1
    shield_arm: bool = False
    unaware: bool = False


@dataclass(frozen=True)
class Attack:
    attacker: Combatant
    weapon: Weapon
    thrown: bool
    hits: Pool
    defend: Pool | None
    blow: Blow
    toll: tolls.Toll | None

    def figures(self, scene: Scene) -> Iterator[Figure]:
        yield from opposed_figures(scene, self.hits, self.defend, self.blow)
        yield from tolls.figures(scene, self.toll)


def plan(scene: Scene, attacker: Combatant, target: Combatant, aim: Aim) -> Attack:
    state, rules = scene.state, scene.rules
    scene.need_able(attacker)
    if attacker.id == target.id:
        scene.forbid(f"{attacker.name} would attack itself")
    weapon = arms.choose(scene, attacker, aim.weapon)
    if attacker.sheet.is_craft:
        attacker = _gunner(scene, attacker)
    thrown = aim.thrown or weapon.use is Use.VOLLEY or bool(aim.range and weapon.can_be_thrown)
    if thrown and not weapon.can_be_thrown:
        scene.forbid(f"the {weapon.name} cannot be thrown")
    melee = weapon.in_melee and not thrown
    if melee and aim.range:
        raise Refusal(f"the {weapon.name} is a melee weapon, and has no range")
    burst = _burst(scene, weapon, aim)

    dice = arms.weapon_dice(attacker, weapon, thrown=thrown, shield_arm=aim.shield_arm)
    dice += _linked_dice(scene, attacker, weapon, aim.linked)
    cost = rules.air.weapon_cost.get(weapon.mount, 0) + burst.cost
    if melee:
        dice += parts.modifier("reach", weapon.reach - reach(target))
    else:
        flying = in_the_air(state, attacker, target)
        name = aim.range or (rules.weapons.air_range if flying else rules.weapons.ground_range)
        band = rules.ranges[name]
        dice += parts.modifier(f"{name} range", band.air_dice if flying else band.ground_dice)
        cost += band.cost
    toll, height_dice = tolls.plan(scene, attacker, [target], cost, melee=melee)

    meets = ArmorRating.BALLISTIC if thrown else weapon.meets
    meets = meets or (ArmorRating.IMPACT if melee else ArmorRating.BALLISTIC)
    resist, armor = resistance(target, meets, weapon.ap, weapon.element, slot=scene.slot)
    base = arms.weapon_damage(attacker, weapon)
    bane = max((bonus for trait, bonus in weapon.bane.items() if target.sheet.has_trait(trait)), default=0)
    bonus = bane + vulnerability(target, weapon.element) + (weapon.thrown_damage if thrown else 0)
    immune = weapon.element in target.sheet.immune
    blow = Blow(target, Damage(max(0, base.amount + bonus), base.type), resist, armor, burst.damage, immune)
    defend = None if aim.unaware else defence_pool(state, target, melee=melee, slot=scene.slot)
    hits = Pool(RollName.HITS, attacker.id, dice + height_dice, slot=scene.slot)
    return Attack(attacker, weapon, thrown, hits, defend, blow, toll)


def attack(scene: Scene, attacker: Combatant, target: Combatant, aim: Aim) -> None:
    planned = plan(scene, attacker, target, aim)
    foresee(scene, [planned.hits, planned.defend, planned.blow.resist], lambda: planned.figures(scene))
    attacker, weapon = planned.attacker, planned.weapon
    scene.tell(Kind.ATTACKED, attacker, target, what=weapon.name)
    if net := net_hits(scene, roll(scene, planned.hits).result, target, planned.defend):
        dealt = land(scene, planned.blow, net, attacker)
        if (
            weapon.heals
            and attacker.physical
            and (stolen := int(physical_boxes_marked(target, dealt) * weapon.heals))
        ):
            mend(scene, attacker, Damage(stolen), cause=weapon.name)
    count_defence(scene, planned.defend)
    if planned.thrown and not weapon.returning and weapon.use is not Use.VOLLEY:
        lost = min(aim.linked, attacker.held_weapons.count(weapon))
        scene.change_seat(attacker, thrown=attacker.seat.thrown + (weapon.name,) * lost)
    tolls.pay(scene, planned.toll)
    simple = planned.thrown or (weapon.use is Use.RANGED and weapon.mount is Mount.PERSONAL)
    actions.take(scene, attacker, actions.Action.SIMPLE if simple else actions.Action.COMPLEX)


def usual_cost(state: State, who: Combatant) -> int:
    """The Position that an attack with the weapon in hand costs at level height."""
    rules, weapons = state.rules, arms.at_hand(state, who)
    if not weapons:
        return rules.air.spell_cost
    band = 0 if weapons[0].in_melee else rules.ranges[rules.weapons.air_range].cost
    return rules.air.weapon_cost.get(weapons[0].mount, 0) + band


def go_on_full_defence(scene: Scene, target: Combatant) -> None:
    who = (helm(scene.state, target) if target.sheet.is_craft else None) or target
    if not any(effect.full_defence for effect in who.effects):
        scene.need_able(who)
        conditions.apply(
            scene, [who], scene.library.get(Condition, scene.rules.weapons.full_defence_condition)
        )


def _gunner(scene: Scene, craft: Combatant) -> Combatant:
    gunner = helm(scene.state, craft)
    if gunner is None:
        scene.forbid(f"nobody is at the helm of {craft.name}")
    elif gunner is not craft:
        scene.need_able(gunner)
    return gunner or craft


def _burst(scene: Scene, weapon: Weapon, aim: Aim) -> Burst:
    burst = scene.rules.bursts[aim.burst] if aim.burst else Burst()
    if (burst.cost or burst.damage) and not weapon.bursts:
        scene.forbid(f"the {weapon.name} does not fire bursts")
    return burst


def _linked_dice(scene: Scene, attacker: Combatant, weapon: Weapon, linked: int) -> parts.Parts:
    if linked > 1 and linked > (carried := arms.at_hand(scene.state, attacker).count(weapon)):
        scene.forbid(f"{attacker.name} has {carried} {weapon.name} to link, not {linked}")
    return parts.modifier("linked", (linked - 1) * scene.rules.weapons.linked_dice)
