"""Casting a spell, from memory or from magicite."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.actions import drain
from rules.actions import toll as tolls
from rules.actions.defence import can_defend, count_defence, defence_pool
from rules.dice.pool import Part, Pool, RollName, total
from rules.effects import conditions, tracks
from rules.effects.blow import Blow, land, landing_nets, net_hits, opposed_figures
from rules.games import armor, parts
from rules.naming import fold, pick
from rules.refusal import Refusal
from rules.scene import budget as actions
from rules.scene.forecast import Figure, Measure, foresee
from rules.scene.rolling import roll, spread
from rules.scene.scene import Scene
from rules.sheets import formula
from rules.sheets.items import ArmorKind, ArmorRating, Condition, Spell, SpellKind
from rules.sheets.sheet import Magicite
from rules.sheets.values import Attribute, Damage
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind


class Mark(NamedTuple):
    target: Combatant
    defend: Pool | None = None
    blow: Blow | None = None


@dataclass(frozen=True)
class Casting:
    caster: Combatant
    spell: Spell
    hits: Pool
    marks: list[Mark]
    drain: Damage
    resist_drain: Pool
    toll: tolls.Toll | None
    burden: Damage | None

    def figures(self, scene: Scene) -> Iterator[Figure]:
        for mark in self.marks:
            yield from self._effect_on(scene, mark)
        if self.burden:
            yield Figure(Measure.BURDEN, self.burden.amount, detail=str(self.burden))
        yield Figure(Measure.DRAIN_VALUE, self.drain.amount, detail=str(self.drain))
        for figure in drain.figures(scene, self.caster, self.resist_drain, {self.drain: 1.0}):
            felled = figure.measure is Measure.SELF_DROP and self.burden and not self.caster.is_up
            yield figure._replace(value=1.0) if felled else figure
        yield from tolls.figures(scene, self.toll)

    def _effect_on(self, scene: Scene, mark: Mark) -> Iterator[Figure]:
        name = mark.target.name
        if mark.blow:
            yield from opposed_figures(scene, self.hits, mark.defend, mark.blow)
            return
        yield Figure(Measure.SUCCESS, sum(landing_nets(scene, self.hits, mark.defend).values()), name)
        if self.spell.kind is SpellKind.HEAL and mark.target.status is not Status.DEAD:
            most = tracks.healable(mark.target, stun=False)
            healed = (
                chance * min(most, tracks.in_own_units(mark.target, healing(self.spell, hits)).amount)
                for hits, chance in enumerate(spread(scene, self.hits))
            )
            yield Figure(Measure.HEALING, sum(healed), name)


def healing(spell: Spell, hits: int) -> Damage:
    return Damage(hits + spell.bonus if hits else 0)


def drain_value(caster: Combatant, spell: Spell, force: int) -> Damage:
    """A fixed spell keeps its listed drain in a stone of any Force."""
    value = formula.parse(spell.drain).value({"f": spell.force or force})
    return Damage(value, drain.drain_type(caster, force))


def stones(scene: Scene, who: Combatant) -> list[Magicite]:
    set_in_weapons = (weapon.magicite for weapon in who.held_weapons if weapon.magicite)
    return [
        *who.sheet.magicite,
        *(Magicite(spell=scene.library.get(Spell, each.spell), force=each.force) for each in set_in_weapons),
    ]


def casting_dice(who: Combatant, stone_force: int | None = None) -> parts.Parts:
    dice = parts.attribute(who, Attribute.MAGIC) + parts.skill(who, "sorcery")
    dice += tuple(Part(piece.name, piece.casting_dice) for piece in armor.worn(who) if piece.casting_dice)
    if stone_force:
        dice = max(
            dice, (Part("magicite", stone_force * who.rules.magic.magicite_dice_per_force),), key=total
        )
    return dice + parts.hindrances(who)


def _from_stone(scene: Scene, caster: Combatant, name: str, force: int | None) -> tuple[Spell, int]:
    carried = stones(scene, caster)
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
    listing = scene.library.listing(Spell, name)
    if listing and fold(name) not in map(fold, known):
        spell = scene.library.get(Spell, name)
        in_stone = any(stone.spell.name == spell.name for stone in stones(scene, caster))
        scene.forbid(
            f"{caster.name} does not know {spell.name}{'; add magicite to use the stone' * in_stone}"
        )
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


def _counterspell(who: Combatant) -> parts.Parts:
    readied = who.is_up and any(effect.counterspell for effect in who.effects)
    return parts.modifier("counterspell", who.skill("counterspell")) if readied else ()


def _spell_resistance(target: Combatant, spell: Spell, slot: int) -> Pool:
    resist, _ = armor.resistance(target, ArmorRating.IMPACT, "half", slot=slot)
    worn = target.sheet.body_armor
    robes = target.skill("robes") // 2 if worn and worn.kind is ArmorKind.ROBE else 0
    resist.parts += _counterspell(target) + parts.modifier("robes", robes)
    resist.parts += armor.element_dice(target, spell.element) + _wards(target)
    return resist


def _wards(who: Combatant) -> parts.Parts:
    return tuple(Part(each.name, each.spell_resist_dice) for each in who.effects if each.spell_resist_dice)


def _mark(scene: Scene, spell: Spell, force: int, target: Combatant, slot: int) -> Mark:
    if not spell.kind.hostile:
        if not spell.revives:
            tracks.need_living(scene, target)
        return Mark(target)
    written = formula.parse(spell.damage)
    base = written.value({"f": spell.force or force}) + armor.vulnerability(target, spell.element)
    damage, immune = Damage(base, written.type), spell.element in target.sheet.immune
    if spell.kind is SpellKind.INDIRECT:
        impact = armor.armor_rating(target, ArmorRating.IMPACT)
        blow = Blow(target, damage, _spell_resistance(target, spell, slot), impact, immune=immune)
        return Mark(target, defence_pool(scene.state, target, melee=False, slot=slot), blow)
    dice = parts.attribute(target, Attribute.WILLPOWER if spell.mana else Attribute.BODY)
    dice += _counterspell(target) + _wards(target) + parts.hindrances(target)
    defend = Pool(RollName.DEFEND, target.id, dice, slot=slot) if can_defend(target) else None
    return Mark(
        target, defend, Blow(target, damage, immune=immune) if spell.kind is SpellKind.DIRECT else None
    )


def cast(
    scene: Scene, caster: Combatant, name: str, targets: list[Combatant], force: int | None, *, magicite: bool
) -> None:
    drain.need_voice(scene, caster)
    spell, force = (_from_stone if magicite else _from_memory)(scene, caster, name, force)
    if len(targets) > 1 and not spell.area:
        scene.forbid(f"{spell.name} takes one target")
    for target in targets:
        scene.tell(Kind.CAST, caster, target, what=spell.name, amount=force)
    burden = None
    if magicite and (excess := force - caster.attribute(Attribute.MAGIC)) > 0:
        burden = tracks.wound(scene, caster, Damage.parse(f"{excess}s"), cause="magicite", kind=Kind.DRAINED)
    caster = scene.now(caster)
    dice, toll = casting_dice(caster, force if magicite else None), None
    if spell.kind.hostile:
        toll, height_dice = tolls.plan(scene, caster, targets, scene.rules.air.spell_cost)
        dice += height_dice
    first_slot = scene.slot * len(targets)
    casting = Casting(
        caster,
        spell,
        Pool(RollName.HITS, caster.id, dice, slot=scene.slot),
        [_mark(scene, spell, force, scene.now(each), slot) for slot, each in enumerate(targets, first_slot)],
        drain_value(caster, spell, force),
        drain.drain_pool(caster, slot=scene.slot),
        toll,
        burden,
    )
    opposition = (
        pool for mark in casting.marks for pool in (mark.defend, mark.blow.resist if mark.blow else None)
    )
    foresee(scene, [casting.hits, *opposition, casting.resist_drain], lambda: casting.figures(scene))
    _resolve(scene, casting)


def _resolve(scene: Scene, casting: Casting) -> None:
    caster, spell = casting.caster, casting.spell
    hits = roll(scene, casting.hits).result
    touched = [mark.target for mark in casting.marks if _reach(scene, casting, mark, hits)]
    if touched and spell.condition and (scene.now(caster).is_up or not spell.sustained):
        condition = scene.library.get(Condition, spell.condition)
        condition = condition.but(rounds=spell.rounds or (None if spell.sustained else condition.rounds))
        conditions.apply(scene, touched, condition, by=caster if spell.sustained else None)
    drain.suffer(scene, caster, casting.resist_drain, casting.drain)
    tolls.pay(scene, casting.toll)
    actions.take(scene, caster, actions.Action.COMPLEX)


def _reach(scene: Scene, casting: Casting, mark: Mark, hits: int) -> bool:
    """Resolve the spell on one target, and say whether it took hold."""
    spell, target = casting.spell, mark.target
    net = net_hits(scene, hits, target, mark.defend) if spell.kind.hostile or not hits else hits
    if spell.kind is SpellKind.INDIRECT:
        count_defence(scene, mark.defend)
    if not net:
        return False
    if mark.blow:
        dealt = land(scene, mark.blow, net, casting.caster)
        element = scene.rules.elements.get(spell.element or "")
        burns = spell.kind is SpellKind.INDIRECT and dealt.amount and not dealt.type.stuns
        if burns and element and element.spells_inflict:
            conditions.apply(scene, [target], scene.library.get(Condition, element.spells_inflict))
    if spell.revives and not scene.now(target).is_up:
        tracks.revive(scene, target)
    if spell.kind is SpellKind.HEAL:
        tracks.mend(scene, target, healing(spell, hits), by=casting.caster)
    cured = {fold(name) for name in spell.cures}
    conditions.end(scene, target, lambda active: fold(active.condition.name) in cured)
    return spell.element not in target.sheet.immune
