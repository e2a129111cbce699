"""Applying conditions, and every way in which they end."""

from collections.abc import Callable, Iterable
from collections.abc import Set as AbstractSet

from rules import limits
from rules.naming import fold, pick
from rules.refusal import Refusal
from rules.scene import budget as actions
from rules.scene.scene import Scene
from rules.sheets.items import Condition, Ending
from rules.state.combatant import ActiveCondition, Combatant, Place
from rules.state.events import Kind

# A turn that has not come by the end of the next round was lost, and what waited on it ends.
_ROUNDS_TO_WAIT = 2


def apply(
    scene: Scene,
    bearers: Iterable[Combatant],
    condition: Condition,
    *,
    until: Combatant | None = None,
    through: bool = False,
    by: Combatant | None = None,
    rune: str | None = None,
) -> None:
    hold = _hold(scene, by) if by else None
    for who in bearers:
        anchor = until or (who if condition.ends is Ending.OWN_TURN else None)
        rounds = condition.rounds or (_ROUNDS_TO_WAIT if anchor else None)
        active = ActiveCondition(
            id=scene.new_id(),
            condition=condition,
            seconds=rounds and rounds * scene.rules.turns.round_seconds,
            until=anchor.id if anchor else None,
            through=through,
            by=by.id if by else None,
            held_by=hold,
            rune=rune,
        )
        scene.tell(Kind.GAINED, who, by, what=condition.name)
        _bear(scene, who, active)
        if condition.full_defence:
            actions.take_next(scene, who)


def _hold(scene: Scene, sustainer: Combatant) -> int:
    if not scene.now(sustainer).is_up:
        raise Refusal(f"{sustainer.name} is not up, and cannot sustain anything")
    sustaining = scene.library.get(Condition, scene.rules.magic.sustaining_condition)
    hold = ActiveCondition(id=scene.new_id(), condition=sustaining, holds=True)
    _bear(scene, sustainer, hold)
    return hold.id


def _bear(scene: Scene, who: Combatant, new: ActiveCondition) -> None:
    kept = scene.now(who).conditions
    if not (new.condition.stacks or new.holds):
        kept = tuple(active for active in kept if fold(active.condition.name) != fold(new.condition.name))
    if len(kept) >= limits.CONDITIONS:
        raise Refusal(f"{who.name} cannot bear more than {limits.CONDITIONS} conditions")
    scene.change(who, conditions=(*kept, new))


def end(scene: Scene, who: Combatant, is_over: Callable[[ActiveCondition], object]) -> None:
    active = scene.now(who).conditions
    if over := [each for each in active if is_over(each)]:
        for each in over:
            scene.tell(Kind.LOST, who, what=each.condition.name)
        scene.change(who, conditions=[each for each in active if each not in over])


def clear(scene: Scene, bearers: list[Combatant], label: str) -> None:
    active = [effect.name for who in bearers for effect in who.effects]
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
        end(scene, who, lambda active: active.condition.ends is ending)


def turn_begins(scene: Scene, actors: AbstractSet[int]) -> None:
    for who in _bearers(scene):
        if any(active.until in actors for active in who.conditions):
            marked = [
                active.but(turn_begun=True) if active.until in actors else active for active in who.conditions
            ]
            scene.change(who, conditions=marked)
            end(scene, who, lambda active: active.turn_begun and not active.through)


def turn_ends(scene: Scene, actors: AbstractSet[int]) -> None:
    """A turn is also over for one who left during it."""
    present = scene.state.present
    for who in _bearers(scene):
        end(scene, who, lambda each: each.turn_begun and (each.until in actors or each.until not in present))


def fight_ends(scene: Scene, who: Combatant) -> None:
    brief = (Ending.FIGHT, Ending.PASS)
    end(scene, who, lambda active: active.until is not None or active.condition.ends in brief)


def elapse(scene: Scene, who: Combatant, seconds: int) -> None:
    active = scene.now(who).conditions
    if any(each.seconds for each in active):
        older = [each.but(seconds=each.seconds - seconds) if each.seconds else each for each in active]
        scene.change(who, conditions=older)
        end(scene, who, lambda each: each.seconds is not None and each.seconds <= 0)


def release_unsustained(scene: Scene) -> None:
    """A sustained condition and its sustainer's burden last only as long as each other."""
    bearers = _bearers(scene)
    if not bearers:
        return
    # Waiting in a paused fight, or to join this one, breaks no spell.
    fight, absent = scene.state.world.fight, scene.state.absent.values()
    linked = [*bearers, *(who for who in absent if who.place is Place.AWAY and who.fight != fight)]
    holds = {active.id for who in linked if who.is_up for active in who.conditions if active.holds}
    held = {active.held_by for who in linked for active in who.conditions}
    lasting = holds & held
    for who in bearers:
        end(
            scene, who, lambda each: (link := each.id if each.holds else each.held_by) and link not in lasting
        )
