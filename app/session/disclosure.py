"""Whether a command would show the players something that is being kept from them."""

from rules.refusal import Refusal
from rules.roster.secrecy import is_known
from rules.state.combatant import Combatant
from rules.state.events import Event
from rules.state.state import State


class Discloses(Refusal):
    """A bare key may not do this. The line waits on the command line for Enter."""

    def __init__(self, secret: str) -> None:
        super().__init__(f"This would show the players {secret}.")


def check_states(before: State, after: State) -> None:
    if not is_known(after, after.fight):
        return
    earlier = before.fights.get(after.fight.id)
    if earlier is None or not is_known(before, earlier):
        raise Discloses(f"the fight {after.fight.name}")
    for who in after.present.values():
        if not who.hidden and (was := before.find(who.id)) and was.hidden:
            raise Discloses(who.name)


def _is_unsuspected(who: Combatant) -> bool:
    return who.hidden and not who.seat.has_attacked


def check_events(before: State, events: list[Event]) -> None:
    """Those whom a hidden combatant first acts on learn that something is there."""
    for event in events:
        actor, other = before.here(event.who), before.here(event.other)
        if actor and other and _is_unsuspected(actor) and not other.hidden:
            raise Discloses(f"what {actor.name} does")


def check_actor(state: State) -> None:
    """So does a player who is asked to roll on a hidden combatant's turn."""
    if state.actor and _is_unsuspected(state.actor):
        raise Discloses(f"what {state.actor.name} does")
