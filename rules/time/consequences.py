"""What follows by itself from any change: abilities, falls, released spells and departing espers."""

from dataclasses import replace

from rules.actions import using
from rules.dice.dice import Call
from rules.dice.pool import RollName
from rules.effects import conditions, crashing
from rules.roster import espers
from rules.runes import heat
from rules.scene.scene import Scene
from rules.sheets.items import Trigger
from rules.state import order
from rules.state.events import Why
from rules.time import initiative


def settle(scene: Scene) -> None:
    """This is one chain, in which each bearer's ability fires once."""
    fired: set[tuple[int, str]] = set()
    while scene.unsettled or scene.provoked:
        if scene.provoked:
            _fire_abilities(scene, fired)
        changed, scene.unsettled = list(scene.unsettled), {}
        for each in changed:
            if who := scene.state.present.get(each):
                if who.runes:
                    heat.stop_unattended(scene, who)
                if not who.is_up and who.seat.position is not None:
                    crashing.fall(scene, who, who.seat.position, Why.KNOCKED_OUT)
        conditions.release_unsustained(scene)
        espers.dismiss_untied(scene)
        if scene.state.turn.round:
            initiative.roll_missing(scene, filter(None, map(scene.state.present.get, changed)))
            _follow_leader(scene)


def _spare_results(scene: Scene) -> dict[RollName, Call]:
    """Typed results that the command has no use for. Its Edge and bonus dice are its own."""
    spare = {}
    for name, call in scene.dice.calls.items():
        if name not in scene.possible_rolls:
            spare[name] = Call(call.results)
        elif name in scene.spare_from:
            # An ability's roll takes the place after all the rolls of that name so far.
            taken = (None,) * scene.rolled_by_name[name]
            spare[name] = Call((*taken, *call.results[scene.spare_from[name] :]))
    return spare


def _fire_abilities(scene: Scene, fired: set[tuple[int, str]]) -> None:
    dice, rolled = scene.dice, scene.rolled_by_name.copy()
    scene.dice = replace(dice, calls=_spare_results(scene)) if dice.calls else dice
    while scene.provoked:
        provoked = scene.provoked.pop(0)
        bearer = scene.state.here(provoked.who)
        for ability in bearer.sheet.triggers.get(provoked.trigger, ()) if bearer else ():
            who = scene.state.here(provoked.who)
            if who is None or (who.id, ability.name) in fired or using.unready(scene.state, who, ability):
                continue
            if provoked.trigger is Trigger.DOWN or (who.can_act if ability.pool else who.is_up):
                fired.add((who.id, ability.name))
                using.fire(scene, who, ability, scene.state.here(provoked.attacker))
    scene.dice = dice
    for name in scene.spare_from:
        scene.spare_from[name] += scene.rolled_by_name[name] - rolled[name]


def provoke_everyone(scene: Scene, trigger: Trigger) -> None:
    for who in scene.state.present.values():
        scene.provoke(who, trigger)
    settle(scene)


def _follow_leader(scene: Scene) -> None:
    """A group's turn stays with the group when its leader falls."""
    actor = scene.state.actor
    if actor and actor.seat.group and not actor.is_up:
        leader = order.leader(order.group_of(scene.state, actor))
        if leader.is_up:
            scene.change_turn(actor=leader.id)
