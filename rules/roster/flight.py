"""Getting on and off the ladder, and on and off a craft."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from rules.effects.crashing import fall
from rules.refusal import AlreadySo, Refusal
from rules.scene import budget
from rules.scene.scene import Scene
from rules.sheets.house import AirRules
from rules.sheets.items import Takes
from rules.sheets.sheet import Sheet
from rules.sheets.values import Side
from rules.state import ladder
from rules.state.combatant import Combatant
from rules.state.events import Kind, Why
from rules.state.ladder import carrier, craft_of, steering
from rules.state.order import initiative


def _heights(air: AirRules, scores: Iterable[int | None]) -> dict[int | None, int]:
    rising = sorted({score for score in scores if score is not None})
    heights: dict[int | None, int] = dict.fromkeys([None, *rising[:1]], air.start)
    for lower, higher in pairwise(rising):
        heights[higher] = heights[lower] + (higher - lower) // air.initiative_step
    return heights


def place_everyone(scene: Scene, ambush: Side | None) -> None:
    """Starting Positions follow from initiative. One set by hand beforehand stands."""
    state, air = scene.state, scene.rules.air
    flyers = [who for who in state.present.values() if who.sheet.can_fly and who.is_up]
    pilots = {flyer.id: steering(state, flyer) or flyer for flyer in flyers if flyer.seat.aboard is None}
    scores = {flyer: initiative(state, pilot) for flyer, pilot in pilots.items()}
    # The visible are placed as if the hidden were not there, so that no Position gives one away.
    seen = _heights(air, (score for flyer, score in scores.items() if not state.present[flyer].hidden))
    unseen = _heights(air, scores.values())
    for flyer, pilot in ((state.present[each], pilot) for each, pilot in pilots.items()):
        if flyer.seat.position is None:
            height = (unseen if flyer.hidden else seen)[scores[flyer.id]]
            height += air.ambush_bonus if pilot.side is ambush else 0
            scene.change_seat(flyer, position=min(air.top, height), crashed=False)
        if pilot.sheet.is_craft and not pilot.sheet.crew:
            scene.tell(
                Kind.REMARK, pilot, what="has nobody at the helm, and will sink; board NAME CRAFT pilot"
            )


def _need_wings(scene: Scene, flyer: Combatant, position: int) -> None:
    if not 0 <= position <= scene.rules.air.top:
        raise Refusal(f"Position runs from 0 to {scene.rules.air.top}")
    if not flyer.is_up:
        raise Refusal(f"{flyer.name} is {flyer.status}, and cannot stay in the air")
    if not flyer.sheet.can_fly and flyer.seat.position is None:
        scene.forbid(f"{flyer.name} cannot fly")


def set_position(scene: Scene, who: Combatant, position: int) -> None:
    flyer = carrier(scene.state, scene.now(who))
    _need_wings(scene, flyer, position)
    scene.tell(Kind.POSITION, flyer, what="by hand", amount=position, against=flyer.seat.position)
    scene.change_seat(flyer, position=position, crashed=False)


def _carriers(scene: Scene, combatants: list[Combatant]) -> list[Combatant]:
    return list({flyer.id: flyer for flyer in (carrier(scene.state, who) for who in combatants)}.values())


def take_off(scene: Scene, combatants: list[Combatant], position: int | None) -> None:
    position = scene.rules.air.takeoff if position is None else position
    named = _carriers(scene, combatants)
    ready = [who for who in named if who.sheet.can_fly and who.is_up and who.seat.position is None]
    for flyer in named if scene.overruled or not ready else ready:
        if flyer.seat.position is not None:
            raise Refusal(f"{flyer.name} is already in the air")
        _need_wings(scene, flyer, position)
        scene.need_free(flyer)
        scene.tell(Kind.TOOK_OFF, flyer, amount=position)
        scene.change_seat(flyer, position=position, crashed=False)
        budget.spend(scene, steering(scene.state, flyer) or flyer, Takes.COMPLEX)


def land(scene: Scene, combatants: list[Combatant]) -> None:
    named = _carriers(scene, combatants)
    for flyer in [who for who in named if who.seat.position is not None] or named:
        if flyer.seat.position is None:
            raise Refusal(f"{flyer.name} is not in the air")
        scene.tell(Kind.LANDED, flyer)
        scene.change_seat(flyer, position=None, exposed_to={})
        budget.spend(scene, steering(scene.state, flyer) or flyer, Takes.COMPLEX)


def board(scene: Scene, combatants: list[Combatant], craft: Combatant, *, pilot: bool) -> None:
    """With `pilot`, the first of them takes the helm."""
    if not craft.sheet.is_craft:
        raise Refusal(f"{craft.name} is not a craft")
    boarders = [who for who in combatants if not who.sheet.is_craft]
    if not boarders:
        raise Refusal("a craft cannot board a craft")
    newcomers = [who for who in boarders if who.seat.aboard != craft.id]
    if not newcomers and not pilot:
        raise AlreadySo(f"{boarders[0].name} is already aboard {craft.name}")
    for who in newcomers:
        _need_to_reach(scene, who, craft)
        give_up_helm(scene, who)
        scene.tell(Kind.BOARDED, who, craft)
        scene.change_seat(who, aboard=craft.id, position=None, crashed=False, exposed_to={})
        budget.spend(scene, who, Takes.COMPLEX)
    if pilot:
        _take_helm(scene, boarders[0], craft)
        if boarders[0] not in newcomers:
            budget.spend(scene, boarders[0], Takes.SIMPLE)


def _need_to_reach(scene: Scene, who: Combatant, craft: Combatant) -> None:
    scene.need_free(who)
    height = craft.seat.position or 0
    if scene.state.turn.round and (ladder.position(scene.state, who) or 0) < height:
        scene.forbid(f"{craft.name} is at Position {height}, out of {who.name}'s reach")


@lru_cache(maxsize=256)
def on_side(sheet: Sheet, side: Side) -> Sheet:
    return sheet if sheet.side is side else sheet.but(side=side)


def _take_helm(scene: Scene, who: Combatant, craft: Combatant) -> None:
    """A craft belongs to the side of whoever last took its helm."""
    if craft.side is not who.side:
        scene.change(craft, sheet=on_side(craft.sheet, who.side))
    scene.tell(Kind.TOOK_HELM, who, craft)
    scene.change_seat(craft, pilot=who.id)


def give_up_helm(scene: Scene, who: Combatant) -> None:
    craft = craft_of(scene.state, who)
    if craft and craft.seat.pilot == who.id:
        scene.change_seat(craft, pilot=None)


def step_off(scene: Scene, who: Combatant, craft: Combatant) -> None:
    """Leave a craft unharmed. A flyer keeps its Position."""
    give_up_helm(scene, who)
    scene.change_seat(who, aboard=None, position=craft.seat.position if who.sheet.can_fly else None)


def unboard(scene: Scene, who: Combatant) -> None:
    craft = craft_of(scene.state, who)
    if craft is None:
        raise Refusal(f"{who.name} is not aboard anything")
    scene.tell(Kind.UNBOARDED, who, craft)
    step_off(scene, who, craft)
    budget.spend(scene, who, Takes.COMPLEX)
    if craft.seat.position is not None and not who.sheet.can_fly:
        fall(scene, who, craft.seat.position, Why.LEFT_THE_DECK)
