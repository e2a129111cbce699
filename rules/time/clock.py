"""Passing game time. Every timer counts down, so one long wait equals many short ones."""

from rules.calendar import seconds_to_midnight
from rules.effects import conditions, recurring
from rules.roster import espers
from rules.runes import heat
from rules.scene.scene import Scene
from rules.state.combatant import Combatant
from rules.state.events import Kind
from rules.state.state import State
from rules.time.consequences import settle


def unfrozen(state: State) -> list[Combatant]:
    """Between fights the whole party is present, even those who wait in a paused fight."""
    return [who for who in (*state.present.values(), *state.absent.values()) if not state.is_frozen(who)]


def next_due(who: Combatant) -> list[int]:
    """Seconds to each moment at which a timer changes the tracks or their size."""
    cooling = (rune for rune in who.runes.values() if rune.cooling)
    due = [(rune.cooling - 1) % heat.cooling_period(who, rune) + 1 for rune in cooling]
    return due + [active.seconds for active in who.conditions if active.seconds]


def pass_time(scene: Scene, seconds: int, *, resting: bool = False) -> None:
    """Step from one moment that matters to the next."""
    round_seconds, seen = scene.rules.turns.round_seconds, set[object]()
    while seconds:
        world = scene.state.world
        timed = [who for who in unfrozen(scene.state) if who.conditions or who.runes or not who.is_up]
        affected = [who for who in timed if recurring.is_affected(who)]
        step = min([seconds, *(each for who in timed for each in next_due(who))])
        to_round_end = round_seconds - world.clock % round_seconds
        if affected and step > to_round_end:
            # Where harm and healing go round in a circle, the rounds up to the next timer change nothing.
            progress = (to_round_end, *map(recurring.progress, affected))
            if progress in seen:
                affected, seen = [], set()
            else:
                step = to_round_end
                seen.add(progress)
        scene.change_world(clock=world.clock + step, rested=world.rested + step if resting else 0)
        for who in affected if step == to_round_end else ():
            recurring.round_ends(scene, who)
        for who in timed:
            conditions.elapse(scene, who, step)
            heat.elapse(scene, who, step, past_midnight=step >= seconds_to_midnight(world.clock))
        seconds -= step
        if seconds:
            settle(scene)


def stop_runes(scene: Scene) -> None:
    for who in unfrozen(scene.state):
        heat.stop_all(scene, who)
    settle(scene)


def forget_attacks(scene: Scene) -> None:
    """The penalty for repeated defence lasts only while blows keep coming."""
    for who in scene.state.present.values():
        if who.seat.defended or who.seat.attacked:
            scene.change_seat(who, defended=0, attacked=0)


def stand_down(scene: Scene) -> None:
    """What happens before time passes by the game master's word."""
    espers.dismiss_all(scene)
    forget_attacks(scene)
    stop_runes(scene)


def wait(scene: Scene, seconds: int) -> None:
    scene.tell(Kind.WAITED, amount=seconds)
    stand_down(scene)
    pass_time(scene, seconds)
