"""Playing a whole turn automatically."""

from collections.abc import Callable, Sequence

from rules import play
from rules.actions.action import Action
from rules.library.library import Library
from rules.scene.scene import Scene
from rules.state import order
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.state import State
from rules.tactics.choosing import choose
from rules.time import flow

Chooser = Callable[[State, Library, Combatant, Sequence[Action]], Action | None]
_MOST_ACTIONS = 8  # In one turn, counting those that are free.


def acting(state: State) -> list[Combatant]:
    """The actor, or those of its group who can act."""
    actor = state.actor
    return [who for who in order.group_of(state, actor) if who.can_act] if actor else []


def suggestion(state: State, library: Library) -> tuple[Combatant, Action] | None:
    """The first thing that `play_turn` would do."""
    for who in [] if order.is_decided(state) else acting(state):
        if action := choose(state, library, who):
            return who, action
    return None


def play_turn(scene: Scene, chooser: Chooser = choose) -> list[tuple[Combatant, list[Action]]]:
    """Play the turn of the actor or its whole group, and end it. Return what each did."""
    scene.need_started()
    played, scene.slot, scene.target_slot = [], 0, 0
    for who in acting(scene.state):
        whole_turn = order.actions_left(scene.state, who) == order.SIMPLE_ACTIONS
        done = _act(scene, who.id, chooser)
        if done or (whole_turn and not order.is_decided(scene.state)):
            played.append((who, done))
            if not done:
                scene.tell(Kind.IDLED, who)
    # A deciding blow must not begin another round.
    if not order.is_decided(scene.state):
        flow.next_turn(scene)
        flow.carry_on(scene)
    return played


def _act(scene: Scene, actor: int, chooser: Chooser) -> list[Action]:
    done: list[Action] = []
    while len(done) < _MOST_ACTIONS:
        who = scene.state.here(actor)
        if who is None or not who.can_act:
            break
        action = chooser(scene.state, scene.library, who, done)
        if action is None:
            break
        play.play(scene, action, [who])
        done.append(action)
    return done
