"""Traps, falls and checks: rolls that no attacker makes."""

from rules.dice import odds
from rules.dice.pool import Die, Part, Pool, RollName
from rules.effects.blow import Blow, harm, land, outcomes
from rules.games import parts
from rules.games.armor import resistance, vulnerability
from rules.scene.forecast import Figure, Measure, foresee
from rules.scene.rolling import roll, spread
from rules.scene.scene import Scene
from rules.sheets.items import ArmorRating, Penetration
from rules.sheets.values import Attribute, Damage
from rules.state.combatant import Combatant
from rules.state.events import Kind


def hurt_resisted(
    scene: Scene, targets: list[Combatant], damage: Damage, ap: Penetration, element: str | None
) -> None:
    blows = []
    for slot, target in enumerate(targets):
        resist, armor = resistance(target, ArmorRating.IMPACT, ap, element, slot=slot)
        value = Damage(damage.amount + vulnerability(target, element), damage.type)
        blows.append(Blow(target, value, resist, armor, immune=element in target.sheet.immune))
    foresee(
        scene,
        [blow.resist for blow in blows],
        lambda: (figure for blow in blows for figure in harm(blow.target, outcomes(scene, blow, {0: 1.0}))),
    )
    for blow in blows:
        land(scene, blow, 0)


def sheet_pool(who: Combatant, terms: list[Attribute | str | int], difficulty: int | None, slot: int) -> Pool:
    """A test of attributes and skills. With a difficulty it is rolled on d10s."""
    dice: parts.Parts = ()
    for term in terms:
        if isinstance(term, Attribute):
            dice += parts.attribute(who, term)
        elif isinstance(term, int):
            dice += parts.modifier("by hand", term)
        else:
            dice += parts.modifier(term, who.skill(term)) if difficulty else parts.skill(who, term)
    if difficulty is None:
        return Pool(RollName.HITS, who.id, dice + parts.hindrances(who), slot=slot)
    if terms != [Attribute.WILLPOWER]:
        dice += parts.wounds(who) + parts.condition_dice(who)
    return parts.d10_pool(RollName.HITS, who, dice, (Part("base", difficulty),), slot)


def free_pool(who: Combatant | None, dice: int, difficulty: int | None) -> Pool:
    pool = Pool(RollName.HITS, who.id if who else None, (Part("dice", dice),))
    if difficulty is not None:
        pool.die, pool.difficulty_parts = Die.D10, (Part("base", difficulty),)
    return pool


def check(scene: Scene, pools: list[Pool], threshold: int | None, label: str) -> None:
    def figure(pool: Pool) -> Figure:
        who, results = scene.state.here(pool.who), spread(scene, pool)
        if threshold is None and pool.die is Die.D6:
            return Figure(Measure.MEAN, odds.mean(results), who.name if who else "")
        return Figure(Measure.SUCCESS, odds.at_least(results, threshold or 1), who.name if who else "")

    for pool in pools:
        pool.threshold = threshold
    foresee(scene, pools, lambda: map(figure, pools))
    for pool in pools:
        made = roll(scene, pool)
        needed = threshold or (1 if made.die is Die.D10 else None)
        scene.tell(Kind.ROLLED, scene.state.here(pool.who), what=label, amount=made.successes, against=needed)
