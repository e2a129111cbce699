"""Settling ties in the turn order by hand."""

from itertools import pairwise

from rules.refusal import Refusal
from rules.scene.scene import Scene
from rules.state import order
from rules.state.combatant import Combatant
from rules.state.events import Kind


def share_out(scene: Scene, leaders: list[Combatant]) -> None:
    """They take the places that they already hold among equals, so nobody else's changes."""
    state = scene.state
    places = sorted(order.tie_break(state, who) for who in leaders)
    ties = {
        member.id: place
        for who, place in zip(leaders, places, strict=True)
        for member in order.group_of(state, who)
    }
    scene.change_initiative(ties=state.initiative.ties | ties)


def settle(scene: Scene, first_to_last: list[Combatant]) -> None:
    state = scene.state
    leaders = [order.leader(order.group_of(state, scene.now(who))) for who in first_to_last]
    leaders = list({who.id: who for who in leaders}.values())
    if len(leaders) < 2:
        raise Refusal("a tie takes at least two who do not share a turn")
    share_out(scene, leaders)
    for who, following in pairwise(leaders):
        scene.tell(Kind.SET, who, what=f"before {following.name} in a tie")
