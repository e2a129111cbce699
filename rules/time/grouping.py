"""Forming and splitting groups. Nobody gains or loses a turn by it."""

from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.state import order
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.state import State
from rules.time import flow


def form_group(scene: Scene, members: list[Combatant]) -> None:
    """One alone leaves its group."""
    if esper := next((who for who in members if who.summoner is not None), None):
        raise Refusal(f"{esper.name} stays under its summoner, and joins no group")
    state = scene.state
    in_mid_turn = _in_mid_turn(state)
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
        _keep_turns(scene, members, in_mid_turn)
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


def _in_mid_turn(state: State) -> list[Combatant]:
    """Those who are acting or were interrupted, the last to resume first."""
    leaders = filter(None, map(state.find, (*state.turn.interrupted, state.turn.actor or 0)))
    return [who for leader in leaders for who in order.group_of(state, leader) if who.id in state.present]


def _keep_turns(scene: Scene, members: list[Combatant], in_mid_turn: list[Combatant]) -> None:
    """Each keeps what is left of its own turn. One still to come is taken with the group's."""
    state, turn = scene.state, scene.state.turn
    begun = {who.id for who in in_mid_turn}
    others = [scene.now(who) for who in members if who.id not in begun and who.id not in turn.delaying]
    due = [who for who in others if not order.sits_out(state, who)]
    actions = {who.id: 0 if who in due else order.SIMPLE_ACTIONS for who in others}
    # Those parted from a turn in progress finish it next.
    parted = (who for who in map(scene.now, in_mid_turn) if not order.has_the_turn(state, who))
    unfinished = [who for who in parted if who.can_act and order.actions_left(state, who) > 0]
    leaders = {who.seat.group or who.id: who.id for who in unfinished}
    scene.change_turn(actions=turn.actions | actions, interrupted=tuple(leaders.values()))
    first = scene.now(members[0])
    if order.has_the_turn(state, first) or (first.seat.group or first.id) in leaders:
        ids = {who.id for who in members}
        scene.change_turn(acted=turn.acted | ids, delaying=turn.delaying - ids)
        for who in due:
            flow.join_turn(scene, who)
