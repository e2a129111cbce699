"""The roll that opposes an attack."""

from rules.dice.pool import Part, Pool, RollName, total
from rules.games import parts
from rules.games.armor import shield, too_weak, weapon_in_hand
from rules.scene.scene import Scene
from rules.sheets.values import Attribute
from rules.state.combatant import Combatant
from rules.state.ladder import helm, piloting_dice
from rules.state.state import State


def can_defend(who: Combatant) -> bool:
    return who.is_up and not any(effect.no_defence for effect in who.effects)


def reach(who: Combatant) -> int:
    weapon = weapon_in_hand(who)
    return weapon.reach if weapon and weapon.in_melee else 0


def defence_pool(state: State, target: Combatant, *, melee: bool, slot: int | None = None) -> Pool | None:
    """None for the down and the unaware. A craft defends through whoever is at its helm."""
    who = helm(state, target) if target.sheet.is_craft else target
    if who is None or not can_defend(who) or not can_defend(target):
        return None
    if target.sheet.is_craft:
        dice = parts.attribute(who, Attribute.REACTION) + piloting_dice(who, target)
    elif who.sheet.defence is not None:
        dice = (Part("defence", who.sheet.defence),)
    else:
        dice = parts.attribute(who, Attribute.REACTION) + (_best_guard(who) if melee else ())
    if any(effect.full_defence for effect in who.effects):
        dice += parts.modifier("full defence", who.skill("dodge"))
        dice += tuple(part for part in _shield_dice(who) if part not in dice)
    effects = who.effects if who.id == target.id else who.effects + target.effects
    dice += tuple(Part(effect.name, effect.defend_dice) for effect in effects if effect.defend_dice)
    dice += parts.modifier("attacks defended", who.seat.defended * who.rules.weapons.repeated_defence_dice)
    return Pool(RollName.DEFEND, who.id, dice + too_weak(who) + parts.hindrances(who), slot=slot)


def count_defence(scene: Scene, defend: Pool | None) -> None:
    """Each attack defended costs a die until the defender's next turn. With no turns there is no count."""
    who = scene.state.here(defend.who) if defend else None
    if who and not scene.state.between_fights:
        scene.change_seat(who, defended=who.seat.defended + 1)


def _shield_dice(who: Combatant) -> parts.Parts:
    return parts.modifier("shield", who.skill("shields") // 2) if shield(who, weapon_in_hand(who)) else ()


def _best_guard(who: Combatant) -> parts.Parts:
    guards = [parts.skill(who, "dodge") + _shield_dice(who)]
    if block := who.skill("unarmed"):
        guards.append((Part("block", block),))
    if (weapon := weapon_in_hand(who)) and weapon.in_melee:
        rating = who.skill(weapon.skill)
        parry = (Part("parry", rating),) if rating else parts.skill(who, weapon.skill)
        guards.append(parry + parts.modifier(weapon.name, weapon.parry))
    return max(guards, key=total)
