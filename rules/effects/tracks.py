"""Marking and erasing damage, in boxes or in health levels."""

from math import ceil
from typing import NamedTuple

from rules.effects import conditions
from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.sheets.house import Rules
from rules.sheets.items import Ending
from rules.sheets.values import Attribute, Damage, DamageType
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind


class Tracks(NamedTuple):
    physical: int
    stun: int


def in_own_units(who: Combatant, damage: Damage) -> Damage:
    """Boxes for a sheet with tracks, levels for a Dreadnought. A craft ignores Stun."""
    stuns, per_level = damage.type.stuns, who.rules.damage.boxes_per_level
    if who.sheet.is_dreadnought:
        levels = damage.amount if damage.type.in_levels else ceil(damage.amount / per_level)
        return Damage(levels, DamageType.BASHING if stuns else DamageType.LETHAL)
    amount = 0 if stuns and who.sheet.is_craft else boxes(who.rules, damage)
    return Damage(amount, DamageType.STUN if stuns else DamageType.PHYSICAL)


def boxes(rules: Rules, damage: Damage) -> int:
    return damage.amount * (rules.damage.boxes_per_level if damage.type.in_levels else 1)


def tracks_after(who: Combatant, damage: Damage) -> Tracks:
    amount, kind = in_own_units(who, damage)
    physical, stun = who.physical, who.stun
    if not kind.stuns:
        return Tracks(
            min(physical + amount, who.physical_max) if who.sheet.is_craft else physical + amount, stun
        )
    room = max(0, who.stun_max - stun - (physical if who.sheet.is_dreadnought else 0))
    stun, overflow = stun + min(amount, room), max(0, amount - room)
    if who.sheet.is_dreadnought:
        stun -= min(stun, overflow)
    return Tracks(physical + overflow, stun)


def physical_boxes_marked(who: Combatant, damage: Damage) -> int:
    """Stun that overflows counts, and damage past the end of a craft's track does not."""
    marked = max(0, tracks_after(who, damage).physical - who.physical)
    return boxes(who.rules, Damage(marked, DamageType.LETHAL)) if who.sheet.is_dreadnought else marked


def drops(who: Combatant, damage: Damage) -> bool:
    return who.is_up and who.status_with(*tracks_after(who, damage)) is not Status.UP


def wound(
    scene: Scene,
    who: Combatant,
    damage: Damage,
    *,
    by: Combatant | None = None,
    cause: str = "",
    kind: Kind = Kind.HURT,
) -> Damage:
    """Mark the damage, and return it in the target's own units."""
    who = scene.now(who)
    dealt, (physical, stun) = in_own_units(who, damage), tracks_after(who, damage)
    if dealt.amount:
        scene.tell(kind, who, by, damage=dealt, what=cause)
        scene.change(who, physical=physical, stun=stun, stable=who.stable and physical == who.physical)
        conditions.end(scene, who, lambda active: active.condition.ends is Ending.DAMAGE)
    return dealt


def heat_marks(who: Combatant) -> Tracks:
    """The part of each track that is rune heat, which only cooling heals."""
    unit = in_own_units(who, Damage(1, DamageType.LETHAL)).amount
    burnt = sum(rune.heat for rune in who.runes.values() if rune.ignited)
    scalded = sum(rune.heat for rune in who.runes.values() if not rune.ignited)
    return Tracks(min(who.physical, burnt * unit), min(who.stun, scalded * unit))


def healable(who: Combatant, *, stun: bool) -> int:
    heat = heat_marks(who)
    return who.stun - heat.stun if stun else who.physical - heat.physical


def erase(
    scene: Scene, who: Combatant, damage: Damage, *, by: Combatant | None = None, cause: str = ""
) -> None:
    who = scene.now(who)
    amount, kind = in_own_units(who, damage)
    amount = min(amount, who.stun if kind.stuns else who.physical)
    scene.tell(Kind.HEALED, who, by, damage=Damage(amount, kind), what=cause)
    if kind.stuns:
        scene.change(who, stun=who.stun - amount)
    else:
        physical = who.physical - amount
        bleeding = who.bleeding if physical > who.physical_max else 0
        scene.change(who, physical=physical, bleeding=bleeding, mending=who.mending if physical else 0)


def mend(
    scene: Scene, who: Combatant, damage: Damage, *, by: Combatant | None = None, cause: str = ""
) -> None:
    """Heal as much of it as is not rune heat."""
    who = scene.now(who)
    amount, kind = in_own_units(who, damage)
    erase(scene, who, Damage(min(amount, healable(who, stun=kind.stuns)), kind), by=by, cause=cause)


def need_living(scene: Scene, who: Combatant) -> None:
    if who.status is Status.DEAD:
        scene.forbid(f"{who.name} is dead; revive brings them back")


def heal(scene: Scene, who: Combatant, damage: Damage) -> None:
    need_living(scene, who)
    amount, kind = in_own_units(who, damage)
    spare, marked = healable(who, stun=kind.stuns), who.stun if kind.stuns else who.physical
    if min(amount, marked) > spare:
        scene.forbid(
            f"{who.name}'s rune heat heals only as the rune cools; {Damage(spare, kind)} can be healed"
        )
    erase(scene, who, damage)


def stabilise(scene: Scene, who: Combatant) -> None:
    if who.status is not Status.DYING:
        raise Refusal(f"{who.name} is not dying")
    scene.tell(Kind.STABILISED, who)
    scene.change(who, stable=True, bleeding=0)


def revive(scene: Scene, who: Combatant) -> None:
    who = scene.now(who)
    if who.is_up:
        raise Refusal(f"{who.name} is already up")
    physical = min(who.physical, who.physical_max - 1)
    room = who.stun_max - 1 - (physical if who.sheet.is_dreadnought else 0)
    scene.change(who, physical=physical, stun=max(0, min(who.stun, room)), bleeding=0, stable=False)


def is_bleeding(who: Combatant) -> bool:
    return who.status is Status.DYING and not who.stable


def rounds_to_next_box(who: Combatant) -> int:
    return max(1, who.attribute(Attribute.BODY) - who.bleeding)


def bleed(scene: Scene, who: Combatant) -> None:
    """One round of dying."""
    if rounds_to_next_box(who) > 1:
        scene.change(who, bleeding=who.bleeding + 1)
    else:
        wound(scene, scene.change(who, bleeding=0), Damage(1), cause="dying")
