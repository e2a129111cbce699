"""A turn is one Complex or two Simple actions. An excess is flagged, never refused."""

from enum import IntEnum

from rules.scene.scene import Scene
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.order import actions_left, has_the_turn


class Action(IntEnum):
    SIMPLE = 1
    COMPLEX = 2


def take(scene: Scene, who: Combatant, action: Action) -> None:
    turn = scene.state.turn
    if has_the_turn(scene.state, who):
        scene.change_turn(actions=turn.actions | {who.id: turn.actions.get(who.id, 0) + action})
        if actions_left(scene.state, who) < 0:
            scene.tell(Kind.EXTRA_ACTION, who)
    if turn.round and who.summoner is not None:
        scene.change_turn(served=turn.served | {who.id})


def take_next(scene: Scene, who: Combatant) -> None:
    """Spend the next Complex action: this turn's if it is still whole, or else the next turn's."""
    if has_the_turn(scene.state, who) and actions_left(scene.state, who) == Action.COMPLEX:
        take(scene, who, Action.COMPLEX)
    elif scene.state.turn.round:
        scene.change_seat(who, owes_action=True)
