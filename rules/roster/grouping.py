"""Forming and splitting groups. Nobody gains or loses a turn by it."""

from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.state import order
from rules.state.combatant import Combatant
from rules.state.events import Kind


def form_group(scene: Scene, members: list[Combatant]) -> None:
    """One alone leaves its group."""
    if esper := next((who for who in members if who.summoner is not None), None):
        raise Refusal(f"{esper.name} stays under its summoner, and joins no group")
    state = scene.state
    acting = [who for who in state.present.values() if order.has_the_turn(state, who)]
    group = scene.new_id() if len(members) > 1 else None
    for who in members:
        scene.tell(Kind.SET, who, what="one group" if group else "no group")
        scene.change_seat(who, group=group)
    # Format 1 named a group by its first member, who may be the one that left.
    left_behind = [who for who in scene.state.present.values() if who.seat.group == members[0].id]
    renamed = scene.new_id() if left_behind else None
    for who in left_behind:
        scene.change_seat(who, group=renamed)
    if state.turn.round:
        _share_a_score(scene, members)
        _keep_turns(scene, members, acting)
    else:
        # A group shares one score, so those set apart no longer hold.
        ids, initiative = {who.id for who in members}, state.initiative
        scores = {who: score for who, score in initiative.scores.items() if who not in ids}
        scene.change_initiative(scores=scores, pinned=initiative.pinned - ids)


def _share_a_score(scene: Scene, members: list[Combatant]) -> None:
    """They go by the first of them whose turn is still to come."""
    state, initiative = scene.state, scene.state.initiative
    scored = order.in_order(state, (who for who in members if who.id in initiative.scores))
    first = next((who for who in scored if who.id not in state.turn.acted), scored[0] if scored else None)
    if first:
        ids = frozenset(who.id for who in members)
        pinned = initiative.pinned | ids if first.id in initiative.pinned else initiative.pinned - ids
        scores = initiative.scores | dict.fromkeys(ids, initiative.scores[first.id])
        scene.change_initiative(scores=scores, pinned=pinned)


def _keep_turns(scene: Scene, members: list[Combatant], acting: list[Combatant]) -> None:
    """Those parted from the acting group finish their turn next. Those who join it have theirs now."""
    state, turn = scene.state, scene.state.turn
    was_acting = {who.id for who in acting}
    parted = [who for who in map(scene.now, acting) if not order.has_the_turn(state, who)]
    unfinished = [who for who in parted if who.can_act and order.actions_left(state, who) > 0]
    leaders = {who.seat.group or who.id: who.id for who in reversed(unfinished)}
    joining = [
        who for who in map(scene.now, members) if order.has_the_turn(state, who) and who.id not in was_acting
    ]
    spent = {who.id: order.SIMPLE_ACTIONS if who.id in turn.acted - turn.delaying else 0 for who in joining}
    scene.change_turn(
        interrupted=(*turn.interrupted, *leaders.values()),
        acted=turn.acted.union(spent),
        delaying=turn.delaying.difference(spent),
        actions=turn.actions | spent,
    )
