"""Traps, checks and free rolls: dice that no attacker throws."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.actions.action import Happening, Plan
from rules.dice import odds
from rules.dice.pool import Die, Part, Parts, Pool, RollName, modifier
from rules.dice.sums import Sum
from rules.effects.delivery import Delivery, Impact, hit
from rules.effects.effect import NOTHING
from rules.games import parts
from rules.games.dreadnought import DREADNOUGHT, d10s
from rules.games.game import Force, Game
from rules.games.stats import Stats
from rules.library.reading import Terms
from rules.refusal import Refusal
from rules.scene.forecast import Figure, Measure
from rules.scene.rolling import roll_together, spread
from rules.scene.scene import Scene
from rules.sheets.values import Attribute, Damage
from rules.state.combatant import Combatant
from rules.state.events import Kind


@dataclass(frozen=True)
class Wound(Happening):
    """Damage that nobody resists."""

    targets: tuple[int, ...]
    damage: Damage

    def plan(self, scene: Scene) -> Plan:
        def resolve() -> None:
            for each in self.targets:
                hit(scene, scene.state.present[each], self.damage)

        return Plan(resolve)


@dataclass(frozen=True)
class Trap(Happening):
    """Damage that each target rolls to resist, on its own game's dice."""

    targets: tuple[int, ...]
    force: Force

    @property
    def width(self) -> int:
        return len(self.targets)

    def plan(self, scene: Scene) -> Plan:
        if self.force.ap and all(scene.state.present[each].stats.game.offers_dodge for each in self.targets):
            raise Refusal("a Dreadnought soaks, and soak takes no AP; resist.dice=-1 takes a die away")
        impacts = []
        for slot, target in enumerate(scene.state.present[each] for each in self.targets):
            blow = target.stats.game.hazard(target.roller(slot), self.force)
            immune = "immune" if self.force.element in target.sheet.immune else ""
            impacts.append(Impact(target, blow=blow, unaffected=immune))
        delivery = Delivery(None, None, impacts, NOTHING)
        return Plan(
            lambda: delivery.resolve(scene),
            pools=lambda: delivery.pools(scene),
            figures=lambda: delivery.figures(scene),
            rolls=(RollName.RESIST,),
        )


def dice_for(stats: Stats, game: Game, terms: Terms) -> Parts:
    dice: Parts = ()
    for term in terms:
        if isinstance(term, Attribute):
            dice += parts.attribute(stats, term)
        elif isinstance(term, int):
            dice += modifier("by hand", term)
        else:
            dice += game.skill(stats, term)
    return dice


@dataclass(frozen=True)
class Check(Happening):
    """A test of attributes and skills, on each roller's own dice. With a difficulty, it is on d10s."""

    rollers: tuple[int, ...]
    terms: Terms
    threshold: int | None = None
    difficulty: int | None = None

    @property
    def width(self) -> int:
        return len(self.rollers)

    def plan(self, scene: Scene) -> Plan:
        pools = [self._pool(scene.state.present[who], slot) for slot, who in enumerate(self.rollers)]
        return _plan_check(scene, pools, self.threshold, "+".join(map(str, self.terms)))

    def _pool(self, who: Combatant, slot: int) -> Pool:
        game = DREADNOUGHT if self.difficulty else who.stats.game
        dice = dice_for(who.stats, game, self.terms)
        if game is not DREADNOUGHT:
            return game.test(RollName.HITS, who.roller(slot), dice)
        if self.terms != (Attribute.WILLPOWER,):
            dice += parts.wounds_and_conditions(who.stats)
        difficulty = (Part("base", self.difficulty),) if self.difficulty else None
        return d10s(RollName.HITS, who.roller(slot), dice, difficulty)


@dataclass(frozen=True)
class FreeRoll(Happening):
    """A bare pool. With a difficulty, it is of d10s."""

    dice: int
    roller: int | None = None
    threshold: int | None = None
    difficulty: int | None = None

    def plan(self, scene: Scene) -> Plan:
        pool = Pool(RollName.HITS, self.roller, (Part("dice", self.dice),))
        if self.difficulty is not None:
            pool = replace(pool, die=Die.D10, difficulty_parts=(Part("base", self.difficulty),))
        return _plan_check(scene, [pool], self.threshold, f"{self.dice}{pool.die}")


def _plan_check(scene: Scene, pools: list[Pool], threshold: int | None, label: str) -> Plan:
    pools = [replace(pool, threshold=threshold) for pool in pools]

    def figures() -> Iterator[Figure]:
        for pool in pools:
            results = spread(scene, pool)
            if threshold is None and pool.die is Die.D6:
                yield Figure(Measure.MEAN, odds.mean(results), pool.who)
            else:
                yield Figure(Measure.SUCCESS, odds.at_least(results, threshold or 1), pool.who)

    def resolve() -> None:
        for pool, score in zip(pools, roll_together(scene, pools), strict=True):
            needed = threshold or (1 if pool.die is Die.D10 else None)
            scene.tell(Kind.ROLLED, scene.state.here(pool.who), what=label, amount=score.hits, against=needed)

    return Plan(resolve, pools=lambda: pools, figures=figures, rolls=(RollName.HITS,))


def add_up(scene: Scene, amount: Sum, who: Combatant | None = None) -> int:
    total, faces = amount.rolled(scene.dice.salt)
    if faces:
        scene.tell(Kind.SUMMED, who, what=f"{amount.text} ({' '.join(map(str, faces))})", amount=total)
    return total
