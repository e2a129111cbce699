"""From net hits to damage: rolled, or worked out exactly."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

from rules.dice.odds import Spread
from rules.dice.pool import Pool, modifier
from rules.games.game import Blow, Health
from rules.scene.forecast import Harm
from rules.scene.rolling import is_typed, roll, spread
from rules.scene.scene import Scene
from rules.sheets.house import Rules
from rules.sheets.values import Damage, DamageType
from rules.state.combatant import Combatant
from rules.state.events import Kind

Landings = tuple[tuple[int, float], ...]  # Each number of net hits with which it lands, and its chance.
CERTAIN: Landings = ((0, 1.0),)


@lru_cache(maxsize=4096)
def _damage_dice(rolled: Pool, net_hits: int) -> Pool:
    """Each success after the first adds a die."""
    return replace(rolled, parts=rolled.parts + modifier("successes", max(0, net_hits - 1)))


def resisted(scene: Scene, blow: Blow, net_hits: int, target: Combatant | None = None) -> Damage:
    """Roll the damage and the resistance. With a target, the arithmetic is told."""
    if blow.rolled:
        value = Damage(roll(scene, _damage_dice(blow.rolled, net_hits)).hits, blow.damage.type)
    else:
        value = blow.value(net_hits)
    if blow.resist is None:
        return value
    against = roll(scene, blow.resist).hits
    if target:
        scene.tell(Kind.RESISTED, target, damage=value, against=against)
    return Damage(max(0, value.amount - against), value.type)


def harm(scene: Scene, blow: Blow, landings: Landings, target: Combatant) -> Harm:
    if blow.rolled:
        kind = blow.damage.type
        # Typed damage has to fit only the largest pool that the hits could bring.
        least = max((net for net, _ in landings), default=0) if is_typed(scene, blow.rolled) else 0
        rolls = [
            (spread(scene, _damage_dice(blow.rolled, max(net, least))), chance) for net, chance in landings
        ]
        values = [
            (Damage(n, kind), chance * each) for results, chance in rolls for n, each in enumerate(results)
        ]
    else:
        values = [(blow.value(net), chance) for net, chance in landings]
    return after_resisting(tuple(values), spread(scene, blow.resist), target.unhurt.health, target.rules)


@lru_cache(maxsize=8192)
def after_resisting(
    values: tuple[tuple[Damage, float], ...], resists: Spread, health: Health, rules: Rules
) -> Harm:
    totals: defaultdict[Damage, float] = defaultdict(float)
    for value, chance in values:
        totals[value] += chance
    left: defaultdict[tuple[int, DamageType], float] = defaultdict(float)
    for (amount, kind), chance in totals.items():
        for against, resist_chance in enumerate(resists[:amount]):
            left[amount - against, kind] += chance * resist_chance
    dealt: defaultdict[Damage, float] = defaultdict(float)
    for (amount, kind), chance in left.items():
        dealt[health.in_own_units(rules, Damage(amount, kind))] += chance
    return Harm.of(dealt)
