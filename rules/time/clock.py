"""Passing game time. Every timer counts down, so one long wait equals many short ones."""

from rules.calendar import seconds_to_midnight
from rules.effects import conditions, tracks
from rules.runes import heat
from rules.scene.scene import Scene
from rules.sheets.values import Damage
from rules.state.combatant import Combatant, Status
from rules.state.events import Kind
from rules.state.state import State
from rules.time.consequences import settle


def unfrozen(state: State) -> list[Combatant]:
    """Between fights the whole party is present, even those who wait in a paused fight."""
    return [who for who in (*state.present.values(), *state.absent.values()) if not state.is_frozen(who)]


def _lingering(who: Combatant) -> list[tuple[str, Damage]]:
    """The damage that its conditions deal each round, as far as it can still change anything."""
    dealt = [(effect.name, Damage.parse(effect.each_round)) for effect in who.effects if effect.each_round]
    if not dealt or who.status is Status.DEAD:
        return []
    return [each for each in dealt if tracks.tracks_after(who, each[1]) != (who.physical, who.stun)]


def _next_due(who: Combatant) -> list[int]:
    """Seconds to each moment at which a timer changes the tracks or their size."""
    cooling = (rune for rune in who.runes.values() if rune.cooling)
    due = [(rune.cooling - 1) % heat.cooling_period(who, rune) + 1 for rune in cooling]
    return due + [active.seconds for active in who.conditions if active.seconds]


def pass_time(scene: Scene, seconds: int, *, resting: bool = False) -> None:
    """Step from one moment that matters to the next."""
    round_seconds = scene.rules.turns.round_seconds
    while seconds:
        world = scene.state.world
        timed = [who for who in unfrozen(scene.state) if who.conditions or who.runes or not who.is_up]
        suffering = [who for who in timed if tracks.is_bleeding(who) or _lingering(who)]
        to_round_end = round_seconds - world.clock % round_seconds
        due = [each for who in timed for each in _next_due(who)]
        step = min([seconds, *due, *([to_round_end] if suffering else [])])
        scene.change_world(clock=world.clock + step, rested=world.rested + step if resting else 0)
        for who in suffering if step == to_round_end else ():
            if tracks.is_bleeding(who):
                tracks.bleed(scene, who)
            for cause, damage in _lingering(who):
                tracks.wound(scene, who, damage, cause=cause)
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


def wait(scene: Scene, seconds: int) -> None:
    scene.tell(Kind.WAITED, amount=seconds)
    stop_runes(scene)
    pass_time(scene, seconds)
