"""The number that selects a combatant. A hero keeps one from fight to fight, and no foe takes it."""

from itertools import count

from rules.scene.scene import Scene
from rules.state.combatant import Combatant, Place
from rules.state.state import State


def _in_this_fight(state: State, who: Combatant) -> set[int]:
    fled = (
        each for each in state.absent.values() if each.place is Place.FLED and each.fight == state.world.fight
    )
    return {each.seat.number for each in (*state.present.values(), *fled) if each.id != who.id}


def number_for(scene: Scene, who: Combatant) -> int:
    state, fight = scene.state, scene.state.fight
    taken = _in_this_fight(state, who)
    if who.is_hero and who.seat.number and who.seat.number not in taken:
        return who.seat.number
    taken |= {each.seat.number for each in state.party}
    if who.is_hero:
        # They may yet join a paused fight.
        paused = (each.parked for each in state.fights.values() if each.parked)
        taken |= {seat.number for parked in paused for seat in parked.seats.values()}
    number = next(number for number in count(fight.counted + 1) if number not in taken)
    if not who.is_hero:
        scene.change_fight(counted=number)
    return number
