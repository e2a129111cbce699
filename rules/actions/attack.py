"""An attack with a weapon."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rules.actions import approach, arms, bag
from rules.actions.action import AimedAtOne, Plan
from rules.actions.approach import Approach
from rules.actions.defence import UNOPPOSED, opposition
from rules.dice.pool import Die, Parts, Pool, RollName, modifier
from rules.effects.delivery import Delivery, Impact, go_on_full_defence
from rules.effects.effect import NOTHING, Effect, effect_of
from rules.effects.tracks import mend, physical_boxes_marked
from rules.games.game import Aim, Blow, Force, Roller
from rules.games.parts import remembered
from rules.games.stats import Stats
from rules.library.library import Library
from rules.refusal import Refusal
from rules.scene.forecast import Figure, Measure
from rules.scene.rolling import glitch_spread
from rules.scene.scene import Scene
from rules.sheets.house import Burst, Rules
from rules.sheets.items import ArmorRating, Mount, Penetration, Takes, Use, Weapon
from rules.sheets.values import Damage
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.ladder import helm, steering

_SINGLE_SHOT = Burst()


@dataclass(frozen=True)
class Attack(AimedAtOne):
    weapon: str | None = None
    thrown: bool | None = None  # None leaves it to the weapon.
    melee: bool = False
    range: str | None = None
    burst: str | None = None
    linked: int = 1
    shield_arm: bool = False
    unaware: bool = False
    full_defence: bool = False
    dv: int = 0
    ap: Penetration = 0

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        target = self.find_target(scene)
        scene.need_able(who)
        if who.id == target.id:
            scene.forbid(f"{who.name} would attack itself")
        weapon = arms.choose(scene, who, self.weapon)
        who = _gunner(scene, who) if who.sheet.is_craft else who
        thrown = self.throws(weapon)
        self._refuse_pointless(who, weapon, thrown)
        self._check(scene, who, weapon, thrown)
        melee, mounted = self.is_melee(weapon), weapon.mount is Mount.MOUNTED
        cost = self.cost(scene.rules, weapon)
        otherwise = _ranged_option(scene, who) if melee and self.weapon is None else ""
        way = approach.plan(
            scene,
            who,
            [target],
            cost,
            melee=melee,
            mounted=mounted,
            range_named=self.range,
            otherwise=otherwise,
        )
        delivery = self._delivery(scene, who, weapon, way)

        def figures() -> Iterator[Figure]:
            yield from delivery.figures(scene)
            if delivery.hits and delivery.hits.die is Die.D10:
                yield Figure(Measure.BOTCH, sum(glitch_spread(scene, delivery.hits)))

        def resolve() -> None:
            if self.full_defence:
                go_on_full_defence(scene, steering(scene.state, target) or target)
            scene.tell(Kind.ATTACKED, who, target, what=weapon.name)
            dealt = delivery.resolve(scene)[0]
            if weapon.heals and who.physical:
                _steal_life(scene, who, weapon, physical_boxes_marked(target, dealt))
            self._use_up(scene, who, weapon, thrown)

        simple = thrown or (weapon.use is Use.RANGED and weapon.mount is Mount.PERSONAL)
        takes = Takes.SIMPLE if simple else Takes.COMPLEX
        rolls = who.unhurt.game.attack_rolls
        if self.unaware:
            rolls = tuple(each for each in rolls if each is not RollName.DEFEND)
        return Plan(resolve, who, takes, lambda: delivery.pools(scene), figures, rolls, way)

    def throws(self, weapon: Weapon) -> bool:
        """A weapon made for throwing is thrown unless the attack says otherwise."""
        if weapon.use is Use.VOLLEY:
            return True
        if self.melee or self.thrown is not None:
            return bool(self.thrown)
        return weapon.use is Use.THROWN or bool(self.range and weapon.can_be_thrown)

    def is_melee(self, weapon: Weapon) -> bool:
        return weapon.in_melee and not self.throws(weapon)

    def cost(self, rules: Rules, weapon: Weapon) -> int:
        """In Position, at level height."""
        cost = rules.air.weapon_cost.get(weapon.mount, 0) + self._burst(rules).cost
        if self.is_melee(weapon):
            return cost
        return cost + rules.ranges[self.range or rules.weapons.air_range].cost

    def _burst(self, rules: Rules) -> Burst:
        return rules.bursts[self.burst] if self.burst else _SINGLE_SHOT

    def _refuse_pointless(self, who: Combatant, weapon: Weapon, thrown: bool) -> None:
        if self.melee and not weapon.in_melee:
            raise Refusal(f"the {weapon.name} is no melee weapon")
        if self.range and weapon.in_melee and not thrown:
            raise Refusal(f"in melee, the {weapon.name} has no range")
        if self.ap and who.unhurt.game.offers_dodge:
            raise Refusal("a d10 attack is soaked, and soak takes no AP; resist.dice=-1 takes a die away")
        if self.unaware and self.full_defence:
            raise Refusal("an unaware target cannot go on full defence")
        if self.shield_arm:
            arms.need_shield(who)

    def _check(self, scene: Scene, who: Combatant, weapon: Weapon, thrown: bool) -> None:
        if thrown and not weapon.can_be_thrown:
            scene.forbid(f"the {weapon.name} cannot be thrown")
        if self.burst and not weapon.bursts and self._burst(scene.rules) != _SINGLE_SHOT:
            scene.forbid(f"the {weapon.name} does not fire bursts")
        if who.effects and weapon.mount is not Mount.NATURAL:
            scene.need_free(who)
        if self.linked > 1 or weapon.mount is Mount.MOUNTED:
            self._need_unfired(scene, who, weapon)
        if weapon.ammo:
            bag.need(scene, arms.holder(scene.state, who, weapon), weapon.ammo, self.linked)

    def _need_unfired(self, scene: Scene, who: Combatant, weapon: Weapon) -> None:
        carried = arms.at_hand(scene.state, who).count(weapon)
        if self.linked > max(1, carried):
            scene.forbid(f"{who.name} has {carried} {weapon.name} to link, not {self.linked}")
        elif carried and arms.unfired(scene.state, who, weapon) < self.linked:
            scene.forbid(f"the {weapon.name} has already fired this pass")

    def _delivery(self, scene: Scene, who: Combatant, weapon: Weapon, way: Approach) -> Delivery:
        target = way.targets[0]
        attacker, struck = who.roller(scene.slot), target.roller(scene.target_slot)
        hits, blow = _rolls(self, attacker, weapon, struck, way.dice, way.flying)
        opposed = UNOPPOSED
        if not self.unaware:
            game, slot = who.unhurt.game, scene.target_slot
            opposed = opposition(
                scene.state, game, target, melee=way.melee, slot=slot, full_defence=self.full_defence
            )
        impact = Impact(target, opposed, blow, "immune" if weapon.element in target.sheet.immune else "")
        return Delivery(who, hits, [impact], _effect(scene.library, weapon))

    def pool(
        self, attacker: Roller, weapon: Weapon, target: Stats, more: Parts = (), flying: bool = False
    ) -> Pool:
        stats, melee = attacker.stats, self.is_melee(weapon)
        chart = stats.rules.weapons
        dice = arms.weapon_dice(stats, weapon, self.throws(weapon), self.shield_arm) + more
        dice += modifier("linked", (self.linked - 1) * chart.linked_dice)
        band = self.range or (chart.air_range if flying else chart.ground_range)
        return stats.game.attack(
            attacker, dice, Aim(target, melee, weapon.reach, None if melee else band, flying)
        )

    def blow(self, attacker: Roller, weapon: Weapon, target: Roller) -> Blow:
        stats, thrown = attacker.stats, self.throws(weapon)
        amount, kind = arms.weapon_damage(stats, weapon, thrown, target.stats)
        meets = ArmorRating.BALLISTIC if thrown else weapon.meets
        meets = meets or (ArmorRating.IMPACT if self.is_melee(weapon) else ArmorRating.BALLISTIC)
        damage, burst = Damage(max(0, amount + self.dv), kind), self._burst(stats.rules).damage
        return stats.game.blow(
            attacker, target, Force(damage, meets, self._penetration(weapon), weapon.element, burst)
        )

    def _penetration(self, weapon: Weapon) -> Penetration:
        if isinstance(self.ap, int) and isinstance(weapon.ap, int):
            return weapon.ap + self.ap
        if self.ap not in (0, "half"):
            raise Refusal(
                f"the {weapon.name} already halves armour; resist.dice={self.ap:+} changes the roll"
            )
        return "half"

    def _use_up(self, scene: Scene, who: Combatant, weapon: Weapon, thrown: bool) -> None:
        if thrown and not weapon.returning and weapon.use is not Use.VOLLEY:
            lost = min(self.linked, who.held_weapons.count(weapon))
            scene.change_seat(who, thrown=who.seat.thrown + (weapon.name,) * lost)
        if weapon.ammo:
            bag.take(scene, arms.holder(scene.state, who, weapon), weapon.ammo, self.linked)
        if weapon.mount is Mount.MOUNTED and scene.state.turn.round:
            holder, fired = arms.holder(scene.state, who, weapon).id, scene.state.turn.fired
            scene.change_turn(fired=fired | {holder: fired.get(holder, ()) + (weapon.name,) * self.linked})


@lru_cache(maxsize=16384)
def _rolls(
    attack: Attack, attacker: Roller, weapon: Weapon, target: Roller, more: Parts, flying: bool
) -> tuple[Pool, Blow]:
    return attack.pool(attacker, weapon, target.stats, more, flying), attack.blow(attacker, weapon, target)


@remembered
def _effect(library: Library, weapon: Weapon) -> Effect:
    effect = effect_of(library, weapon)
    return effect if effect is NOTHING else effect._replace(if_it_wounds=True)


def _ranged_option(scene: Scene, who: Combatant) -> str:
    for weapon in arms.at_hand(scene.state, who):
        if not Attack().is_melee(weapon):
            return f"weapon={weapon.name}"
    return next((f"weapon={each.name} thrown" for each in who.held_weapons if each.can_be_thrown), "")


def _steal_life(scene: Scene, who: Combatant, weapon: Weapon, boxes: int) -> None:
    if stolen := int(boxes * weapon.heals):
        mend(scene, who, Damage(stolen), cause=weapon.name)


def _gunner(scene: Scene, craft: Combatant) -> Combatant:
    gunner = helm(scene.state, craft)
    if gunner is None:
        scene.forbid(f"nobody is at the helm of {craft.name}")
    elif gunner is not craft:
        scene.need_able(gunner)
    return gunner or craft
