"""Getting on and off the ladder, and on and off a craft."""

from itertools import pairwise

from rules.effects.crashing import crash
from rules.refusal import AlreadySo, Refusal
from rules.scene.scene import Scene
from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.ladder import carrier, craft_of, helm
from rules.state.order import initiative


def place_everyone(scene: Scene, ambush: Side | None) -> None:
    """Starting Positions follow from initiative. One set by hand beforehand stands."""
    state, air = scene.state, scene.rules.air
    flyers = [who for who in state.present.values() if who.sheet.can_fly and who.is_up]
    pilots = {
        flyer.id: (helm(state, flyer) if flyer.sheet.is_craft else None) or flyer
        for flyer in flyers
        if flyer.seat.aboard is None
    }
    scores = {flyer: initiative(state, pilot) for flyer, pilot in pilots.items()}
    rising = sorted({score for score in scores.values() if score is not None})
    heights: dict[int | None, int] = dict.fromkeys([None, *rising[:1]], air.start)
    for lower, higher in pairwise(rising):
        heights[higher] = heights[lower] + (higher - lower) // air.initiative_step
    for flyer, pilot in pilots.items():
        if state.present[flyer].seat.position is None:
            height = heights[scores[flyer]] + (air.ambush_bonus if pilot.side is ambush else 0)
            scene.change_seat(state.present[flyer], position=min(air.top, height), crashed=False)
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
        scene.tell(Kind.TOOK_OFF, flyer, amount=position)
        scene.change_seat(flyer, position=position, crashed=False)


def land(scene: Scene, combatants: list[Combatant]) -> None:
    named = _carriers(scene, combatants)
    for flyer in [who for who in named if who.seat.position is not None] or named:
        if flyer.seat.position is None:
            raise Refusal(f"{flyer.name} is not in the air")
        scene.tell(Kind.LANDED, flyer)
        scene.change_seat(flyer, position=None)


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
        give_up_helm(scene, who)
        scene.tell(Kind.BOARDED, who, craft)
        scene.change_seat(who, aboard=craft.id, position=None, crashed=False)
    if pilot:
        scene.tell(Kind.TOOK_HELM, boarders[0], craft)
        scene.change_seat(craft, pilot=boarders[0].id)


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
    if craft.seat.position is not None and not who.sheet.can_fly:
        crash(scene, who)
