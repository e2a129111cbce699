"""Applying conditions, and every way in which they end."""

from collections.abc import Callable, Iterable
from collections.abc import Set as AbstractSet

from rules import limits
from rules.naming import fold, pick
from rules.refusal import Refusal
from rules.scene import budget
from rules.scene.scene import Scene
from rules.sheets.items import Condition, Ending
from rules.state import order
from rules.state.combatant import ActiveCondition, Combatant, Place, Status
from rules.state.events import Kind

# A turn that has not come by the end of the next round was lost, and what waited on it ends.
_ROUNDS_TO_WAIT = 2


def is_immune(who: Combatant, condition: Condition) -> bool:
    return condition.key in who.sheet.immune


def apply(
    scene: Scene,
    bearers: Iterable[Combatant],
    condition: Condition,
    *,
    until: Combatant | None = None,
    through: bool = False,
    by: Combatant | None = None,
    rune: str | None = None,
    giver: Combatant | None = None,
    despite_immunity: bool = False,
) -> None:
    """With `by`, it lasts while they sustain it. With `giver`, while they are up and awake."""
    hold, source = None, by or giver
    for who in bearers:
        if is_immune(who, condition) and not despite_immunity:
            scene.tell(Kind.UNHARMED, who, what=f"immune to {condition.name}")
            continue
        hold = hold or (_hold(scene, by) if by else None)
        anchor = until or (who if condition.ends is Ending.OWN_TURN else None)
        active = ActiveCondition(
            id=scene.new_id(),
            condition=condition,
            until=anchor.id if anchor else None,
            through=through,
            by=source.id if source else None,
            held_by=hold,
            rune=rune,
        )
        scene.tell(Kind.GAINED, who, by, what=condition.name)
        _bear(scene, who, _timed(scene, scene.now(who), active))
        if condition.full_defence:
            budget.spend_next(scene, who)


def _timed(scene: Scene, who: Combatant, active: ActiveCondition) -> ActiveCondition:
    """Rounds cover the bearer's own turns, so a round in which it has none left does not count."""
    condition, round_seconds = active.condition, scene.rules.turns.round_seconds
    if not condition.rounds:
        waiting = None if active.until is None else _ROUNDS_TO_WAIT * round_seconds
        return active.but(seconds=condition.seconds or waiting)
    spared = order.has_finished_the_round(scene.state, who)
    if spared and condition.passes > 0:
        spared = order.has_finished_the_round(scene.state, who.but(conditions=(*who.conditions, active)))
    return active.but(seconds=(condition.rounds + spared) * round_seconds, spared=spared)


def _hold(scene: Scene, sustainer: Combatant) -> int:
    if not can_sustain(scene.now(sustainer)):
        raise Refusal(f"{sustainer.name} is not up and awake, and cannot sustain anything")
    sustaining = scene.library.get(Condition, scene.rules.magic.sustaining_condition)
    hold = ActiveCondition(id=scene.new_id(), condition=sustaining, holds=True)
    _bear(scene, sustainer, hold)
    return hold.id


def _outlasts(new: ActiveCondition, old: ActiveCondition) -> bool:
    """Whether the old copy could never matter again: the same in all but its shorter timer."""
    if old.condition.signature != new.condition.signature or old.condition.stacks or old.holds:
        return False
    if (old.until, old.by, old.held_by, old.rune) != (new.until, new.by, new.held_by, new.rune):
        return False
    return new.seconds is None or (old.seconds is not None and old.seconds <= new.seconds)


def _bear(scene: Scene, who: Combatant, new: ActiveCondition) -> None:
    """Copies of one condition run side by side, and share their count of the damage dealt."""
    borne = scene.now(who).conditions
    copies = [each for each in borne if each.condition.key == new.condition.key]
    if copies and not new.condition.stacks:
        new = new.but(dealt=copies[-1].dealt, spared=new.spared and all(each.spared for each in copies))
        borne = tuple([each for each in borne if not _outlasts(new, each)])
    if len(borne) >= limits.CONDITIONS:
        raise Refusal(f"{who.name} cannot bear more than {limits.CONDITIONS} conditions")
    scene.change(who, conditions=(*borne, new))


def end(scene: Scene, who: Combatant, is_over: Callable[[ActiveCondition], object]) -> None:
    """A condition is told as lost when its last copy goes, unless its bearer is dead."""
    borne = scene.now(who).conditions
    over = {each.id: each.condition for each in borne if is_over(each)}
    if not over:
        return
    kept = tuple([each for each in borne if each.id not in over])
    still_borne = {each.condition.key for each in kept}
    for condition in () if scene.now(who).status is Status.DEAD else over.values():
        if condition.stacks or condition.key not in still_borne:
            scene.tell(Kind.LOST, who, what=condition.name)
            still_borne.add(condition.key)
    scene.change(who, conditions=kept)


def end_by(scene: Scene, who: Combatant, ending: Ending) -> None:
    end(scene, who, lambda active: active.condition.ends is ending)


def clear(scene: Scene, bearers: list[Combatant], label: str) -> None:
    active = [each.condition.name for who in bearers for each in who.conditions]
    if not active:
        raise Refusal(f"{', '.join(who.name for who in bearers[:3])} has no conditions")
    name = fold(pick("condition", label, active))
    for who in bearers:
        end(scene, who, lambda each: fold(each.condition.name) == name)


def _bearers(scene: Scene) -> list[Combatant]:
    return [who for who in scene.state.present.values() if who.conditions]


def end_all(scene: Scene, ending: Ending) -> None:
    """For everyone in this fight, and those who have left it."""
    fight = scene.state.world.fight
    for who in (*_bearers(scene), *(who for who in scene.state.absent.values() if who.fight == fight)):
        end_by(scene, who, ending)


def turn_begins(scene: Scene, actors: AbstractSet[int]) -> None:
    for who in [
        each for each in scene.state.present.values() if each.anchors and not each.anchors.isdisjoint(actors)
    ]:
        marked = [each.but(turn_begun=True) if each.until in actors else each for each in who.conditions]
        scene.change(who, conditions=tuple(marked))
        end(scene, who, lambda active: active.turn_begun and not active.through)


def turn_ends(scene: Scene, actors: AbstractSet[int]) -> None:
    """A turn is also over for one who left during it."""
    present = scene.state.present
    for who in [each for each in present.values() if each.anchors]:
        end(scene, who, lambda each: each.turn_begun and (each.until in actors or each.until not in present))


def fight_ends(scene: Scene, who: Combatant) -> None:
    brief = (Ending.FIGHT, Ending.PASS, Ending.ATTACK)
    end(scene, who, lambda active: active.until is not None or active.condition.ends in brief)


def elapse(scene: Scene, who: Combatant, seconds: int) -> None:
    borne = scene.now(who).conditions
    if any(each.seconds for each in borne):
        same_round = seconds <= scene.state.world.clock % scene.rules.turns.round_seconds
        older = [
            each.but(seconds=each.seconds - seconds, spared=each.spared and same_round)
            if each.seconds
            else each
            for each in borne
        ]
        scene.change(who, conditions=tuple(older))
        end(scene, who, lambda each: each.seconds is not None and each.seconds <= 0)


def can_sustain(who: Combatant) -> bool:
    """Being surprised costs a turn, but breaks no spell."""
    return who.is_up and not any(each.no_turn and each.ends is not Ending.PASS for each in who.effects)


def _is_vigilant(scene: Scene, giver: int) -> bool:
    who = scene.state.here(giver)
    return who is not None and can_sustain(who)


def release_unsustained(scene: Scene) -> None:
    """A sustained condition and its sustainer's burden last only as long as each other."""
    here = [who for who in scene.state.present.values() if who.is_linked]
    if not here:
        return
    # Waiting in a paused fight, or to join this one, breaks no spell.
    fight, absent = scene.state.world.fight, scene.state.absent.values()
    linked = [*here, *(who for who in absent if who.place is Place.AWAY and who.fight != fight)]
    holds = {active.id for who in linked if can_sustain(who) for active in who.conditions if active.holds}
    for who in here:
        if who.status is Status.DEAD:
            end(scene, who, lambda each: each.held_by)
        end(scene, who, lambda each: each.by and not each.held_by and not _is_vigilant(scene, each.by))
    lasting = holds & {active.held_by for who in linked for active in scene.now(who).conditions}
    for who in here:
        end(
            scene, who, lambda each: (link := each.id if each.holds else each.held_by) and link not in lasting
        )
