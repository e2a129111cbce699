"""What a fight remembers for the players: who is secret, and what they call the others."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from rules.naming import split_copy
from rules.scene.scene import Scene
from rules.state.fight import CAMP, Fight, Stage
from rules.state.state import State

Names = dict[int, str]


def _has_started(fight: Fight) -> bool:
    return fight.stage is Stage.RUNNING or fight.rounds > 0


def is_known(state: State, fight: Fight) -> bool:
    """A fight is secret until it starts, or one of the party openly joins it. A waiting craft is nobody."""
    if fight.id == CAMP or _has_started(fight):
        return True
    return any(who.id in fight.joined and not who.hidden and not who.sheet.is_craft for who in state.party)


def known_fights(state: State) -> list[Fight]:
    return [fight for fight in state.fights.values() if is_known(state, fight)]


def known_as(fight: Fight) -> Names:
    """What the players call each name in `joined`. Format 1 stored none of this."""
    if fight.id == CAMP:
        return {}
    return _introduced(fight, fight.known_as, _unnamed(fight, fight.known_as))


def remember(scene: Scene) -> None:
    """Close a command, so that all it added, hid or revealed is judged at once."""
    state = scene.state
    secrets = {who.id for who in state.present.values() if who.hidden}
    if not is_known(state, state.fight):
        # Whoever came and went during the preparation was never there.
        secrets.update(who for who in state.fight.joined if state.find(who) is None)
    if vanished := secrets - state.fight.secrets:
        scene.change_fight(secrets=state.fight.secrets | vanished)
    if not state.between_fights and (names := _names_now(scene, vanished)) != state.fight.known_as:
        scene.change_fight(known_as=names)


def _names_now(scene: Scene, vanished: set[int]) -> Names:
    state, fight = scene.state, scene.state.fight
    before = scene.began.fights.get(fight.id)
    names = known_as(before) if before else {}
    if not _has_started(fight):
        for who in sorted(vanished):
            if who in names:
                names = _without(state, names, who)
    # One who was renamed in hiding takes no number among its old fellows.
    disguised = {
        who.id: who.name
        for who in filter(None, map(state.here, _unnamed(fight, names)))
        if who.name != fight.joined[who.id]
    }
    return _introduced(fight, names | disguised, _unnamed(fight, names | disguised))


def _unnamed(fight: Fight, names: Names) -> list[int]:
    return sorted(fight.joined.keys() - names.keys() - fight.secrets)


def _stem(name: str) -> str:
    return split_copy(name)[0]


def _introduced(fight: Fight, names: Names, newcomers: list[int]) -> Names:
    """Copies are numbered in the order that the players meet them, so no gap gives a hidden one away."""
    if not newcomers:
        return names
    names, arriving = dict(names), set(newcomers)
    out_of_step = {
        _stem(name) for who, name in fight.joined.items() if who not in arriving and names.get(who) != name
    }
    together = Counter(_stem(fight.joined[who]) for who in newcomers)
    for who in newcomers:
        stem, number = split_copy(fight.joined[who])
        if stem not in out_of_step:
            names[who] = fight.joined[who]
        elif highest := _highest(names.values(), stem):
            names[who] = f"{stem} {highest + 1}"
        else:
            names[who] = f"{stem} 1" if number and together[stem] > 1 else stem
    return names


def _highest(names: Iterable[str], stem: str) -> int:
    return max((number or 1 for each, number in map(split_copy, names) if each == stem), default=0)


def _without(state: State, names: Names, hidden: int) -> Names:
    """Before the start, a hidden copy gives its number back, if nobody could tell that the rest moved up."""
    stem = _stem(names[hidden])
    copies = [who for who, name in names.items() if _stem(name) == stem]
    if not is_known(state, state.fight):
        return {who: name for who, name in names.items() if who not in copies}
    moving = copies[copies.index(hidden) :]
    if len({_looks(state, who) for who in moving}) > 1:
        return names
    moved_up = {later: names[earlier] for earlier, later in pairwise(moving)}
    return {who: name for who, name in (names | moved_up).items() if who != hidden}


def _looks(state: State, who_id: int) -> object:
    """All that could tell one copy from another."""
    who = state.here(who_id)
    if who is None or who.name != state.fight.joined[who_id]:
        return who_id
    place = (who.seat.position, who.seat.aboard, state.initiative.scores.get(who_id))
    return (who.side, who.physical, who.stun, place)
