"""The weapons within someone's reach, and what they do in those hands."""

from rules.dice.pool import Part
from rules.effects.tracks import boxes
from rules.games import parts
from rules.games.armor import shield, too_weak
from rules.naming import pick
from rules.record import Origin
from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.sheets import formula
from rules.sheets.items import Mount, Use, Weapon
from rules.sheets.values import Attribute, Damage, DamageType
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.ladder import craft_of
from rules.state.state import State


def at_hand(state: State, who: Combatant) -> list[Weapon]:
    """Their own weapons, then their craft's unless it is a wreck, then bare hands."""
    craft = craft_of(state, who)
    weapons = who.held_weapons + (craft.held_weapons if craft and craft.is_up else [])
    if who.sheet.is_craft:
        return weapons
    return [*weapons, Weapon(name="Bare Hands", origin=Origin.BASE, damage=who.rules.weapons.bare_hands)]


def choose(scene: Scene, who: Combatant, name: str | None) -> Weapon:
    weapons = at_hand(scene.state, who)
    if not weapons:
        raise Refusal(f"{who.name} is unarmed")
    if name is None:
        return weapons[0]
    known = {weapon.name: weapon for weapon in reversed([*weapons, *who.sheet.arms])}
    try:
        weapon = known[pick("weapon", name, reversed(known))]
    except Refusal:
        if not scene.library.listing(Weapon, name):
            raise
        weapon = scene.library.get(Weapon, name)
        scene.forbid(f"{who.name} does not carry a {weapon.name}")
        return weapon
    if weapon not in weapons:
        scene.forbid(f"{who.name} has thrown the {weapon.name}; recover picks it up")
    return weapon


def empty_boxes(who: Combatant) -> int:
    if who.sheet.is_dreadnought:
        return boxes(who.rules, Damage(max(0, who.physical_max - who.physical), DamageType.LETHAL))
    return max(0, who.physical_max - who.physical)


def weapon_damage(who: Combatant, weapon: Weapon) -> Damage:
    values = {letter: who.attribute(attribute) for letter, attribute in formula.ATTRIBUTE_LETTERS.items()}
    damage = formula.parse(weapon.damage)
    return Damage(max(weapon.least_damage, damage.value(values | {"curhp": empty_boxes(who)})), damage.type)


def weapon_dice(who: Combatant, weapon: Weapon, *, thrown: bool, shield_arm: bool = False) -> parts.Parts:
    """The attack pool, before anything that depends on the target."""
    if who.sheet.attack is not None:
        dice: parts.Parts = (Part("attack", who.sheet.attack),)
    else:
        dice = parts.attribute(who, Attribute.AGILITY) + parts.skill(
            who, "throwing" if thrown else weapon.skill
        )
    dice += parts.modifier(weapon.name, weapon.attack_dice)
    if weapon.use is Use.THROWN and not thrown:
        dice += parts.modifier("made for throwing", who.rules.weapons.thrown_in_melee_dice)
    carried = shield(who, weapon)
    if carried and weapon.mount is not Mount.MOUNTED and (shield_arm or not carried.own_arm_only):
        dice += parts.modifier(carried.name, carried.attack_dice)
    return dice + too_weak(who) + parts.attack_dice(who) + parts.hindrances(who)


def recover(scene: Scene, who: Combatant, name: str | None) -> None:
    thrown = list(who.seat.thrown)
    if not thrown:
        raise Refusal(f"{who.name} has thrown nothing")
    for weapon in [pick("thrown weapon", name, thrown)] if name else who.seat.thrown:
        thrown.remove(weapon)
        scene.tell(Kind.RECOVERED, who, what=weapon)
    scene.change_seat(who, thrown=thrown)


def wield(scene: Scene, who: Combatant, name: str) -> None:
    """The first weapon on a sheet is the one in hand: it attacks by default, parries and gives reach."""
    name = pick("weapon", name, (weapon.name for weapon in who.sheet.weapons))
    weapons = sorted(who.sheet.weapons, key=lambda weapon: weapon.name != name)
    scene.change(who, sheet=who.sheet.but(weapons=weapons))
    scene.tell(Kind.WIELDED, who, what=name)
