"""Moving the turn through passes and rounds."""

from rules.effects import conditions, crashing
from rules.refusal import Refusal
from rules.roster import espers, flight
from rules.runes import heat
from rules.scene.rolling import spend_edge
from rules.scene.scene import Scene
from rules.sheets.items import Condition, Ending, Trigger
from rules.sheets.values import Attribute, Side
from rules.state import order
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.fight import Stage
from rules.state.ladder import carrier, steering
from rules.state.order import SIMPLE_ACTIONS, has_the_turn
from rules.time import initiative
from rules.time.clock import forget_attacks, pass_time
from rules.time.consequences import provoke_everyone, settle

_NOBODY: frozenset[int] = frozenset()


def start(scene: Scene, *, air: bool | None = None, ambush: Side | None = None) -> None:
    """Unless `air` says, it is in the air if its encounter is."""
    air = scene.state.fight.air if air is None else air
    if scene.state.turn.round:
        raise Refusal("the fight has already started; takeoff puts a flyer in the air, and end finishes it")
    if not scene.state.present:
        raise Refusal("nobody is in the fight; add someone first")
    scene.change_fight(stage=Stage.RUNNING, air=air)
    scene.change_turn(round=1, pass_number=1)
    forget_attacks(scene)
    scene.tell(Kind.FIGHT_STARTED, what=scene.state.fight.name)
    if air:
        scene.tell(Kind.AIRBORNE)
    if ambush:
        scene.tell(Kind.AMBUSH, what=ambush)
        surprised = scene.library.get(Condition, scene.rules.turns.ambush_condition)
        others = [who for who in scene.state.present.values() if who.side is not ambush]
        conditions.apply(scene, [who for who in others if order.takes_turns(who)], surprised)
    scene.tell(Kind.ROUND, amount=1)
    initiative.roll_missing(scene, scene.state.present.values())
    if air:
        flight.place_everyone(scene, ambush)
    provoke_everyone(scene, Trigger.START)
    # If no ambusher can act, the surprised still lose their turn.
    _find_actor(scene, new_round=not ambush)


def next_turn(scene: Scene) -> None:
    scene.need_started()
    _end_turn(scene)
    _find_actor(scene)


def next_round(scene: Scene) -> None:
    """Let every turn left in this round go by."""
    scene.need_started()
    _end_turn(scene)
    while _resume(scene):
        _end_turn(scene)
    while True:
        if waiting := order.yet_to_act(scene.state):
            for who in waiting:
                if still_here := scene.state.here(who.id):
                    _begin_turn(scene, still_here)
                    _end_turn(scene)
        elif not _next_pass(scene):
            break
    _new_round(scene)
    _find_actor(scene, new_round=True)


def delay(scene: Scene, who: Combatant) -> None:
    scene.need_started()
    if not has_the_turn(scene.state, who):
        raise Refusal(f"it is not {who.name}'s turn")
    turn, members = scene.state.turn, order.sharing_turn(scene.state, who)
    served = turn.served if turn.pass_number > 1 or turn.actions.get(who.id) else turn.served - members
    scene.change_turn(actor=None, delaying=turn.delaying | members, served=served)
    scene.tell(Kind.DELAYED, who)
    _find_actor(scene)


def step_in(scene: Scene, who: Combatant) -> None:
    """Take a held turn. Whoever was acting carries on afterwards."""
    scene.need_started()
    if has_the_turn(scene.state, who):
        raise Refusal(f"it is already {who.name}'s turn")
    holding = not scene.state.turn.delaying.isdisjoint(order.sharing_turn(scene.state, who))
    if not holding:
        scene.forbid(f"{who.name} is not delaying")
    who = next((each for each in order.group_of(scene.state, who) if each.can_act), who)
    scene.need_able(who)
    scene.tell(Kind.STEPPED_IN, who)
    _interrupt(scene)
    if holding:
        _hand_turn_to(scene, who)
    else:
        _begin_turn(scene, who)


def go_first(scene: Scene, who: Combatant) -> None:
    """Spend Edge to lead a pass: this one if their turn is still to come, or else the next."""
    turn = scene.state.turn
    if who.id in turn.going_first:
        raise Refusal(f"{who.name} already goes first")
    _need_turns(scene, who)
    spend_edge(scene, who, "go first")
    if turn.round and who.id not in turn.acted and order.is_able(scene.state, who):
        _interrupt(scene)
        _begin_turn(scene, who)
        scene.tell(Kind.TURN, who)
    else:
        scene.change_turn(going_first=turn.going_first | order.sharing_turn(scene.state, who))


def buy_pass(scene: Scene, who: Combatant) -> None:
    scene.need_started()
    _need_turns(scene, who)
    if who.id in scene.state.turn.extra_pass:
        raise Refusal(f"{who.name} has already bought a pass this round")
    if who.passes >= scene.rules.turns.most_passes:
        raise Refusal(f"{who.name} already has {who.passes} passes")
    if who.passes + 1 < scene.state.turn.pass_number:
        raise Refusal(f"pass {who.passes + 1} is already over")
    spend_edge(scene, who, "one more pass")
    scene.change_turn(extra_pass=scene.state.turn.extra_pass | {who.id})


def carry_on(scene: Scene) -> None:
    """Close a command. If the actor has left, the turn ends as `next` ends it."""
    settle(scene)
    while scene.state.turn.actor is not None and scene.state.actor is None:
        next_turn(scene)
        settle(scene)


def _need_turns(scene: Scene, who: Combatant) -> None:
    if scene.state.between_fights:
        raise Refusal("there is no fight; open one with fight NAME")
    if not order.takes_turns(who):
        raise Refusal(f"{who.name} has no crew and acts through its pilot")
    if not who.unhurt.game.has_edge and Attribute.EDGE not in who.sheet.attributes:
        scene.forbid(f"{who.name} is a Dreadnought, and has no Edge")
    scene.need_able(who)


def _find_actor(scene: Scene, *, new_round: bool = False) -> None:
    """Hand on the turn. With nobody able at all, one round passes and the turn is nobody's."""
    while not _resume(scene):
        if who := order.next_to_act(scene.state):
            _begin_turn(scene, who)
            break
        if _next_pass(scene):
            scene.tell(Kind.PASS, amount=scene.state.turn.pass_number)
            continue
        if new_round:
            return
        _new_round(scene)
        new_round = True
    scene.tell(Kind.TURN, scene.state.actor)


def _interrupt(scene: Scene) -> None:
    turn = scene.state.turn
    if turn.actor is not None:
        scene.change_turn(actor=None, interrupted=(*turn.interrupted, turn.actor))


def _resume(scene: Scene) -> bool:
    while interrupted := scene.state.turn.interrupted:
        scene.change_turn(interrupted=interrupted[:-1])
        if (who := scene.state.find(interrupted[-1])) is None:
            continue
        members = [each for each in order.group_of(scene.state, who) if each.id in scene.state.present]
        if able := [each for each in members if each.can_act]:
            _hand_turn_to(scene, able[0])
            return True
        conditions.turn_ends(scene, {who.id, *(each.id for each in members)})
    return False


def _hand_turn_to(scene: Scene, who: Combatant) -> None:
    turn, members = scene.state.turn, order.sharing_turn(scene.state, who)
    scene.change_turn(
        actor=who.id, acted=turn.acted | members, last_seen=turn.last_seen if who.hidden else who.id
    )
    if turn.delaying or turn.going_first or turn.interrupted or who.summoner is not None:
        scene.change_turn(
            delaying=turn.delaying - members,
            going_first=turn.going_first - members,
            interrupted=tuple([each for each in turn.interrupted if each not in members]),
            served=turn.served if who.summoner is None else turn.served | members,
        )


def _begin_turn(scene: Scene, who: Combatant) -> None:
    members, ids = order.group_of(scene.state, who), order.sharing_turn(scene.state, who)
    state = scene.state
    if who.id in state.turn.delaying:
        conditions.turn_ends(scene, ids)
    # A member who had its turn before joining the group, or has no such pass, has only a held one now.
    sitting_out = [each.id for each in members if each.id != who.id and order.sits_out(state, each)]
    _hand_turn_to(scene, who)
    turn = scene.state.turn
    actions = {each: spent for each, spent in turn.actions.items() if each not in ids}
    for member in members:
        if member.id in sitting_out and member.id in state.turn.delaying:
            actions[member.id] = turn.actions.get(member.id, 0)
        elif member.seat.owes_action or member.id in sitting_out:
            actions[member.id] = SIMPLE_ACTIONS
        if member.id not in sitting_out:
            _turn_comes_round(scene, member)
    if actions != turn.actions:
        scene.change_turn(actions=actions)
    conditions.turn_begins(scene, ids)


def join_turn(scene: Scene, who: Combatant) -> None:
    """Begin the turn of one who joins a group in the middle of its own."""
    if who.seat.owes_action:
        scene.change_turn(actions=scene.state.turn.actions | {who.id: SIMPLE_ACTIONS})
    _turn_comes_round(scene, who)
    conditions.turn_begins(scene, {who.id})


def _turn_comes_round(scene: Scene, who: Combatant) -> None:
    seat = who.seat
    if seat.defended or seat.attacked or seat.owes_action:
        scene.change_seat(who, defended=0, attacked=0, owes_action=False)
    flyer = carrier(scene.state, who)
    seat = flyer.seat
    if seat.exposed_to or seat.position != seat.position_at_turn:
        pilot = steering(scene.state, flyer)
        if pilot is None or pilot.id == who.id:
            scene.change_seat(flyer, exposed_to={}, position_at_turn=seat.position)


def _end_turn(scene: Scene) -> None:
    actor_id, actor = scene.state.turn.actor, scene.state.actor
    if actor_id is not None:
        conditions.turn_ends(scene, order.sharing_turn(scene.state, actor) if actor else {actor_id})
        scene.change_turn(actor=None)
    settle(scene)


def _next_pass(scene: Scene) -> bool:
    conditions.end_all(scene, Ending.PASS)
    settle(scene)
    state = scene.state
    turn = state.turn.but(pass_number=state.turn.pass_number + 1, acted=_NOBODY, paid={}, fired={})
    following = state._replace(turn=turn)
    if order.next_to_act(following) is None:
        return False
    scene.state = following
    return True


def _new_round(scene: Scene) -> None:
    # What is applied as the round ends belongs to the next one, in which nobody has acted.
    scene.change_turn(acted=_NOBODY, pass_number=1)
    pass_time(scene, scene.rules.turns.round_seconds)
    provoke_everyone(scene, Trigger.ROUND)
    heat.round_ends(scene)
    crashing.drift(scene)
    espers.round_ends(scene)
    settle(scene)
    number = scene.state.turn.round + 1
    nobody = dict.fromkeys(("extra_pass", "served", "willed"), _NOBODY)
    scene.change_turn(round=number, paid={}, fired={}, last_seen=None, **nobody)
    scene.tell(Kind.ROUND, amount=number)
    initiative.roll_again(scene)
