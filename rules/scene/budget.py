"""A turn is one Complex or two Simple actions. An excess is flagged, never refused."""

from rules.scene.scene import Scene
from rules.sheets.items import Takes
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.order import SIMPLE_ACTIONS, actions_left, has_the_turn

SHARES = {Takes.FREE: 0, Takes.SIMPLE: 1, Takes.COMPLEX: SIMPLE_ACTIONS}


def spend(scene: Scene, who: Combatant, takes: Takes) -> None:
    turn = scene.state.turn
    if SHARES[takes] and has_the_turn(scene.state, who):
        spent = turn.actions.get(who.id, 0) + SHARES[takes]
        scene.change_turn(actions=turn.actions | {who.id: spent})
        if spent > SIMPLE_ACTIONS:
            scene.tell(Kind.EXTRA_ACTION, who)
    if who.summoner is not None and turn.round:
        scene.change_turn(served=turn.served | {who.id})


def spend_next(scene: Scene, who: Combatant) -> None:
    """Spend the next Complex action: this turn's if it is still whole, or else the next turn's."""
    if has_the_turn(scene.state, who) and actions_left(scene.state, who) == SIMPLE_ACTIONS:
        spend(scene, who, Takes.COMPLEX)
    elif scene.state.turn.round:
        scene.change_seat(who, owes_action=True)
