"""Which events the players are told, and which of their fields. What is not named here is secret."""

from collections.abc import Iterable, Iterator, Mapping

from rules.sheets.values import Side
from rules.state.events import Event, Kind, Role

# One does something to another. Unless both are in view, it is not told at all.
_BLOWS = (Kind.ATTACKED, Kind.CAST, Kind.STRUCK, Kind.USED, Kind.TRIGGERED, Kind.REFLECTED)
_DEALINGS = (
    *(Kind.BOARDED, Kind.TOOK_HELM, Kind.UNBOARDED, Kind.SUMMONED),
    *(Kind.RETURNED_FIRE, Kind.EXPOSED, Kind.ASSISTED, Kind.GAVE),
)
# Told of a blow by or at someone unseen, these would give them away.
_AFTERMATH = {
    *(Kind.MISSED, Kind.FAILED, Kind.UNHARMED, Kind.HEALED, Kind.REGAINED),
    *(Kind.GLITCH, Kind.CRITICAL_GLITCH, Kind.BOTCH, Kind.EDGE),
}
_ONLY_IN_THE_OPEN = {*_BLOWS, *_DEALINGS, *_AFTERMATH}

# Rolls are absent even for the party, as they give away the foe's. So is a fight's being decided,
# as its absence would tell of someone hidden.
_OF_ANYONE: dict[Kind, tuple[str, ...]] = {
    **dict.fromkeys((Kind.LEFT, Kind.FLED, Kind.RETURNED, Kind.DEPARTED, Kind.DELAYED), ()),
    **dict.fromkeys((Kind.STEPPED_IN, Kind.HURT, Kind.MISSED, Kind.FAILED, Kind.UNHARMED), ()),
    **dict.fromkeys((Kind.LANDED, Kind.CLIMBED, Kind.PULLED_UP, Kind.STABILISED), ()),
    **dict.fromkeys((Kind.REVEALED, Kind.LOOTED), ()),
    **dict.fromkeys(
        (Kind.JOINED, Kind.SAID, Kind.FIGHT_STARTED, Kind.FIGHT_ENDED, Kind.STATUS, Kind.IGNITED), ("what",)
    ),
    **dict.fromkeys((Kind.ROUND, Kind.WAITED, Kind.RESTED, Kind.TOOK_OFF), ("amount",)),
    **dict.fromkeys(_BLOWS, ("other", "what")),
    **dict.fromkeys(_DEALINGS, ("other",)),
    Kind.HEALED: ("repair",),
    Kind.POSITION: ("amount", "against", "why"),
    Kind.CRASHED: ("other", "why", "shortfall", "height"),
}
_OF_THE_PARTY: dict[Kind, tuple[str, ...]] = {
    **_OF_ANYONE,
    **dict.fromkeys(
        (
            *(Kind.HURT, Kind.DRAINED, Kind.GAINED, Kind.LOST, Kind.RESTORED, Kind.REGAINED),
            *(Kind.ROLLED, Kind.SUMMED, Kind.EDGE, Kind.GLITCH, Kind.CRITICAL_GLITCH, Kind.BOTCH),
            *(Kind.LEARNED, Kind.BOUGHT, Kind.SERVICES, Kind.RECEIVED, Kind.ADVANCED, Kind.NOT_ADVANCED),
            *(Kind.KEYED, Kind.KEY_FAILED, Kind.WARMING, Kind.RUNNING, Kind.STALLED, Kind.STOPPED),
            *(Kind.COOLED, Kind.OVERHEATED, Kind.IGNITED, Kind.RAN_DRY, Kind.LOCKED),
            *(Kind.ENERGY_LOST, Kind.WILLPOWER_LOST),
        ),
        ("what", "amount", "damage"),
    ),
    **dict.fromkeys((Kind.PURCHASED, Kind.SOLD, Kind.PAID_XP), ("what", "amount", "price")),
    Kind.HEALED: ("what", "amount", "damage", "repair"),
    Kind.GAVE: ("other", "what", "amount"),
}


def allowed(events: Iterable[Event], visible: Mapping[int, Role]) -> Iterator[Event]:
    """New events, which hold only what the players may know."""
    in_view = {None, *visible}
    party = {who for who, role in visible.items() if role.side is Side.PARTY}
    with_the_unseen: set[int | None] = set()
    for event in events:
        both_in_view = event.who in in_view and event.other in in_view
        if event.kind in _BLOWS and both_in_view:
            with_the_unseen -= {event.who, event.other}
        elif event.kind in _BLOWS:
            with_the_unseen |= {event.who, event.other} - {None}
        ours = event.who in party or (event.kind is Kind.GAVE and event.other in party)
        fields = (_OF_THE_PARTY if ours else _OF_ANYONE).get(event.kind)
        if fields is None or event.who not in in_view:
            continue
        if both_in_view and event.who not in with_the_unseen:
            yield _only(event, fields)
        elif event.kind not in _ONLY_IN_THE_OPEN:
            yield _only(event, (field for field in fields if not _tells_of_the_cause(event, field)))


def _tells_of_the_cause(event: Event, field: str) -> bool:
    return field in ("other", "why") or (field == "what" and event.kind is Kind.HURT)


def _only(event: Event, fields: Iterable[str]) -> Event:
    return Event(kind=event.kind, who=event.who, **{field: getattr(event, field) for field in fields})
