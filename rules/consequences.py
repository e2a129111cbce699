"""What follows by itself from any change: falls, released spells, departing espers, missing scores."""

from rules import conditions
from rules.air import crashing
from rules.magic import espers
from rules.runes import heat
from rules.scene import Scene
from rules.turns import initiative, order


def settle(scene: Scene) -> None:
    while scene.unsettled:
        changed, scene.unsettled = list(scene.unsettled), {}
        for who in filter(None, map(scene.state.here, changed)):
            who = scene.now(who)
            if who.runes:
                heat.stop_unattended(scene, who)
            if not who.is_up and who.seat.position is not None:
                crashing.crash(scene, who)
            _keep_secret(scene, who.id)
        conditions.release_unsustained(scene)
        espers.dismiss_untied(scene)
        if scene.state.turn.round:
            initiative.roll_missing(scene, filter(None, map(scene.state.here, changed)))
            _follow_leader(scene)


def _keep_secret(scene: Scene, who_id: int) -> None:
    who, secrets = scene.state.present[who_id], scene.state.fight.secrets
    if who.hidden and who.id not in secrets:
        scene.change_fight(secrets=secrets | {who.id})


def _follow_leader(scene: Scene) -> None:
    """A group's turn stays with the group when its leader falls."""
    actor = scene.state.actor
    if actor and actor.seat.group and not actor.is_up:
        leader = order.leader(order.group_of(scene.state, actor))
        if leader.is_up:
            scene.change_turn(actor=leader.id)
