"""Using an item or an ability."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.actions import approach, arms, bag
from rules.actions.action import Aimed, Plan
from rules.actions.approach import Approach
from rules.actions.checks import dice_for
from rules.actions.defence import UNOPPOSED, opposition
from rules.dice.pool import Pool, RollName
from rules.effects import tracks
from rules.effects.delivery import Delivery, Impact
from rules.effects.effect import NOTHING, Effect, effect_of
from rules.games import armor
from rules.games.game import Aim, Force
from rules.games.parts import remembered
from rules.games.stats import Stats
from rules.library import reading
from rules.library.library import Library
from rules.naming import fold, pick
from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.sheets.items import Ability, BagItem, Recipients, Trigger, Usable
from rules.sheets.values import Damage, DamageType
from rules.state.combatant import Combatant, Status, Usage
from rules.state.events import Kind
from rules.state.ladder import aboard
from rules.state.order import takes_turns
from rules.state.state import State

_UNUSED = Usage()


@remembered
def own_abilities(library: Library, stats: Stats) -> dict[str, Ability]:
    """Those on the sheet, and those that its weapons give."""
    names = (name for weapon in stats.weapons for name in weapon.abilities)
    granted = (library.get(Ability, name) for name in names if library.listing(Ability, name))
    return {each.name: each for each in (*granted, *stats.sheet.abilities)}


def things(library: Library, who: Combatant) -> dict[str, Usable]:
    """All that `use` may name: the bag, their abilities, and the manoeuvres that everyone has."""
    return _things(library, who.stats, tuple(who.items))


@remembered
def _things(library: Library, stats: Stats, bag: tuple[str, ...]) -> dict[str, Usable]:
    carried = {name: library.get(BagItem, name) for name in bag if library.listing(BagItem, name)}
    found: dict[str, Usable] = {**carried, **own_abilities(library, stats)}
    for name, maneuver in () if stats.sheet.is_craft else library.maneuvers.items():
        found.setdefault(name, maneuver)
    return found


def _bears(who: Combatant, condition: str) -> bool:
    return any(each.name == condition for each in who.effects)


def times_used(who: Combatant, ability: Ability) -> int:
    return who.seat.used.get(ability.name, _UNUSED).times


def unready(state: State, who: Combatant, ability: Ability) -> str:
    """Why an ability cannot be used now, or nothing if it is ready."""
    if ability.during and not _bears(who, ability.during):
        return f"waiting for {ability.during}"
    times, ready_in_round = who.seat.used.get(ability.name, _UNUSED)
    if times >= (ability.uses or (1 if ability.when is Trigger.HALF else times + 1)):
        return "spent"
    return f"recharging until round {ready_in_round}" if 0 < state.turn.round < ready_in_round else ""


def waiting(state: State, library: Library, who: Combatant) -> list[str]:
    """The abilities that are spent or recharging."""
    known = library.maneuvers | own_abilities(library, who.stats)
    return [name for name in who.seat.used if name in known and unready(state, who, known[name])]


def ready(state: State, library: Library, who: Combatant) -> list[Usable]:
    """What they could use now by hand."""
    return [
        each
        for each in things(library, who).values()
        if (
            not each.when and not unready(state, who, each)
            if isinstance(each, Ability)
            else each.does_something
        )
    ]


def is_hostile(library: Library, thing: Usable) -> bool:
    condition = effect_of(library, thing).condition
    return bool(thing.damage or (condition and condition.harmful and thing.on is not Recipients.SELF))


def _is_parked(state: State, who: Combatant) -> bool:
    """An empty craft on the ground is scenery, unless it is named."""
    return not takes_turns(who) and who.seat.position is None and not aboard(state, who)


def recipients(state: State, who: Combatant, thing: Usable) -> list[Combatant]:
    """Whom it reaches when no target is named."""
    on, craft = thing.on, state.here(who.seat.aboard)
    if on is None and craft and thing.repair and not thing.heal:
        return [craft]
    if on in (None, Recipients.SELF, Recipients.ATTACKER):
        return [who]
    standing = [each for each in state.present.values() if each.is_up and not _is_parked(state, each)]
    if on is Recipients.ALLIES:
        living = (each for each in state.present.values() if thing.revives or each.status is not Status.DEAD)
        return [each for each in living if each.fights_for is who.fights_for and _suits(thing, each)]
    others = [each for each in standing if each.id != who.id and (each.seat.has_attacked or not each.hidden)]
    return (
        others
        if on is Recipients.EVERYONE
        else [each for each in others if each.fights_for is who.fights_against]
    )


@dataclass(frozen=True)
class Use(Aimed):
    thing: str = ""

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        scene.need_able(who)
        thing = self._find(scene, who)
        targets = self.find_targets(scene) or recipients(scene.state, who, thing)
        hostile = is_hostile(scene.library, thing)
        if not targets:
            raise Refusal(f"there is nobody for {thing.name} to reach")
        if hostile and not self.targets and thing.on is None:
            scene.forbid(f"{thing.name} would harm {who.name}; name its target")
        if self.targets and len(targets) > 1 and not thing.takes_several:
            scene.forbid(f"{thing.name} takes one target")
        if thing.on is Recipients.SELF and targets[0].id != who.id:
            scene.forbid(f"{thing.name} acts only on its user; name no target")
        for target in targets:
            _need_suitable(scene, thing, target)
        if all(_is_wasted(scene.library, thing, each) for each in targets):
            whom = targets[0].name if len(targets) == 1 else "any of them"
            scene.forbid(f"{thing.name} would do nothing for {whom}")
        others = [each for each in targets if each.id != who.id]
        way = None
        if hostile and others:
            way = approach.plan(scene, who, others, scene.rules.air.spell_cost, melee=thing.melee)
        delivery = _delivery(scene, who, thing, targets, way, scene.target_slot)

        def resolve() -> None:
            for target in targets:
                scene.tell(Kind.USED, who, target, what=thing.name)
            _use_up(scene, who, thing)
            delivery.resolve(scene)

        pools, figures = (lambda: delivery.pools(scene)), (lambda: delivery.figures(scene))
        return Plan(resolve, who, thing.action, pools, figures, _rolls(thing, hostile), way, bool(thing.pool))

    def _find(self, scene: Scene, who: Combatant) -> Usable:
        library, known = scene.library, things(scene.library, who)
        if self.thing in known:
            return self._ready(scene, who, known[self.thing])
        listed: list[type[Usable]] = [
            each for each in (BagItem, Ability) if library.listing(each, self.thing)
        ]
        if listed and fold(self.thing) not in map(fold, known):
            thing = library.get(listed[0], self.thing)
            if thing.name not in known:
                scene.forbid(f"{who.name} has no {thing.name}")
        else:
            thing = known[pick("item or ability", self.thing, known)]
        return self._ready(scene, who, thing)

    def _ready(self, scene: Scene, who: Combatant, thing: Usable) -> Usable:
        if isinstance(thing, Ability):
            if thing.when:
                scene.forbid(f"{thing.name} fires by itself")
            if why := unready(scene.state, who, thing):
                scene.forbid(f"{thing.name} is {why}")
        elif thing.during and not _bears(who, thing.during):
            scene.forbid(f"{thing.name} is only for someone who is {thing.during}")
        for skill in thing.from_skill.values():
            if not who.skill(skill):
                scene.forbid(f"{thing.name} takes the {skill} skill, and {who.name} has none")
        return thing


def _rolls(thing: Usable, hostile: bool) -> tuple[RollName, ...]:
    possible = {
        RollName.HITS: thing.pool,
        RollName.DEFEND: thing.pool and hostile,
        RollName.RESIST: thing.damage,
    }
    return tuple(name for name, applies in possible.items() if applies)


def _suits(thing: Usable, target: Combatant) -> bool:
    return (not thing.needs or _bears(target, thing.needs)) and not (
        thing.unless and _bears(target, thing.unless)
    )


def _need_suitable(scene: Scene, thing: Usable, target: Combatant) -> None:
    if thing.needs and not _bears(target, thing.needs):
        scene.forbid(f"{thing.name} is for someone who is {thing.needs}, and {target.name} is not")
    if thing.unless and _bears(target, thing.unless):
        scene.forbid(f"{target.name} is already {thing.unless}")
    if not thing.revives and not thing.damage:
        tracks.need_living(scene, target)


class Wants(NamedTuple):
    """Beyond its stats and status, all that decides whether a thing could do a target any good."""

    physical: bool
    stun: bool
    aggravated: bool
    dazed: bool  # It has Stun of any kind, even from heat.
    bleeding: bool
    energy: bool
    edge: bool


def wants(who: Combatant) -> Wants:
    physical, stun = tracks.healing_room(who) if who.physical or who.stun else (0, 0)
    return Wants(
        physical > 0,
        stun > 0,
        who.aggravated > 0,
        who.stun > 0,
        tracks.is_bleeding(who),
        who.energy_spent > 0,
        who.edge_spent > 0,
    )


def _mends(effect: Effect, target: Combatant, wanted: Wants) -> bool:
    if target.sheet.is_craft:
        return bool(effect.repair and wanted.physical)
    if effect.heal_stun and wanted.dazed:
        return True
    if not effect.heal:
        return False
    kind = tracks.in_own_units(target, effect.heal).type
    if kind is DamageType.AGGRAVATED:
        return wanted.aggravated
    return wanted.stun if kind.stuns else wanted.physical


def _is_wasted(library: Library, thing: Usable, target: Combatant) -> bool:
    """Whether it has an effect, and none that could change this target."""
    effect = effect_of(library, thing)
    # Such a condition only marks that the healing was given, as first aid's does.
    is_a_mark = effect.heal and thing.unless == thing.condition
    if thing.damage or effect is NOTHING or (effect.condition and not is_a_mark):
        return False
    wanted = wants(target)
    return not (
        _mends(effect, target, wanted)
        or (effect.revives and not target.is_up and not target.sheet.is_craft)
        or (effect.stabilises and wanted.bleeding)
        or any(each.condition.key in effect.cures for each in target.conditions)
        or (effect.energy and wanted.energy)
        or (effect.edge and wanted.edge)
    )


def _effect(library: Library, stats: Stats, thing: Usable) -> Effect:
    effect = effect_of(library, thing)
    if thing.from_skill and effect.condition:
        numbers = {key: stats.skill(skill) for key, skill in thing.from_skill.items()}
        return effect._replace(condition=effect.condition.raised(numbers), lent=True)
    return effect


def pool_for(who: Combatant, thing: Usable, target: Combatant | None, slot: int | None = None) -> Pool | None:
    """With a target, it is rolled as an attack on them, with no range band."""
    if thing.pool is None:
        return None
    stats, game = who.stats, who.stats.game
    dice = dice_for(stats, game, reading.terms(stats.rules, thing.pool))
    if target is None:
        return game.test(
            RollName.HITS, who.roller(slot), dice, thing.threshold if thing.threshold > 1 else None
        )
    dice += armor.attack_modifiers(stats, thing.melee, False)
    return game.attack(who.roller(slot), dice, Aim(target.stats, thing.melee, reach=None))


def _delivery(
    scene: Scene,
    who: Combatant,
    thing: Usable,
    targets: list[Combatant],
    way: Approach | None,
    first: int | None,
) -> Delivery:
    """Its damage is resisted as a trap's is."""
    impacts = []
    for place, target in enumerate(targets):
        slot = None if first is None else first + place
        opposed = UNOPPOSED
        if way and thing.pool and target.id != who.id:
            opposed = opposition(scene.state, who.stats.game, target, melee=thing.melee, slot=slot)
        blow = None
        if thing.damage:
            amount, kind = arms.damage_in(who.stats, thing.damage)
            amount = max(0, amount + (who.stats.damage_bonus if thing.pool else 0))
            force = Force(Damage(amount, kind), ap=thing.ap, element=thing.element)
            blow = target.stats.game.hazard(target.roller(slot), force)
        impacts.append(
            Impact(target, opposed, blow, "immune" if thing.element in target.sheet.immune else "")
        )
    hits = pool_for(who, thing, way.targets[0] if way else None, None if first is None else scene.slot)
    if hits and way and way.dice:
        hits = replace(hits, parts=hits.parts + way.dice)
    effect = _effect(scene.library, who.stats, thing)
    return Delivery(who, hits, impacts, effect, way is not None, 1 if way else thing.threshold)


def _use_up(scene: Scene, who: Combatant, thing: Usable) -> None:
    if not isinstance(thing, Ability):
        bag.take(scene, who, thing.name)
    elif thing.uses or thing.recharge or thing.when is Trigger.HALF:
        used, this_round = scene.now(who).seat.used, scene.state.turn.round
        ready_in_round = this_round + thing.recharge if thing.recharge and this_round else 0
        usage = Usage(times_used(scene.now(who), thing) + 1, ready_in_round)
        scene.change_seat(who, used=used | {thing.name: usage})


def fire(scene: Scene, who: Combatant, ability: Ability, attacker: Combatant | None) -> None:
    """An ability that fires by itself takes no action, and reaches its targets wherever they are."""
    targets = recipients(scene.state, who, ability)
    if ability.on is Recipients.ATTACKER:
        near = (
            attacker
            and attacker.is_up
            and (not ability.melee or approach.footing(scene.state, who, attacker).melee)
        )
        targets = [attacker] if attacker and near else []
    targets = [each for each in targets if _suits(ability, each)]
    if ability.when is Trigger.ROUND:
        targets = [each for each in targets if not _is_wasted(scene.library, ability, each)]
    if not targets:
        return
    _use_up(scene, who, ability)
    if not ability.does_something:
        scene.tell(Kind.REMINDED, who, what=f"{ability.name}: {ability.notes}".rstrip(": "))
        return
    for target in targets:
        scene.tell(Kind.TRIGGERED, who, target, what=ability.name, trigger=ability.when)
    others = [each for each in targets if each.id != who.id]
    way = Approach(others, ability.melee) if others and is_hostile(scene.library, ability) else None
    _delivery(scene, who, ability, targets, way, None).resolve(scene)
