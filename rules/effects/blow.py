"""A blow from a weapon, a spell or a trap. Resolving it and forecasting it use the same two steps."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.dice import odds
from rules.dice.pool import Pool
from rules.effects.crashing import jolt
from rules.effects.tracks import drops, in_own_units, wound
from rules.scene.forecast import Figure, Measure
from rules.scene.rolling import roll, spread
from rules.scene.scene import Scene
from rules.sheets.values import Damage, DamageType
from rules.state.combatant import Combatant
from rules.state.events import Kind


@dataclass(frozen=True)
class Blow:
    target: Combatant
    damage: Damage
    resist: Pool | None = None
    armor: int = 0  # A Physical damage value under this becomes Stun.
    burst: int = 0
    immune: bool = False

    def value(self, net_hits: int) -> Damage:
        amount, kind = self.damage.amount + net_hits, self.damage.type
        if kind is DamageType.PHYSICAL and amount < self.armor:
            kind = DamageType.STUN
        return Damage(amount + self.burst, kind)


def remaining(value: int, resisted: int) -> int:
    return value - resisted if value > resisted else 0


def net_hits(scene: Scene, hits: int, target: Combatant, defend: Pool | None) -> int:
    """Roll the opposition. A tie goes to the defender."""
    against = roll(scene, defend).result if defend else 0
    if hits <= against:
        scene.tell(Kind.MISSED, target, amount=hits, against=against)
    else:
        scene.tell(Kind.HIT, target, amount=hits, against=against)
    return max(0, hits - against)


def land(scene: Scene, blow: Blow, net: int, by: Combatant | None = None) -> Damage:
    if blow.immune:
        scene.tell(Kind.UNHARMED, blow.target, what="immune")
        return Damage(0)
    value = blow.value(net)
    resisted = roll(scene, blow.resist).result if blow.resist else 0
    if blow.resist:
        scene.tell(Kind.RESISTED, blow.target, damage=value, against=resisted)
    return hit(scene, blow.target, Damage(remaining(value.amount, resisted), value.type), by)


def hit(scene: Scene, target: Combatant, damage: Damage, by: Combatant | None = None) -> Damage:
    """Damage from outside, which also knocks a flyer down the ladder."""
    dealt = wound(scene, target, damage, by=by)
    if not dealt.amount:
        scene.tell(Kind.UNHARMED, target, what="a craft ignores Stun" if damage.amount else "")
    jolt(scene, target, dealt)
    return dealt


def outcomes(scene: Scene, blow: Blow, nets: Mapping[int, float]) -> dict[Damage, float]:
    """The chance of each damage that the blow can deal, given the chance of each number of net hits."""
    by_type: dict[DamageType, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    resists = list(enumerate(spread(scene, blow.resist)))
    for net, chance in nets.items() if not blow.immune else ():
        value, kind = blow.value(net)
        dealt = by_type[kind]
        for resisted, resist_chance in resists[:value]:
            dealt[remaining(value, resisted)] += chance * resist_chance
    return {
        Damage(amount, kind): chance for kind, dealt in by_type.items() for amount, chance in dealt.items()
    }


def landing_nets(scene: Scene, attack: Pool, defend: Pool | None) -> dict[int, float]:
    return dict(enumerate(odds.net_hits(spread(scene, attack), spread(scene, defend))[1:], 1))


def harm(target: Combatant, chances: Mapping[Damage, float]) -> Iterator[Figure]:
    """The expected damage, and the chance that it drops the target."""
    expected = sum(in_own_units(target, damage).amount * chance for damage, chance in chances.items())
    yield Figure(Measure.LEVELS if target.sheet.is_dreadnought else Measure.DAMAGE, expected, target.name)
    dropped = sum(chance for damage, chance in chances.items() if drops(target, damage))
    yield Figure(Measure.DROP, dropped, target.name)


def opposed_figures(scene: Scene, attack: Pool, defend: Pool | None, blow: Blow) -> Iterator[Figure]:
    nets = landing_nets(scene, attack, defend)
    yield Figure(Measure.HIT, sum(nets.values()), blow.target.name)
    yield from harm(blow.target, outcomes(scene, blow, nets))
