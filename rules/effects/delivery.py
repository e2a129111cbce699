"""One roll against each of its targets. Every attack, spell, strike, item and ability goes through here."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.dice import odds
from rules.dice.pool import Pool
from rules.effects import blow, conditions, effect
from rules.effects.crashing import jolt
from rules.effects.effect import NOTHING, Effect
from rules.effects.tracks import wound
from rules.games.game import Blow
from rules.scene.forecast import Figure, Measure
from rules.scene.rolling import is_taken_up, is_typed, roll, spread
from rules.scene.scene import Scene
from rules.sheets.items import Condition, Trigger
from rules.sheets.values import Damage
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind

_NO_DAMAGE = Damage(0)


class Opposition(NamedTuple):
    pool: Pool | None = None
    counts: bool = False  # It costs the defender a die against the next attack.
    offered: bool = False  # It is rolled only if the defender goes on full defence for it.


class Impact(NamedTuple):
    """What awaits one target."""

    target: Combatant
    opposition: Opposition = Opposition()
    blow: Blow | None = None
    unaffected: str = ""  # Why nothing can happen to it.


class Delivery(NamedTuple):
    by: Combatant | None
    hits: Pool | None  # Without a roll, it always lands.
    impacts: list[Impact]
    effect: Effect = NOTHING
    hostile: bool = True
    threshold: int = 1

    def pools(self, scene: Scene) -> Iterator[Pool | None]:
        yield self.hits
        for impact in self.impacts:
            yield _foreseen_defence(scene, impact.opposition)
            if impact.blow:
                yield from (impact.blow.rolled, impact.blow.resist)

    def figures(self, scene: Scene) -> Iterator[Figure]:
        for impact in self.impacts:
            target, landings = impact.target, self._landings(scene, impact)
            chance = sum([each for _, each in landings])
            if self.hits:
                yield Figure(Measure.HIT if impact.blow else Measure.SUCCESS, chance, target.id)
            if impact.blow:
                harm = blow.harm(scene, impact.blow, () if impact.unaffected else landings, target)
                measure = Measure.LEVELS if target.unhurt.health.in_levels else Measure.DAMAGE
                yield Figure(measure, harm.mean, target.id, impact.unaffected, harm)
                chance = harm.fills((1, 1)) if self.effect.if_it_wounds else chance
            if self.effect is not NOTHING and not impact.unaffected:
                yield from effect.figures(self.effect, target, landings, chance)

    def _landings(self, scene: Scene, impact: Impact) -> blow.Landings:
        if self.hits is None:
            return blow.CERTAIN
        defence = _foreseen_defence(scene, impact.opposition)
        against = spread(scene, defence) if defence else odds.certain(self.threshold - 1)
        return tuple(enumerate(odds.net_hits(spread(scene, self.hits), against)))[1:]

    def resolve(self, scene: Scene) -> list[Damage]:
        """Return the damage that each target took."""
        hits = roll(scene, self.hits).hits if self.hits else None
        dealt, touched = [], []
        for impact in self.impacts:
            net = 0 if hits is None else self._net_hits(scene, hits, impact)
            if net is not None and impact.unaffected:
                scene.tell(Kind.UNHARMED, impact.target, what=impact.unaffected)
            if net is None or impact.unaffected:
                dealt.append(_NO_DAMAGE)
                continue
            dealt.append(self._land(scene, impact, net))
            if self.effect is not NOTHING and (dealt[-1].amount or not self.effect.if_it_wounds):
                effect.take_hold(scene, self.effect, impact.target, net, self.by)
                touched.append(impact.target)
        if touched and self.effect.condition:
            self._inflict(scene, touched, self.effect.condition)
        return dealt

    def _net_hits(self, scene: Scene, hits: int, impact: Impact) -> int | None:
        """None for a miss. A tie goes to the defender."""
        target = impact.target
        if not self.hostile:
            if hits >= self.threshold:
                return hits - self.threshold + 1
            scene.tell(Kind.FAILED, target, amount=hits, against=self.threshold)
            return None
        against = _defend(scene, hits, impact)
        scene.tell(Kind.HIT if hits > against else Kind.MISSED, target, amount=hits, against=against)
        return hits - against if hits > against else None

    def _land(self, scene: Scene, impact: Impact, net: int) -> Damage:
        if impact.blow is None:
            if self.hostile:
                scene.provoke(impact.target, Trigger.HIT, self.by)
            return _NO_DAMAGE
        dealt = hit(scene, impact.target, blow.resisted(scene, impact.blow, net, impact.target), self.by)
        if self.effect.kindles and dealt.amount and not dealt.type.stuns:
            conditions.apply(scene, _living(scene, [impact.target]), self.effect.kindles)
        return dealt

    def _inflict(self, scene: Scene, touched: list[Combatant], condition: Condition) -> None:
        sustainer = scene.now(self.by) if self.by and self.effect.sustained else None
        if sustainer is None or conditions.can_sustain(sustainer):
            giver = self.by if self.effect.lent else None
            conditions.apply(scene, _living(scene, touched), condition, by=sustainer, giver=giver)


def _living(scene: Scene, targets: list[Combatant]) -> list[Combatant]:
    return [each for each in targets if scene.now(each).status is not Status.DEAD]


def _foreseen_defence(scene: Scene, opposition: Opposition) -> Pool | None:
    pool = opposition.pool
    return pool if pool and (not opposition.offered or is_typed(scene, pool)) else None


def _defend(scene: Scene, hits: int, impact: Impact) -> int:
    """Against no hits nobody is asked to roll, nor offered a dodge."""
    pool, counts, offered = impact.opposition
    defender = scene.state.here(pool.who) if pool else None
    if pool and offered and not (is_taken_up(scene, pool) if hits else is_typed(scene, pool)):
        pool = None
    elif defender and offered:
        go_on_full_defence(scene, defender)
    against = roll(scene, pool, ask=hits > 0).hits if pool else 0
    # With no turns, there is nothing to count from.
    if not scene.state.between_fights:
        _count_attack(scene, scene.now(impact.target), defender if counts else None)
    return against


def _count_attack(scene: Scene, target: Combatant, defender: Combatant | None) -> None:
    seat = target.seat
    if defender and defender.id == target.id:
        scene.change_seat(target, attacked=seat.attacked + 1, defended=seat.defended + 1)
        return
    scene.change_seat(target, attacked=seat.attacked + 1)
    if defender:
        scene.change_seat(defender, defended=defender.seat.defended + 1)


def go_on_full_defence(scene: Scene, who: Combatant) -> None:
    if not scene.now(who).unhurt.full_defence:
        scene.need_able(who)
        conditions.apply(
            scene, [who], scene.library.get(Condition, scene.rules.weapons.full_defence_condition)
        )


def hit(scene: Scene, target: Combatant, damage: Damage, by: Combatant | None = None) -> Damage:
    """Damage from outside, which also knocks a flyer down the ladder."""
    scene.provoke(target, Trigger.HIT, by)
    dealt = wound(scene, target, damage, by=by)
    if dealt.amount:
        jolt(scene, scene.now(target), dealt)
    else:
        scene.tell(Kind.UNHARMED, target, what="a craft ignores Stun" if damage.amount else "")
    return dealt
