"""Marking and erasing damage, in boxes or in health levels."""

from rules.effects import conditions
from rules.games.game import Tracks
from rules.games.game import boxes as boxes
from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.sheets.items import Ending
from rules.sheets.values import Attribute, Damage, DamageType
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind


def in_own_units(who: Combatant, damage: Damage) -> Damage:
    """Boxes for a sheet with tracks, levels for a Dreadnought. A craft ignores Stun."""
    return who.unhurt.health.in_own_units(who.rules, damage)


def tracks_after(who: Combatant, damage: Damage) -> Tracks:
    return who.unhurt.health.marked(who.unhurt, who.tracks, in_own_units(who, damage))


def as_if_wounded(who: Combatant, damage: Damage) -> Combatant:
    """For planning what follows a wound that has not been dealt yet."""
    return who.but(**tracks_after(who, damage)._asdict())


def physical_boxes_marked(who: Combatant, damage: Damage) -> int:
    """Stun that overflows counts, and damage past the end of a craft's track does not."""
    return max(0, tracks_after(who, damage).physical - who.physical) * who.unhurt.health.unit(who.rules)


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
    dealt = in_own_units(who, damage)
    if dealt.amount:
        physical, stun, aggravated = tracks_after(who, dealt)
        scene.tell(kind, who, by, damage=dealt, what=cause)
        stable = who.stable and physical == who.physical
        scene.change(who, physical=physical, stun=stun, aggravated=aggravated, stable=stable)
        if who.conditions:
            conditions.end_by(scene, who, Ending.DAMAGE)
    return dealt


def heat_marks(who: Combatant) -> Tracks:
    """The part of each track that is rune heat, which only cooling heals."""
    if not who.runes:
        return Tracks(0, 0)
    unit = in_own_units(who, Damage(1, DamageType.LETHAL)).amount
    burnt = sum(rune.heat for rune in who.runes.values() if rune.ignited)
    scalded = sum(rune.heat for rune in who.runes.values() if not rune.ignited)
    return Tracks(min(who.physical - who.aggravated, burnt * unit), min(who.stun, scalded * unit))


def _marked(who: Combatant, kind: DamageType) -> int:
    if kind is DamageType.AGGRAVATED:
        return who.aggravated
    return who.stun if kind.stuns else who.physical - who.aggravated


def healable(who: Combatant, kind: DamageType) -> int:
    if kind is DamageType.AGGRAVATED:
        return who.aggravated
    heat = heat_marks(who)
    return _marked(who, kind) - (heat.stun if kind.stuns else heat.physical)


def healing_room(who: Combatant) -> tuple[int, int]:
    return healable(who, DamageType.PHYSICAL), healable(who, DamageType.STUN)


def erase(
    scene: Scene, who: Combatant, damage: Damage, *, by: Combatant | None = None, cause: str = ""
) -> None:
    who = scene.now(who)
    amount, kind = in_own_units(who, damage)
    amount = min(amount, _marked(who, kind))
    scene.tell(Kind.HEALED, who, by, damage=Damage(amount, kind), what=cause, repair=who.sheet.is_craft)
    if kind.stuns:
        scene.change(who, stun=who.stun - amount, dead=False)
        return
    physical = who.physical - amount
    scene.change(
        who,
        physical=physical,
        aggravated=who.aggravated - (amount if kind is DamageType.AGGRAVATED else 0),
        bleeding=who.bleeding if physical > who.physical_max else 0,
        mending=who.mending if physical else 0,
        dead=False,
    )


def mend(
    scene: Scene, who: Combatant, damage: Damage, *, by: Combatant | None = None, cause: str = ""
) -> None:
    """Heal as much of it as is not rune heat. The dead stay as they are."""
    who = scene.now(who)
    amount, kind = in_own_units(who, damage)
    if who.status is not Status.DEAD:
        erase(scene, who, Damage(min(amount, healable(who, kind)), kind), by=by, cause=cause)


def need_living(scene: Scene, who: Combatant) -> None:
    if who.status is Status.DEAD:
        scene.forbid(f"{who.name} is dead; revive brings them back")


def heal(scene: Scene, who: Combatant, damage: Damage) -> None:
    """The game master's own healing, which a craft takes too."""
    need_living(scene, who)
    amount, kind = in_own_units(who, damage)
    spare = healable(who, kind)
    if min(amount, _marked(who, kind)) > spare:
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
    _, stun_room = who.unhurt.health.room(who.unhurt, physical, 0)
    stun, aggravated = max(0, min(who.stun, stun_room - 1)), min(who.aggravated, physical)
    scene.change(
        who, physical=physical, stun=stun, aggravated=aggravated, bleeding=0, stable=False, dead=False
    )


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
