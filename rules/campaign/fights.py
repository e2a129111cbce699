"""Opening, pausing, resuming and ending fights."""

import re
from itertools import count

from rules.effects import conditions
from rules.naming import fold, pick, proper_name
from rules.refusal import Refusal
from rules.roster import numbering, roster, secrecy
from rules.scene.scene import Scene
from rules.state import order
from rules.state.combatant import Place, Seat
from rules.state.events import Kind
from rules.state.fight import CAMP, Fight, Initiative, Parked, Stage, Turn
from rules.state.state import FIRST_FIGHT, State, by_number
from rules.time.clock import stop_runes


def is_listed(fight: Fight) -> bool:
    return fight.id != CAMP and not fight.deleted


def named(state: State, name: str) -> Fight | None:
    """The latest fight of that name."""
    same = [fight for fight in state.fights.values() if is_listed(fight) and fold(fight.name) == fold(name)]
    return max(same, key=lambda fight: fight.id, default=None)


def switch(scene: Scene, name: str) -> None:
    """Pause the current fight, and open or resume this one."""
    name = proper_name(name)
    fight = named(scene.state, name)
    if fight and fight.id == scene.state.world.fight:
        raise Refusal(f"{fight.name} is the current fight")
    if fight and fight.stage is Stage.ENDED:
        scene.forbid(f"{fight.name} is over; choose another name for a new fight")
    if _is_untouched(scene.state):
        scene.change_fight(stage=Stage.ENDED, deleted=True)
    _pause(scene)
    if fight and fight.parked:
        _resume(scene, fight, fight.parked)
    else:
        fight = Fight(id=max(scene.state.fights) + 1, name=name)
        scene.state = scene.state._replace(fights={**scene.state.fights, fight.id: fight})
        scene.change_world(fight=fight.id)
        scene.tell(Kind.FIGHT_OPENED, what=name)


def need_fight(scene: Scene) -> None:
    """Between fights, whatever calls for a fight opens the next one, with the party in it."""
    state = scene.state
    if state.between_fights:
        names = (
            f"Fight {number}"
            for number in count(len([each for each in secrecy.known_fights(state) if not each.deleted]))
        )
        switch(scene, next(name for name in names if not named(state, name)))
        for who in state.present.values():
            if not state.is_frozen(who) and who.summoner is None:
                roster.rejoin(scene, scene.now(who))


def _is_untouched(state: State) -> bool:
    """Whether this is a new campaign's first fight, with nothing in it but the party as it was entered."""
    entered = (who.is_hero and who.seat == Seat(number=who.seat.number) for who in state.present.values())
    unused = state.fight.name == FIRST_FIGHT and not (state.turn.round or state.initiative.scores)
    return (
        len(state.fights) == 2
        and unused
        and all(entered)
        and state.fight.joined.keys() <= state.present.keys()
    )


def _pause(scene: Scene) -> None:
    state = scene.state
    if not state.between_fights and not state.fight.deleted:
        seats = {who.id: who.seat for who in state.present.values()}
        scene.change_fight(parked=Parked(turn=state.turn, initiative=state.initiative, seats=seats))
    away = {who.id: who.but(place=Place.AWAY) for who in state.present.values()}
    scene.state = scene.state._replace(
        present={}, absent={**state.absent, **away}, turn=Turn(), initiative=Initiative()
    )


def _resume(scene: Scene, fight: Fight, parked: Parked) -> None:
    absent = dict(scene.state.absent)
    back = [
        absent.pop(who).but(seat=seat, place=Place.HERE, fight=fight.id)
        for who, seat in parked.seats.items()
        if who in absent
    ]
    scene.state = scene.state._replace(
        present=by_number(back), absent=absent, turn=parked.turn, initiative=parked.initiative
    )
    scene.unsettled.update(dict.fromkeys(scene.state.present))
    scene.change_world(fight=fight.id)
    scene.change_fight(parked=None)
    scene.tell(Kind.FIGHT_RESUMED, what=fight.name)


def end(scene: Scene) -> None:
    """Finish the fight. The party remains, with all that it has suffered and spent."""
    if scene.state.between_fights:
        raise Refusal("there is no fight to end")
    scene.tell(Kind.FIGHT_ENDED, what=scene.state.fight.name)
    stop_runes(scene)
    state, told = scene.state, len(scene.events)
    standing = tuple([who.name for who in state.present.values() if who.is_up])
    scene.change_fight(rounds=state.turn.round, survivors=standing, winner=order.winner(state))
    scene.change_fight(stage=Stage.ENDED, ended_at=scene.new_id())
    for who in state.present.values():
        conditions.fight_ends(scene, who)
        roster.dismiss(scene, who)
    _end_for_leavers(scene, state)
    # Whatever ended with the fight needs no line of its own.
    del scene.events[told:]
    _make_camp(scene)


def _make_camp(scene: Scene) -> None:
    scene.state = scene.state._replace(turn=Turn(), initiative=Initiative())
    scene.change_world(fight=CAMP)
    scene.change_fight(counted=0)
    party = scene.state.party
    for who in party:
        scene.change(who, seat=Seat(number=numbering.number_for(scene, who)), place=Place.HERE)
    numbered = max((who.seat.number for who in scene.state.present.values()), default=0)
    scene.change_fight(numbered=numbered, copies={}, joined={who.id: who.name for who in party})


def find(state: State, name: str) -> Fight:
    names = [fight.name for fight in state.fights.values() if is_listed(fight)]
    return named(state, pick("fight", name, names)) or state.fight


def rename(scene: Scene, name: str, new_name: str) -> None:
    fight, new_name = find(scene.state, name), proper_name(new_name)
    if (other := named(scene.state, new_name)) and other.id != fight.id:
        raise Refusal(f"there is already a fight called {other.name}")
    scene.change_fight(fight.id, name=new_name)
    scene.tell(Kind.FIGHT_RENAMED, what=new_name)


def name_if_unnamed(scene: Scene, name: str) -> None:
    """Only before the start, and never with a name that is taken."""
    state = scene.state
    if re.fullmatch(r"Fight \d+", state.fight.name) and not state.turn.round and not named(state, name):
        rename(scene, state.fight.name, name)


def delete(scene: Scene, name: str) -> None:
    """Forget a fight that never started. Any of the party who waited in it stay in the campaign."""
    state, fight = scene.state, find(scene.state, name)
    if fight.stage is not Stage.PLANNED:
        raise Refusal(f"{fight.name} has been played, and stays in the history")
    scene.tell(Kind.FIGHT_DELETED, what=fight.name)
    current = fight.id == state.world.fight
    if current:
        _pause(scene)
    scene.change_fight(fight.id, stage=Stage.ENDED, deleted=True, parked=None)
    for who in scene.state.absent.values():
        if who.fight == fight.id and not who.is_hero:
            scene.discard(who)
    if current:
        _make_camp(scene)


def _end_for_leavers(scene: Scene, state: State) -> None:
    """The fight is over for those who left it too, except foes, who stay as they fled."""
    for who in state.absent.values():
        if who.fight != state.world.fight:
            continue
        if who.summoner is not None:
            scene.discard(who)
        elif not state.is_frozen(who):
            conditions.fight_ends(scene, who)


def standing(state: State, fight: Fight) -> list[str]:
    if fight.stage is Stage.ENDED:
        return list(fight.survivors)
    members = filter(None, map(state.find, fight.parked.seats)) if fight.parked else state.present.values()
    return [who.name for who in members if who.is_up]


def round_of(state: State, fight: Fight) -> int:
    if fight.stage is Stage.ENDED:
        return fight.rounds
    return (fight.parked or state).turn.round
