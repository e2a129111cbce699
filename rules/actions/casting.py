"""Casting a spell, from memory or from magicite."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.actions import approach, drain
from rules.actions.action import Aimed, Plan
from rules.actions.defence import opposition
from rules.dice.pool import Part, Parts, Pool, RollName, modifier, total
from rules.effects import tracks
from rules.effects.blow import after_resisting
from rules.effects.delivery import Delivery, Impact, Opposition
from rules.effects.effect import Effect, effect_of
from rules.games import armor, parts
from rules.games.ffrps import FFRPS, resistance
from rules.games.game import Blow, Roller
from rules.games.parts import remembered
from rules.games.stats import Stats
from rules.library.library import Library
from rules.naming import fold, pick
from rules.refusal import Refusal
from rules.scene.forecast import Figure, Measure
from rules.scene.scene import Scene
from rules.sheets import formula
from rules.sheets.house import Rules
from rules.sheets.items import ArmorKind, ArmorRating, Condition, Spell, SpellKind, Takes
from rules.sheets.sheet import Magicite
from rules.sheets.values import Attribute, Damage, DamageType
from rules.state.combatant import Combatant
from rules.state.events import Kind

_OPPOSED = (RollName.HITS, RollName.DRAIN, RollName.DEFEND)
_ROLLS = {
    SpellKind.INDIRECT: (*_OPPOSED, RollName.RESIST),
    SpellKind.DIRECT: _OPPOSED,
    SpellKind.AILMENT: _OPPOSED,
}


@dataclass(frozen=True)
class Cast(Aimed):
    spell: str = ""
    force: int | None = None
    magicite: bool = False

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        targets = self.find_targets(scene) or [who]
        drain.need_voice(scene, who)
        spell, force = (_from_stone if self.magicite else _from_memory)(scene, who, self.spell, self.force)
        if spell.kind.hostile and not self.targets:
            raise Refusal(f"{spell.name} is hostile, so name its target")
        if len(targets) > 1 and not spell.area:
            scene.forbid(f"{spell.name} takes one target")
        # A stone stronger than its user hurts them first, and they cast with those wounds.
        excess = max(0, force - who.attribute(Attribute.MAGIC)) if self.magicite else 0
        burden = Damage(excess, DamageType.STUN)
        caster = tracks.as_if_wounded(who, burden) if excess else who
        way = approach.plan(scene, who, targets, scene.rules.air.spell_cost) if spell.kind.hostile else None
        dice = casting_dice(caster.stats, force if self.magicite else None) + (way.dice if way else ())
        mirrors = [each for each in targets if spell.kind.hostile and each.id != who.id and _reflects(each)]
        reached = [caster if each.id == who.id or each in mirrors else each for each in targets]
        impacts = [
            _impact(scene, spell, force, each, slot) for slot, each in enumerate(reached, scene.target_slot)
        ]
        hits = Pool(RollName.HITS, who.id, dice, slot=scene.slot)
        delivery = Delivery(
            who, hits, impacts, _effect(scene.library, scene.rules, spell), spell.kind.hostile
        )
        price, resist = drain_value(who, spell, force), drain.drain_pool(who, slot=scene.slot)

        def figures() -> Iterator[Figure]:
            yield from (Figure(Measure.REFLECTED, 1, detail=each.name) for each in mirrors)
            yield from delivery.figures(scene)
            if excess:
                harm = after_resisting(((burden, 1.0),), (1.0,), who.unhurt.health, who.rules)
                yield Figure(
                    Measure.BURDEN, harm.mean, detail=str(tracks.in_own_units(who, burden)), harm=harm
                )
            yield Figure(Measure.DRAIN_VALUE, price.amount, detail=str(price))
            yield drain.figure(scene, who, resist, ((price, 1.0),))

        def resolve() -> None:
            for target in targets:
                scene.tell(Kind.CAST, who, target, what=spell.name, amount=force)
            for mirror in mirrors:
                scene.tell(Kind.REFLECTED, mirror, who, what=spell.name)
            if excess:
                tracks.wound(scene, who, burden, cause="magicite", kind=Kind.DRAINED)
            delivery.resolve(scene)
            drain.suffer(scene, who, resist, price)

        def pools() -> list[Pool | None]:
            return [*delivery.pools(scene), resist]

        rolls = _ROLLS.get(spell.kind, (RollName.HITS, RollName.DRAIN))
        return Plan(resolve, who, Takes.COMPLEX, pools, figures, rolls, way, is_aimed=False, overt=True)


def drain_value(caster: Combatant, spell: Spell, force: int) -> Damage:
    """A fixed spell keeps its listed drain in a stone of any Force."""
    value = formula.parse(spell.drain).value({"f": spell.force or force})
    return Damage(value, drain.drain_type(caster, force))


def stones(library: Library, who: Combatant) -> list[Magicite]:
    set_in_weapons = (weapon.magicite for weapon in who.held_weapons if weapon.magicite)
    return [
        *who.sheet.magicite,
        *(Magicite(spell=library.get(Spell, each.spell), force=each.force) for each in set_in_weapons),
    ]


@remembered
def casting_dice(stats: Stats, stone_force: int | None = None) -> Parts:
    dice = parts.attribute(stats, Attribute.MAGIC) + FFRPS.skill(stats, "sorcery")
    dice += tuple(Part(piece.name, piece.casting_dice) for piece in armor.worn(stats) if piece.casting_dice)
    if stone_force:
        stone = (Part("magicite", stone_force * stats.rules.magic.magicite_dice_per_force),)
        dice = max(dice, stone, key=total)
    return dice + parts.hindrances(stats)


def _from_stone(scene: Scene, caster: Combatant, name: str, force: int | None) -> tuple[Spell, int]:
    carried = stones(scene.library, caster)
    if not carried:
        raise Refusal(f"{caster.name} has no magicite")
    name = pick("magicite", name, (stone.spell.name for stone in carried))
    matching = [stone for stone in carried if stone.spell.name == name]
    stone = next((stone for stone in matching if force in (None, stone.force)), None)
    if stone is None:
        raise Refusal(f"magicite casts at its own Force, here {matching[0].force}")
    return stone.spell, stone.force


def _from_memory(scene: Scene, caster: Combatant, name: str, force: int | None) -> tuple[Spell, int]:
    known = {spell.name: spell for spell in caster.sheet.spells}
    if name in known:
        spell = known[name]
    elif scene.library.listing(Spell, name) and fold(name) not in map(fold, known):
        spell = scene.library.get(Spell, name)
        in_stone = any(stone.spell.name == spell.name for stone in stones(scene.library, caster))
        hint = "; add magicite to use the stone" if in_stone else ""
        scene.forbid(f"{caster.name} does not know {spell.name}{hint}")
    elif not known:
        raise Refusal(f"{caster.name} knows no spells")
    else:
        spell = known[pick("spell", name, known)]
    if spell.force and force not in (None, spell.force):
        scene.forbid(f"{spell.name} has a fixed Force of {spell.force}")
    magic = caster.attribute(Attribute.MAGIC)
    force = force or spell.force or max(1, magic)
    if force > magic * scene.rules.magic.overcast_limit:
        scene.forbid(f"Force {force} is too high for {caster.name}, whose Magic is {magic}")
    return spell, force


@remembered
def _effect(library: Library, rules: Rules, spell: Spell) -> Effect:
    effect, element = effect_of(library, spell), rules.elements.get(spell.element or "")
    if spell.kind is SpellKind.HEAL and effect.heal is None:
        return effect._replace(heal=Damage(spell.bonus))
    if spell.kind is SpellKind.INDIRECT and element and element.spells_inflict:
        return effect._replace(kindles=library.get(Condition, element.spells_inflict))
    return effect


def _reflects(who: Combatant) -> bool:
    return any(effect.reflects for effect in who.effects)


@remembered
def _wards(stats: Stats, is_up: bool) -> Parts:
    """Only the best counterspelling counts: their own, or that of an ally who shields them."""
    own = stats.skill("counterspell") if is_up else 0
    countering = [each.spell_resist_dice or own for each in stats.effects if each.counterspell]
    wards = (each for each in stats.effects if each.spell_resist_dice and not each.counterspell)
    dice = modifier("counterspell", max(countering, default=0))
    return dice + tuple(Part(each.name, each.spell_resist_dice) for each in wards)


@remembered
def _spell_resistance(target: Roller, element: str | None, is_up: bool) -> Pool:
    stats, worn = target.stats, target.stats.sheet.body_armor
    dice, _ = resistance(stats, ArmorRating.IMPACT, "half", None)
    if worn and worn.kind is ArmorKind.ROBE:
        dice += modifier("robes", stats.skill("robes") // 2)
    dice += armor.element_dice(stats, element) + _wards(stats, is_up)
    return Pool(RollName.RESIST, target.id, dice, slot=target.slot)


def _unaffected(spell: Spell, target: Combatant) -> str:
    if spell.mana and target.sheet.is_craft and not target.sheet.crew:
        return "a craft has no mind"
    return "immune" if spell.element in target.sheet.immune else ""


def _impact(scene: Scene, spell: Spell, force: int, target: Combatant, slot: int) -> Impact:
    unaffected = _unaffected(spell, target)
    if not spell.kind.hostile:
        if not spell.revives:
            tracks.need_living(scene, target)
        return Impact(target, unaffected=unaffected)
    written = formula.parse(spell.damage)
    value = written.value({"f": spell.force or force}) + armor.vulnerability(target.unhurt, spell.element)
    damage = Damage(value, written.type)
    if spell.kind is SpellKind.INDIRECT:
        blow = Blow(
            damage,
            _spell_resistance(target.roller(slot), spell.element, target.is_up),
            armor.rating(target.stats, ArmorRating.IMPACT),
        )
        return Impact(
            target, opposition(scene.state, FFRPS, target, melee=False, slot=slot), blow, unaffected
        )
    # Even the surprised and the sleeping oppose these.
    dice = parts.attribute(target.unhurt, Attribute.WILLPOWER if spell.mana else Attribute.BODY)
    pool = FFRPS.test(
        RollName.DEFEND,
        target.roller(slot),
        dice + _wards(target.unhurt, target.is_up) + parts.cover(target.unhurt),
    )
    return Impact(
        target, Opposition(pool), Blow(damage) if spell.kind is SpellKind.DIRECT else None, unaffected
    )
