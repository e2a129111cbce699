"""The price of a spell or a summoning."""

from rules.dice.pool import Pool, RollName
from rules.effects.blow import after_resisting
from rules.effects.tracks import wound
from rules.games import parts
from rules.scene.forecast import Figure, Measure
from rules.scene.rolling import roll, spread
from rules.scene.scene import Scene
from rules.sheets.sheet import Tradition
from rules.sheets.values import Attribute, Damage, DamageType
from rules.state.combatant import Combatant
from rules.state.events import Kind


def drain_pool(who: Combatant, tradition: Tradition | None = None, slot: int | None = None) -> Pool:
    """Someone with no Magic resists with Willpower alone."""
    dice = parts.attribute(who.unhurt, Attribute.WILLPOWER)
    second = who.rules.magic.drain_attribute.get(tradition or who.sheet.tradition)
    if second and (tradition or who.attribute(Attribute.MAGIC)):
        dice += parts.attribute(who.unhurt, second)
    return Pool(RollName.DRAIN, who.id, dice, slot=slot)


def drain_type(who: Combatant, force: int) -> DamageType:
    return DamageType.PHYSICAL if force > who.attribute(Attribute.MAGIC) else DamageType.STUN


def suffer(scene: Scene, who: Combatant, pool: Pool, drain: Damage) -> None:
    taken = Damage(max(0, drain.amount - roll(scene, pool).hits), drain.type)
    if not wound(scene, who, taken, kind=Kind.DRAINED).amount:
        scene.tell(Kind.DRAINED, who)


def figure(scene: Scene, who: Combatant, pool: Pool, drains: tuple[tuple[Damage, float], ...]) -> Figure:
    harm = after_resisting(drains, spread(scene, pool), who.unhurt.health, who.rules)
    return Figure(Measure.DRAIN, harm.mean, detail=drains[0][0].type[0].upper(), harm=harm)


def need_voice(scene: Scene, who: Combatant) -> None:
    scene.need_able(who)
    for effect in who.effects:
        if effect.no_casting:
            scene.forbid(f"{who.name} cannot use magic: {effect.name}")
