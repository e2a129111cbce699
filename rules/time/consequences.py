"""What follows by itself from any change: falls, released spells, departing espers, missing scores."""

from rules.actions import espers
from rules.effects import conditions, crashing
from rules.roster import secrecy
from rules.runes import heat
from rules.scene.scene import Scene
from rules.state import order
from rules.time import initiative


def settle(scene: Scene) -> None:
    while scene.unsettled:
        changed, scene.unsettled = list(scene.unsettled), {}
        for who in filter(None, map(scene.state.here, changed)):
            who = scene.now(who)
            if who.runes:
                heat.stop_unattended(scene, who)
            if not who.is_up and who.seat.position is not None:
                crashing.crash(scene, who)
            secrecy.keep(scene, who.id)
        conditions.release_unsustained(scene)
        espers.dismiss_untied(scene)
        if scene.state.turn.round:
            initiative.roll_missing(scene, filter(None, map(scene.state.here, changed)))
            _follow_leader(scene)


def _follow_leader(scene: Scene) -> None:
    """A group's turn stays with the group when its leader falls."""
    actor = scene.state.actor
    if actor and actor.seat.group and not actor.is_up:
        leader = order.leader(order.group_of(scene.state, actor))
        if leader.is_up:
            scene.change_turn(actor=leader.id)
