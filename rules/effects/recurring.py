"""Damage and healing that come again each round."""

from rules.effects import tracks
from rules.scene.scene import Scene
from rules.sheets.items import Condition
from rules.sheets.values import Damage
from rules.state.combatant import Combatant, Status


def _changes_anything(who: Combatant, amount: Damage) -> bool:
    if amount.amount < 0:
        return not who.sheet.is_craft and tracks.healable(who, tracks.in_own_units(who, amount).type) > 0
    return tracks.tracks_after(who, amount) != who.tracks


def is_affected(who: Combatant) -> bool:
    """Whether the end of a round can still change its tracks."""
    if who.status is Status.DEAD:
        return False
    amounts = (each.recurring for each in who.effects if each.recurring)
    return tracks.is_bleeding(who) or any(_changes_anything(who, each) for each in amounts)


def is_suffering(who: Combatant) -> bool:
    amounts = (each.recurring for each in who.effects if each.recurring)
    return any(each.amount > 0 and _changes_anything(who, each) for each in amounts)


def progress(who: Combatant) -> object:
    """All that a round's end changes. Once it comes round again, further rounds change nothing."""
    unit = who.unhurt.health.unit(who.rules)
    return who.tracks, who.bleeding, *[(each.dealt % unit, each.spared) for each in who.conditions]


def round_ends(scene: Scene, who: Combatant) -> None:
    if tracks.is_bleeding(who):
        tracks.bleed(scene, who)
    # Harm comes first, so that regeneration can make up for it.
    for condition in sorted(
        (each for each in who.effects if each.recurring), key=lambda each: not each.harmful
    ):
        if condition.recurring and scene.now(who).status is not Status.DEAD:
            _recur(scene, scene.now(who), condition, condition.recurring)


def _recur(scene: Scene, who: Combatant, condition: Condition, each_round: Damage) -> None:
    copies = [each for each in who.conditions if each.condition.key == condition.key]
    if all(each.spared for each in copies):
        return
    amount = Damage(abs(each_round.amount), each_round.type)
    if who.unhurt.health.in_levels and not amount.type.in_levels:
        # Boxes are summed before they become levels.
        before, after = copies[-1].dealt, copies[-1].dealt + amount.amount
        levels, kind = tracks.in_own_units(who, Damage(after, amount.type))
        amount = Damage(levels - tracks.in_own_units(who, Damage(before, amount.type)).amount, kind)
        counted = [each.but(dealt=after) if each in copies else each for each in who.conditions]
        who = scene.change(who, conditions=tuple(counted))
    if each_round.amount > 0:
        tracks.wound(scene, who, amount, cause=condition.name)
    elif amount.amount and _changes_anything(who, each_round):
        tracks.mend(scene, who, amount, cause=condition.name)
