"""Joining and leaving a fight."""

from rules import limits
from rules.naming import combatant_name, fold, split_copy
from rules.refusal import Refusal
from rules.roster import flight, numbering, spoils
from rules.runes import heat
from rules.scene.scene import Scene
from rules.sheets.items import Trigger
from rules.sheets.sheet import Sheet
from rules.sheets.values import Side
from rules.state.combatant import Combatant, Place, Seat
from rules.state.events import Kind
from rules.state.ladder import aboard
from rules.state.order import group_of, leader


def taken_names(scene: Scene) -> set[str]:
    state = scene.state
    fled = (
        who for who in state.absent.values() if who.place is Place.FLED and who.fight == state.world.fight
    )
    return {fold(who.name) for who in (*state.present.values(), *state.party, *fled)}


def copy_names(scene: Scene, name: str, copies: int) -> list[str]:
    """Names for newcomers. Copies are numbered, and no number is used twice in a fight."""
    taken, counts = taken_names(scene), scene.state.fight.copies
    stem, number = split_copy(name) if copies == 1 else (name, None)
    highest = counts.get(fold(stem), 0)
    if copies == 1 and fold(name) not in taken and (number or not highest):
        names, highest = [name], max(highest, number or 1)
    else:
        names, highest = [], max(highest, number or int(fold(stem) in taken))
        while len(names) < copies:
            highest += 1
            if fold(f"{stem} {highest}") not in taken:
                names.append(combatant_name(f"{stem} {highest}"))
    scene.change_fight(copies=counts | {fold(stem): highest})
    return names


def create(scene: Scene, sheet: Sheet, name: str, who: int | None = None) -> Combatant:
    """A combatant that has not been seated yet."""
    return Combatant(
        id=who or scene.new_id(),
        name=name,
        sheet=sheet,
        rules=scene.rules,
        seat=Seat(number=0),
        fight=scene.state.world.fight,
        purchased=sheet.services,
        items={name: count for name, count in sheet.items.items() if count},
        gil=sheet.gil,
        xp=sheet.xp,
    )


def seat(scene: Scene, who: Combatant, place: Seat | None = None) -> Combatant:
    """Put someone in the current fight, in a new seat unless one is given."""
    fight = scene.state.fight
    if len(scene.state.present) >= limits.COMBATANTS:
        raise Refusal(f"a fight holds at most {limits.COMBATANTS} combatants")
    if place is None:
        flying = fight.air and scene.state.turn.round and who.sheet.can_fly and who.is_up
        position = scene.rules.air.latecomer if flying else None
        place = Seat(number=numbering.number_for(scene, who), position=position)
        if scene.state.turn.round:
            scene.provoke(who, Trigger.START)
    scene.change_fight(numbered=max(place.number, fight.numbered), joined={who.id: who.name} | fight.joined)
    return scene.put(who.but(seat=place, place=Place.HERE, fight=fight.id))


def join(scene: Scene, sheet: Sheet, name: str, copies: int, *, group: bool, hidden: bool) -> list[Combatant]:
    if len(scene.state.present) + copies > limits.COMBATANTS:
        raise Refusal(f"a fight holds at most {limits.COMBATANTS} combatants")
    joined: list[Combatant] = []
    group_id = scene.new_id() if group and copies > 1 else None
    for each in copy_names(scene, name, copies):
        who = seat(scene, create(scene, sheet, each).but(hidden=hidden))
        if group_id:
            who = scene.change_seat(who, group=group_id)
        scene.tell(Kind.JOINED, who)
        joined.append(who)
    return joined


def rejoin(scene: Scene, who: Combatant) -> None:
    """Seat a party member again, wounds and all, with any esper that waits on them."""
    if who.id in scene.state.present:
        return
    if who.place is Place.FLED:
        come_back(scene, who)
        return
    scene.tell(Kind.JOINED, seat(scene, _uniquely_named(scene, who)), what="again")
    for esper in list(scene.state.absent.values()):
        if esper.summoner == who.id and not scene.state.is_frozen(esper):
            seat(scene, _uniquely_named(scene, esper))


def _uniquely_named(scene: Scene, who: Combatant) -> Combatant:
    if any(fold(other.name) == fold(who.name) for other in scene.state.present.values()):
        return who.but(name=copy_names(scene, who.name, 1)[0])
    return who


def _vacate(scene: Scene, who: Combatant) -> Combatant:
    """Untie someone from the fight. If they lead the acting group, the turn stays with the group."""
    heat.stop_all(scene, scene.now(who))
    who = scene.now(who)
    others = [each for each in group_of(scene.state, who) if each.id != who.id]
    turn = scene.state.turn
    if others and who.id in (turn.actor, *turn.interrupted):
        heir = leader(others).id
        scene.change_turn(
            actor=heir if turn.actor == who.id and leader(others).is_up else turn.actor,
            interrupted=tuple([heir if each == who.id else each for each in turn.interrupted]),
        )
    return who


def dismiss(scene: Scene, who: Combatant) -> None:
    """Take someone out of the fight. Only the party is remembered, unless this is between fights."""
    who = _vacate(scene, who)
    spoils.keep(scene, who)
    flight.give_up_helm(scene, who)
    for passenger in aboard(scene.state, who):
        flight.step_off(scene, passenger, who)
    state = scene.state
    awaited = any(fight.parked and who.id in fight.parked.seats for fight in state.fights.values())
    if awaited or (who.is_hero and not state.between_fights):
        scene.change(who, place=Place.AWAY)
    else:
        scene.discard(who)


def remove(scene: Scene, who: Combatant) -> None:
    scene.tell(Kind.LEFT, who)
    dismiss(scene, who)


def flee(scene: Scene, who: Combatant) -> None:
    """A craft takes everyone aboard with it."""
    if who.id not in scene.state.present:
        return
    if scene.state.between_fights:
        raise Refusal("there is no fight to flee from")
    who = scene.now(who)
    scene.need_free(who)
    for each in (*aboard(scene.state, who), who):
        scene.tell(Kind.FLED, each)
        scene.change(_vacate(scene, each), place=Place.FLED)


def come_back(scene: Scene, who: Combatant) -> None:
    """Return as they left: to the same seat in the same fight, or as a latecomer in another."""
    if who.id in scene.state.present:
        return
    old, same_fight = who.seat, who.fight == scene.state.world.fight
    who = _uniquely_named(scene, who)
    back = seat(scene, who, old if same_fight else None)
    craft = scene.state.here(old.aboard)
    if old.aboard is not None:
        position = None if craft else back.seat.position
        scene.change_seat(back, aboard=craft.id if craft else None, position=position)
    if not same_fight:
        scene.change_seat(back, group=old.group, pilot=old.pilot)
    scene.tell(Kind.RETURNED, back)
    _share_groups_score(scene, scene.now(back))
    for passenger in list(scene.state.absent.values()):
        if passenger.place is Place.FLED and passenger.seat.aboard == who.id:
            come_back(scene, passenger)


def _share_groups_score(scene: Scene, who: Combatant) -> None:
    state = scene.state
    others = [each.id for each in group_of(state, who) if each.id != who.id]
    scores = state.initiative.scores
    if shared := [scores[each] for each in others if each in scores]:
        scene.change_initiative(scores=scores | {who.id: shared[0]})


def set_hidden(scene: Scene, who: Combatant, *, hidden: bool) -> None:
    """Espers hide with their summoner, and a foe's crew with its craft. Nobody is revealed unnamed."""
    who = scene.now(who)
    if who.hidden == hidden:
        return
    scene.change_seat(who, has_attacked=False)
    scene.tell(Kind.HIDDEN if hidden else Kind.REVEALED, scene.change(who, hidden=hidden))
    for fight in scene.state.fights.values() if not hidden else ():
        if who.id in fight.secrets:
            scene.change_fight(fight.id, secrets=fight.secrets - {who.id})
    for other in scene.state.present.values() if hidden else ():
        if other.summoner == who.id or (other.seat.aboard == who.id and other.side is not Side.PARTY):
            set_hidden(scene, other, hidden=hidden)
