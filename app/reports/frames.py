"""A fight as the frames of a replay. The players' frames hold only what their live view showed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from app.reports.chronicle import Chronicle
from app.reports.players import Seen
from rules.sheets.values import Side
from rules.state.combatant import Combatant
from rules.state.events import Role
from rules.state.ladder import craft_of
from rules.state.state import State

# The players know another side's health only in words, so its bar moves in steps.
_SHARES = {"unhurt": 0, "scratched": 12, "hurt": 37, "badly hurt": 62, "near collapse": 87}


class Stance(NamedTuple):
    """One combatant in one frame. The page's script reads these fields in this order."""

    position: int | None  # Only for one who holds a Position of their own.
    physical: int  # Per cent of the track.
    stun: int
    label: str
    standing: str  # up, fallen, crashed or absent.


ABSENT = Stance(None, 0, 0, "", "absent")


@dataclass
class Replay:
    cast: dict[int, Role] = field(default_factory=dict)
    changes: list[dict[int, Stance]] = field(default_factory=list)  # What each frame changes.
    last: dict[int, Stance] = field(default_factory=dict)


def _percent(boxes: int, track: int) -> int:
    return min(100, round(100 * boxes / track)) if track else 0


def _standing(*, up: bool, crashed: bool) -> str:
    return "fallen" if not up else "crashed" if crashed else "up"


def _own(who: Combatant, position: int | None) -> Stance:
    marks = [f"{who.physical + who.stun}/{who.physical_max}"]
    if who.stun and not who.unhurt.health.in_levels:
        marks = [f"{who.physical}/{who.physical_max}", f"{who.stun}S"]
    label = " ".join(marks) if who.is_up else who.standing
    physical, stun = _percent(who.physical, who.physical_max), _percent(who.stun, who.stun_max)
    return Stance(position, physical, stun, label, _standing(up=who.is_up, crashed=who.seat.crashed))


def _seen(seen: Seen) -> Stance:
    position = None if seen.aboard else seen.position
    if seen.own:
        return _own(seen.own, position)
    return Stance(
        position, _SHARES.get(seen.health, 100), 0, seen.health, _standing(up=seen.up, crashed=False)
    )


def _stances(story: Chronicle, state: State) -> dict[int, Stance]:
    if story.players:
        return {seen.id: _seen(seen) for seen in story.players.combatants(state)}
    return {
        who.id: _own(who, None if craft_of(state, who) else who.seat.position)
        for who in state.present.values()
    }


def replay(story: Chronicle, fight: int, sources: list[int]) -> Replay:
    """A frame for the state after each of these entries."""
    named, found = story.cast[fight], Replay()
    for source in sources:
        state = story.history.state_at(source)
        now = found.last
        if state.world.fight == fight:
            stances = _stances(story, state)
            now = dict.fromkeys(found.last, ABSENT) | {who: stances[who] for who in stances if who in named}
        found.changes.append({who: stance for who, stance in now.items() if stance != found.last.get(who)})
        found.last = now
    in_order = sorted(found.last, key=lambda who: (list(Side).index(named[who].side), who))
    found.cast = {who: named[who] for who in in_order}
    return found
