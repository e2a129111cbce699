"""A chapter as a report: round by round, without the bookkeeping, and with like blows summed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from app.campaign.entry import Entry
from app.reports.beats import DEEDS, GLITCHES, SPOKEN
from app.reports.chronicle import Chapter, Told
from app.reports.english import roll_call
from app.reports.phrase import Phrase
from app.reports.review import is_highlight
from app.reports.telling import phrases
from app.reports.trimming import is_passive_glitch
from rules.naming import split_copy
from rules.sheets.values import Side
from rules.state.events import Event, Kind, Role

_BOOKKEEPING = frozenset(
    {
        *(Kind.ROUND, Kind.PASS, Kind.TURN, Kind.DELAYED, Kind.STEPPED_IN, Kind.IDLED, Kind.EXTRA_ACTION),
        *(Kind.SET, Kind.REFRESHED, Kind.OVERRULED, Kind.RULES_CHANGED, Kind.REMARK, Kind.REMINDED),
        *(Kind.FIGHT_OPENED, Kind.FIGHT_RESUMED, Kind.FIGHT_STARTED, Kind.FIGHT_ENDED, Kind.FIGHT_RENAMED),
        *(Kind.AIRBORNE, Kind.AMENDED, Kind.REWOUND, Kind.SERVICES, Kind.EXPOSED, Kind.FROZEN, Kind.COOLED),
    }
)
_PLAIN_BLOW = DEEDS | {Kind.HIT, Kind.MISSED, Kind.RESISTED, Kind.HURT, Kind.UNHARMED, Kind.RETURNED_FIRE}
_TURNING_POINTS = frozenset({Kind.STATUS, Kind.CRASHED, Kind.SAID, Kind.FLED, Kind.JOINED, Kind.REVEALED})
_CLIMBING = GLITCHES | {Kind.CLIMBED, Kind.POSITION}
_BY_HAND = frozenset({Kind.HURT, Kind.HEALED, Kind.STATUS, Kind.GAINED, Kind.JOINED, Kind.RECEIVED})


@dataclass
class Passage:
    """One line of the report. It tells of one entry, or of several like blows."""

    sources: list[Told]
    events: list[Event]

    @cached_property
    def entry(self) -> Entry:
        entries = [told.entry for told in self.sources]
        roles = {who: role for entry in entries for who, role in entry.roles.items()}
        rolls = tuple(roll for entry in entries for roll in entry.rolls)
        return entries[-1].model_copy(update={"events": tuple(self.events), "roles": roles, "rolls": rolls})

    @cached_property
    def phrases(self) -> list[Phrase]:
        return phrases(self.entry)

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


Rounds = list[tuple[int, list[Passage]]]  # Outside the rounds, the number is 0.


def _was_aimed_at(event: Event, earlier: list[Event]) -> bool:
    return any(each.kind in DEEDS and each.other == event.who for each in earlier)


def _is_reported(event: Event, earlier: list[Event], *, ends_round: bool) -> bool:
    match event.kind:
        case Kind.POSITION:  # Each blow moves both flyers. Only a climb is news.
            return any(each.kind is Kind.CLIMBED and each.who == event.who for each in earlier[-2:])
        case Kind.LOST:  # A cure is news, and a lapse is not.
            return _was_aimed_at(event, earlier) and not any(each.kind is Kind.HURT for each in earlier)
        case Kind.HURT if ends_round and not event.damage:  # The players are not told its cause.
            return _was_aimed_at(event, earlier)
        case Kind.HURT:
            return event.what != "dying"
        case Kind.HEALED:
            return not event.damage or bool(event.damage.amount)
        case Kind.GLITCH:
            return not is_passive_glitch(event)
    return event.kind not in _BOOKKEEPING


def _by_round(entry: Entry) -> Iterator[tuple[int, list[Event]]]:
    """An entry may run on from one round into the next. What came first belongs to the earlier."""
    begun = [event.amount for event in entry.events if event.kind is Kind.ROUND and event.amount]
    number = begun[0] - 1 if begun else entry.round
    events: list[Event] = []
    for event in entry.events:
        if event.kind is Kind.FIGHT_ENDED:
            break  # All that follows is conditions lapsing.
        if event.kind is Kind.ROUND and event.amount:
            yield number, events
            number, events = event.amount, []
        elif _is_reported(event, events, ends_round=bool(begun)):
            events.append(event)
    yield number, events


def _likeness(entry: Entry, events: list[Event]) -> object:
    """Blows are alike when those of one name deal them in one way, or when all are entered by hand."""
    if any(event.kind is Kind.CLIMBED for event in events) and all(each.kind in _CLIMBING for each in events):
        return Kind.CLIMBED
    if events[0].kind in _BY_HAND and all(event.kind in _BY_HAND for event in events):
        return events[0].kind, events[0].what
    deeds = {
        (event.kind, split_copy(entry.name(event.who))[0], event.what)
        for event in events
        if event.kind in DEEDS
    }
    return deeds.pop() if len(deeds) == 1 and events[0].kind in _PLAIN_BLOW else None


def _summed(pieces: Iterable[tuple[Told, list[Event]]], *, in_strict_order: bool) -> list[Passage]:
    """Unless the order is strict, a plain blow joins an earlier one of its round, if nobody fell between."""
    passages: list[Passage] = []
    alike: dict[object, Passage] = {}
    for told, events in pieces:
        likeness = _likeness(told.entry, events)
        may_move = not in_strict_order and all(event.kind in _PLAIN_BLOW for event in events)
        passage = alike.get(likeness) if likeness else None
        if passage is None or not (may_move or passage is passages[-1]):
            passage = Passage([], [])
            passages.append(passage)
        passage.sources.append(told)
        passage.events += events
        if any(event.kind in _TURNING_POINTS for event in events):
            alike = {}
        alike[likeness] = passage
    return [passage for passage in passages if passage.phrases]


def _only_words(told: Told) -> Told:
    events = tuple(event for event in told.entry.events if event.kind in SPOKEN)
    return told._replace(entry=told.entry.model_copy(update={"events": events}))


def rounds(chapter: Chapter, *, in_strict_order: bool = False) -> Rounds:
    words = [_only_words(told) for told in chapter.set_up if told.entry.has(*SPOKEN)]
    pieces = (
        (number, told, events)
        for told in sorted([*words, *chapter.played], key=lambda told: told.source)
        if told.stands and not told.entry.has(Kind.RETRACTED)
        for number, events in _by_round(told.entry)
        if events
    )
    found = (
        (number, _summed((piece[1:] for piece in run), in_strict_order=in_strict_order))
        for number, run in groupby(pieces, lambda piece: piece[0])
    )
    return [(number, passages) for number, passages in found if passages]


def highlights(chapter: Chapter) -> Rounds:
    kept = (
        (number, [each for each in passages if is_highlight(each.entry)])
        for number, passages in rounds(chapter, in_strict_order=True)
    )
    return [(number, passages) for number, passages in kept if passages]


def line_up(chapter: Chapter) -> str:
    """The set-up in one sentence: who stood against whom."""
    there: dict[int, Role] = {}
    for entry in (told.entry for told in chapter.set_up if told.stands):
        there |= entry.roles
        for event in entry.events:
            if event.kind is Kind.LEFT and event.who is not None:
                there.pop(event.who, None)
    party, foes, neutral = (
        roll_call(role.name for role in there.values() if role.side is side) for side in Side
    )
    if party and foes:
        return (
            f"{party} against {foes}, with {neutral} standing by." if neutral else f"{party} against {foes}."
        )
    return f"Present: {'; '.join(filter(None, (party, foes, neutral)))}." if there else ""
