"""The one model of what a weapon, a spell, an item or an ability does besides damage."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.effects import conditions, tracks
from rules.effects.blow import Landings, after_resisting
from rules.library.library import Library
from rules.naming import as_key
from rules.scene.forecast import Figure, Measure
from rules.scene.scene import Scene
from rules.sheets.items import Condition, Effects
from rules.sheets.values import Damage, DamageType
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind


class Effect(NamedTuple):
    """Net hits add to its healing and its repair."""

    condition: Condition | None = None
    sustained: bool = False
    cures: frozenset[str] = frozenset()
    heal: Damage | None = None
    heal_stun: int = 0
    repair: int = 0
    revives: bool = False
    stabilises: bool = False
    energy: int = 0
    edge: int = 0
    lent: bool = False  # Its condition is the user's own skill, and lasts while they are up.
    if_it_wounds: bool = False
    kindles: Condition | None = None  # Borne by one who takes Physical damage.


NOTHING = Effect()


@lru_cache(maxsize=1024)
def effect_of(library: Library, source: Effects) -> Effect:
    condition = library.get(Condition, source.condition) if source.condition else None
    if condition and (source.rounds or source.sustained):
        condition = condition.but(rounds=source.rounds, seconds=None)
    effect = Effect(
        condition=condition,
        sustained=source.sustained,
        cures=frozenset(map(as_key, source.cures)),
        heal=Damage.parse(source.heal) if source.heal else None,
        heal_stun=source.heal_stun,
        repair=source.repair,
        revives=source.revives,
        stabilises=source.stabilises,
        energy=source.energy,
        edge=source.edge,
    )
    return NOTHING if effect == NOTHING else effect


def _healing(effect: Effect, target: Combatant, net_hits: int) -> Damage | None:
    """Repair is the one healing that a craft takes."""
    if target.sheet.is_craft:
        return Damage(effect.repair + net_hits) if effect.repair else None
    heal = effect.heal or (Damage(effect.heal_stun, DamageType.STUN) if effect.heal_stun else None)
    return Damage(heal.amount + net_hits, heal.type) if heal else None


def _revives(effect: Effect, target: Combatant) -> bool:
    return effect.revives and not target.sheet.is_craft


def take_hold(scene: Scene, effect: Effect, target: Combatant, net_hits: int, by: Combatant | None) -> None:
    """All but the condition, which one sustainer gives to every target at once."""
    if _revives(effect, target) and not scene.now(target).is_up:
        tracks.revive(scene, target)
    if healing := _healing(effect, target, net_hits):
        tracks.mend(scene, target, healing, by=by)
        if effect.heal and effect.heal_stun and target.stun:
            tracks.mend(scene, target, Damage(effect.heal_stun, DamageType.STUN), by=by)
    elif target.sheet.is_craft and (effect.heal or effect.revives):
        scene.tell(Kind.UNHARMED, target, what="a craft takes only repairs")
    if effect.stabilises and tracks.is_bleeding(scene.now(target)):
        tracks.stabilise(scene, scene.now(target))
    if effect.cures:
        conditions.end(scene, target, lambda active: active.condition.key in effect.cures)
    for name, field, points in (
        ("energy", "energy_spent", effect.energy),
        ("Edge", "edge_spent", effect.edge),
    ):
        if points:
            spent = getattr(scene.now(target), field)
            regained = max(0, min(points, spent))
            scene.tell(Kind.REGAINED, target, what=name, amount=regained)
            scene.change(target, **{field: spent - regained})


def figures(effect: Effect, target: Combatant, landings: Landings, chance: float) -> Iterator[Figure]:
    """`chance` is that of taking hold. These depend on nothing that a wound changes."""
    if effect.condition and not conditions.is_immune(target, effect.condition):
        yield Figure(Measure.CONDITION, chance, target.id, effect.condition.name, condition=effect.condition)
    amounts = tuple((healing, each) for net, each in landings if (healing := _healing(effect, target, net)))
    if amounts and (effect.revives or target.status is not Status.DEAD):
        harm = after_resisting(amounts, (1.0,), target.unhurt.health, target.rules)
        yield Figure(Measure.HEALING, harm.mean, target.id, amounts[0][0].type, harm)
    if _revives(effect, target):
        yield Figure(Measure.REVIVAL, chance, target.id)
    if effect.stabilises:
        yield Figure(Measure.STABILISING, chance, target.id)
    for borne in target.effects:
        if borne.key in effect.cures:
            yield Figure(Measure.CURE, chance, target.id, borne.name, condition=borne)
    for name, points in (("energy", effect.energy), ("Edge", effect.edge)):
        if points:
            yield Figure(Measure.REGAIN, points * chance, target.id, name)
