"""Taking the helm, taking off and fleeing, as a combatant's own actions."""

from dataclasses import dataclass

from rules.actions.action import Action, Plan
from rules.refusal import Refusal
from rules.roster import flight, roster
from rules.scene.scene import Scene
from rules.state.combatant import Combatant
from rules.state.ladder import carrier, craft_flown_by, craft_of, steering


@dataclass(frozen=True)
class TakeHelm(Action):
    """Of the craft that they are aboard, when nobody is up at it."""

    @property
    def verb(self) -> str:
        return "board"

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        craft = craft_of(scene.state, who)
        if craft is None or not craft.is_up or steering(scene.state, craft):
            raise Refusal(f"{who.name} is not aboard a craft with an empty helm")
        scene.need_able(who)
        return Plan(lambda: flight.board(scene, [who], craft, pilot=True), who)


@dataclass(frozen=True)
class TakeOff(Action):
    def plan(self, scene: Scene, who: Combatant) -> Plan:
        flyer = carrier(scene.state, who)
        pilot = steering(scene.state, flyer)
        if not (flyer.sheet.can_fly and flyer.is_up and flyer.seat.position is None and pilot is who):
            raise Refusal(f"{who.name} cannot take off")
        scene.need_able(who)
        scene.need_free(flyer)
        return Plan(lambda: flight.take_off(scene, [who], None), who)


@dataclass(frozen=True)
class Flee(Action):
    """A pilot takes the craft, and everyone aboard."""

    def plan(self, scene: Scene, who: Combatant) -> Plan:
        if scene.state.between_fights:
            raise Refusal("there is no fight to flee from")
        leaving = craft_flown_by(scene.state, who) or who
        if carrier(scene.state, leaving) is not leaving:
            raise Refusal(f"{who.name} is a passenger, and goes where the craft goes")
        scene.need_able(who)
        scene.need_free(who)
        return Plan(lambda: roster.flee(scene, leaving), who)
