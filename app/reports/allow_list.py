"""Which events the players are told, and which of their fields. What is not named here is secret."""

from collections.abc import Iterable, Iterator, Mapping

from rules.sheets.values import Side
from rules.state.events import Event, Kind, Role

_OWN_NUMBERS = ("what", "amount", "damage")
# Rolls are absent even for the party, as they give away the foe's.
_OF_ANYONE: dict[Kind, tuple[str, ...]] = {
    **dict.fromkeys((Kind.JOINED, Kind.LEFT, Kind.FLED, Kind.RETURNED, Kind.DEPARTED, Kind.DELAYED), ()),
    **dict.fromkeys((Kind.STEPPED_IN, Kind.HURT, Kind.HEALED, Kind.MISSED, Kind.UNHARMED), ()),
    **dict.fromkeys((Kind.LANDED, Kind.CLIMBED, Kind.PULLED_UP, Kind.CRASHED, Kind.STABILISED), ()),
    **dict.fromkeys((Kind.SAID, Kind.FIGHT_STARTED, Kind.FIGHT_ENDED, Kind.STATUS, Kind.IGNITED), ("what",)),
    **dict.fromkeys((Kind.ATTACKED, Kind.CAST, Kind.STRUCK), ("other", "what")),
    **dict.fromkeys((Kind.BOARDED, Kind.TOOK_HELM, Kind.UNBOARDED, Kind.SUMMONED), ("other",)),
    **dict.fromkeys((Kind.ROUND, Kind.WAITED, Kind.RESTED, Kind.TOOK_OFF), ("amount",)),
    Kind.REVEALED: (),
    Kind.POSITION: ("amount", "against"),
}
_OF_THE_PARTY: dict[Kind, tuple[str, ...]] = _OF_ANYONE | dict.fromkeys(
    (
        *(Kind.HURT, Kind.DRAINED, Kind.HEALED, Kind.GAINED, Kind.LOST, Kind.RESTORED, Kind.ROLLED),
        *(Kind.EDGE, Kind.GLITCH, Kind.CRITICAL_GLITCH, Kind.BOTCH, Kind.LEARNED, Kind.BOUGHT, Kind.SERVICES),
        *(Kind.KEYED, Kind.KEY_FAILED, Kind.WARMING, Kind.RUNNING, Kind.STALLED, Kind.STOPPED, Kind.COOLED),
        *(Kind.OVERHEATED, Kind.IGNITED, Kind.RAN_DRY, Kind.LOCKED, Kind.ENERGY_LOST, Kind.WILLPOWER_LOST),
        *(Kind.ADVANCED, Kind.NOT_ADVANCED),
    ),
    _OWN_NUMBERS,
)
# Told of a blow by or at someone unseen, these would give them away.
_OF_A_BLOW = {
    *(Kind.MISSED, Kind.UNHARMED, Kind.HEALED),
    *(Kind.GLITCH, Kind.CRITICAL_GLITCH, Kind.BOTCH, Kind.EDGE),
}


def allowed(events: Iterable[Event], visible: Mapping[int, Role]) -> Iterator[Event]:
    """New events, which hold only what the players may know."""
    unseen_blow = False
    for event in events:
        role = None if event.who is None else visible.get(event.who)
        fields = (_OF_THE_PARTY if role and role.side is Side.PARTY else _OF_ANYONE).get(event.kind)
        if fields is None:
            continue
        seen = event.who is None or role is not None
        if "other" in fields:
            seen = seen and event.other in visible
            unseen_blow = not seen
        if seen and not (unseen_blow and event.kind in _OF_A_BLOW):
            yield Event(kind=event.kind, who=event.who, **{field: getattr(event, field) for field in fields})
